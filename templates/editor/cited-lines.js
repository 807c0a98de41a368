// Goes to the page and line that a reader of a proof names, both on the pages and in the text.

import { made, part } from "../preview/dom.js";
import { mark, scrollToBlock } from "../preview/place.js";
import { citedPlace } from "../preview/server.js";
import { edit } from "../preview/source.js";
import { attempt, openDialog, toast } from "./dialogs.js";

/** @param {string} path */
async function showFile(path) {
  while (part("file").value !== path) {
    part("file").value = path;
    part("file").dispatchEvent(new Event("change"));
    await new Promise((resume) => addEventListener("state-shown", resume, { once: true }));
  }
}

/** @type {(focus: PageFocus, source: TextPoint | null | undefined) => Promise<void>} */
async function goTo(focus, source) {
  await showFile(focus.path);
  if (source) await edit({ ...source, isInSight: true });
  else toast("That is not written in any of the project's files, so the cursor stays where it was.");
  scrollToBlock(focus);
  mark(focus, "flash");
}

function askForPlace() {
  const input = made("input", { required: true, autofocus: true, placeholder: "p. 12, l. 30" });
  const field = made("label", { className: "field" }, "Page and line, as on a proof", input);
  const { dialog } = openDialog("Go to page and line", field, { buttons: ["Go", "Cancel"] });
  input.oninput = () => input.setCustomValidity("");
  dialog.onsubmit = (event) => {
    if (event.submitter?.textContent === "Cancel") return;
    event.preventDefault();
    attempt(async () => {
      const { problem = "", focus, source } = await citedPlace(part("publication").value, input.value);
      input.setCustomValidity(problem);
      if (!focus) return input.reportValidity();
      dialog.close();
      await goTo(focus, source);
    });
  };
}

part("go-to-line").onclick = askForPlace;
addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey }) => {
  if (key === "F4" && !(altKey || ctrlKey || metaKey || document.querySelector("dialog[open]")))
    askForPlace();
});

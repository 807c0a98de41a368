// Says whether all is saved, and if not, why, and what the writer can do about it.

import { made, part } from "../../preview/dom.js";
import { attempt, openDialog } from "../dialogs.js";
import { ask } from "../requests.js";
import { comparison } from "./comparison.js";
import { openFiles } from "./documents.js";

/** @import { OpenFile } from "./documents.js" */

let drawn = "";

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  made("a", { href, download: name.split("/").at(-1) }).click();
}

/** @param {OpenFile} file */
async function settle(file) {
  const { name, conflict: other, text: mine } = file;
  if (!other) return;
  const [keep, take] = other.stamp
    ? ["Keep my version", "Use the other version"]
    : ["Keep my version", "Let it go"];
  const compared = comparison(
    name,
    { label: other.stamp ? "The other version" : "Deleted", text: other.text },
    { label: "My version", text: mine },
    (text) => file.replace(text),
  );
  const advice = other.stamp
    ? "Press an arrow to take a passage into your version, or type in it. Whichever you choose, both stay under Earlier versions."
    : "Keeping your version makes a new file with the old name. If a setting or its folder kept it secret, that may no longer be so: see what is kept from players afterwards.";
  const body = made("div", {}, made("p", {}, advice), compared.element);
  const buttons = [keep, take, "Decide later"];
  const { dialog, chosen } = openDialog(`Two versions of ${name}`, body, { buttons, size: "large" });
  // The other program may put back what was there.
  const closeIfSettled = () => file.conflict || dialog.close();
  addEventListener("saving-changed", closeIfSettled);
  const choice = await chosen;
  removeEventListener("saving-changed", closeIfSettled);
  if (choice !== keep && choice !== take) return;
  for (const text of new Set([other.text, mine, file.text])) if (text) await ask("keep", { name, text });
  file.rebase(other, choice === keep ? file.text : other.text);
  // It may have changed yet again.
  await file.reload();
  await file.save();
}

/** @type {(file: OpenFile) => { words: string, action: Action }} */
function troubleWith(file) {
  const { name, conflict, failure } = file;
  if (conflict) {
    const what = conflict.stamp ? "was also changed in another tab or program" : "was moved or deleted";
    const words = `${name} ${what}. What you typed here is safe, but it is not saved until you choose.`;
    return { words, action: { label: "Compare and choose", run: () => settle(file) } };
  }
  const comfort = file.isKeptInBrowser
    ? "Your text is kept in this browser, and will be saved as soon as it can be."
    : "The browser has no room to keep your text, so leave this tab open, or download it.";
  const why = failure?.message ?? "";
  const words = `${why.startsWith(`${name} was not saved`) ? "" : `${name} is not saved. `}${why} ${comfort}`;
  return { words, action: { label: "Download my text", run: () => download(name, file.text) } };
}

function showSaving() {
  const unsaved = openFiles().filter((file) => !file.isSaved);
  const troubles = unsaved.filter((file) => file.conflict || file.failure).map(troubleWith);
  const [tone, words] = troubles.length
    ? ["bad", "Not saved"]
    : unsaved.length
      ? ["busy", "Saving…"]
      : ["good", "Saved"];
  part("saving").dataset.tone = tone;
  part("saving").textContent = words;
  if (drawn === JSON.stringify(troubles)) return;
  drawn = JSON.stringify(troubles);
  part("troubles").replaceChildren(
    ...troubles.map(({ words, action }) =>
      made(
        "p",
        { className: "trouble" },
        made("span", {}, words),
        made("button", { onclick: () => attempt(action.run) }, action.label),
      ),
    ),
  );
}

addEventListener("saving-changed", showSaving);
addEventListener("beforeunload", (event) => {
  if (openFiles().some((file) => !file.isSaved && !file.isKeptInBrowser)) event.preventDefault();
});

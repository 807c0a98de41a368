// The earlier versions of the file that is shown.

import { counted, made, part } from "../../preview/dom.js";
import { attempt, openDialog, toast } from "../dialogs.js";
import { ask } from "../requests.js";
import { comparison } from "../text/comparison.js";
import { openFile } from "../text/documents.js";
import { shown } from "../text/writing.js";
import { ownNameOf } from "./listing.js";
import { timeOf } from "./times.js";

const BRING_BACK = "Bring back this version";
/** @type {Record<KeptVersion["reason"], string>} */
const REASONS = {
  saved: "",
  found: "Before it was changed here",
  replaced: "Before another program changed it",
  cut: "Before a large deletion",
  converted: "Before it became UTF-8",
  "set-aside": "Set aside for another version",
};

/** @param {KeptVersion} version */
function changeIn({ added, removed }) {
  if (added && removed) return `${counted(added, "word")} added, ${removed.toLocaleString("en")} removed`;
  if (added || removed) return `${counted(added || removed, "word")} ${added ? "added" : "removed"}`;
  return "The same words";
}

// What it replaces is kept first, so that this can be undone at any later time.
/** @type {(name: string, text: string) => Promise<string>} */
async function swapIn(name, text) {
  const file = await openFile(name);
  await ask("keep", { name, text: file.text });
  const replaced = file.text;
  file.replace(text);
  await file.save();
  return replaced;
}

/** @param {NonNullable<typeof shown>} file */
async function showHistory(file) {
  const { name } = file;
  await file.save();
  const versions = await ask("versions", { name });
  const title = `Earlier versions of ${name}`;
  if (versions.length && (await ask("version", { name, id: versions[0].id })).text === file.text)
    versions.shift();
  if (!versions.length) return openDialog(title, "There are none yet. They are kept as you write.");

  const compared = made("div", { className: "compared" });
  const list = made("div", { className: "list", role: "radiogroup", ariaLabel: "Versions" });
  let picked = versions[0];
  /** @param {KeptVersion} version */
  async function pick(version) {
    picked = version;
    const { text, data } = await ask("version", { name, id: version.id });
    if (picked !== version) return;
    const { element } = comparison(
      name,
      { label: timeOf(version.time), text },
      { label: "Now", text: file.text },
    );
    const href = `data:application/octet-stream;base64,${data}`;
    const download = made("a", { href, download: ownNameOf(name) }, "Download this version");
    const same = text === file.text ? "It is the same as the file is now. " : "";
    compared.replaceChildren(element, made("p", {}, same, download));
  }
  for (const version of versions) {
    const checked = version === picked;
    const onchange = () => attempt(() => pick(version));
    list.append(
      made(
        "label",
        {},
        made("input", { type: "radio", name: "version", checked, autofocus: checked, onchange }),
        made("b", {}, timeOf(version.time)),
        made("span", {}, REASONS[version.reason]),
        made(
          "span",
          { className: "quiet" },
          version === versions.at(-1) ? counted(version.added, "word") : changeIn(version),
        ),
      ),
    );
  }
  const { chosen } = openDialog(title, made("div", { className: "versions" }, list, compared), {
    buttons: [BRING_BACK, "Close"],
    size: "large",
  });
  await pick(picked);
  if ((await chosen) !== BRING_BACK) return;
  const replaced = await swapIn(name, (await ask("version", { name, id: picked.id })).text);
  file.view.focus();
  const action = { label: "Undo", run: () => swapIn(name, replaced) };
  toast(`Brought back ${name} as it was: ${timeOf(picked.time)}.`, { action });
}

part("show-history").onclick = () => attempt(() => shown && showHistory(shown));

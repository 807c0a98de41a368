// Renames and moves, with the links and settings that must follow.

import { counted, made } from "../../preview/dom.js";
import { toast } from "../dialogs.js";
import { request, uriOf } from "../language/client.js";
import { ask, Refusal } from "../requests.js";
import { followDisk, openFile, saveAll } from "../text/documents.js";
import { show, shown } from "../text/writing.js";
import { applyWhole } from "./edits.js";
import { endingOf, folders, isWithin, joined, kindOf, listAgain, ownNameOf, parentOf } from "./listing.js";
import { askUntilDone, folderField, mayExpose } from "./questions.js";
import { shownName, view } from "./viewing.js";

// The links change first. Until the file follows, `secret:` names something missing, and then nothing is public.
/** @type {(old: string, next: string, guarded: string[]) => Promise<{ exposed: string[], edited: string[] }>} */
async function tryMove(old, next, guarded) {
  const files = [{ oldUri: uriOf(old), newUri: uriOf(next) }];
  /** @type {string[]} */
  let exposed = [];
  const { names } = await applyWhole(await request("workspace/willRenameFiles", { files }), async () => {
    await saveAll();
    ({ exposed } = await ask("move", { old, new: next, guarded }));
    return !exposed.length;
  });
  return { exposed, edited: names };
}

// Gives what to tell the writer, or nothing if nothing moved.
/** @type {(old: string, next: string) => Promise<string>} */
async function move(old, next) {
  if (old === next) return "";
  await saveAll();
  const { guarded } = await ask("plan_move", { old, new: next });
  const [wasShown, file] = [shownName(), shown];
  let { exposed, edited } = await tryMove(old, next, guarded);
  if (exposed.length) {
    if (!(await mayExpose(exposed, "Move it anyway"))) return "";
    ({ edited } = await tryMove(old, next, []));
  }
  await listAgain(next);
  if (isWithin(wasShown, old)) {
    const name = next + wasShown.slice(old.length);
    if (file && kindOf(name) === "text") {
      // It is opened first, or the closing of the old one could come between and empty the pane.
      await openFile(name);
      const { doc, selection } = file.view.state;
      const { number, from } = doc.lineAt(selection.main.head);
      await show(name, { line: number, offset: selection.main.head - from }, { takesFocus: false });
    } else await view(name, false);
  }
  await followDisk();
  const links = edited.length ? ` Links were updated in ${counted(edited.length, "file")}.` : "";
  return `${old} is now ${next}.${links}`;
}

/** @type {(old: string, next: string, words?: string) => void} */
function offerUndo(old, next, words) {
  if (words) toast(words, { action: { label: "Undo", run: () => move(next, old) } });
}

/** @type {(name: string, parent: string) => Promise<void>} */
export async function moveInto(name, parent) {
  const next = joined(parent, ownNameOf(name));
  offerUndo(name, next, await move(name, next));
}

/** @param {string} name */
export async function askWhereTo(name) {
  const others = folders().filter((folder) => !isWithin(folder, name));
  const { field, select } = folderField("Move it to", others, parentOf(name));
  const next = () => joined(select.value, ownNameOf(name));
  const words = await askUntilDone(`Move ${ownNameOf(name)}`, "Move", [field], () => move(name, next()));
  offerUndo(name, next(), words);
}

/** @param {string} name */
export async function askNewName(name) {
  const own = ownNameOf(name);
  const ending = kindOf(name) === "folder" ? "" : endingOf(own);
  const input = made("input", { value: own, required: true, autofocus: true, spellcheck: false });
  input.setSelectionRange(0, own.length - ending.length);
  // Without its ending, a page would drop out of the book. The 5 of "Level 1.5" is no ending.
  const typed = () => input.value.trim();
  const next = () => joined(parentOf(name), /\.[a-z]\w{1,7}$/i.test(typed()) ? typed() : typed() + ending);
  const field = made("label", { className: "field" }, "New name", input);
  const words = await askUntilDone(`Rename ${own}`, "Rename", [field], () =>
    typed() ? move(name, next()) : Promise.reject(new Refusal("Type a name.")),
  );
  offerUndo(name, next(), words);
}

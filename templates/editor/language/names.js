// What can be done with the name at the cursor: go to its definition, find its uses, or rename it everywhere.

import { made } from "../../preview/dom.js";
import { askFor, attempt, openDialog, toast } from "../dialogs.js";
import { LSPPlugin } from "../libraries/bundle.js";
import { ask } from "../requests.js";
import { openFiles, saveAll } from "../text/documents.js";
import { show, tellCursor } from "../text/writing.js";
import { applyEdit, nameOf, placeOf, request, spanOf, uriOf } from "./client.js";

/** @import { Location, Range, WorkspaceEdit } from "vscode-languageserver-protocol" */
/** @import { OpenFile } from "../text/documents.js" */

const LETTERS_BEFORE = 30;
const NO_NAME = "Put the cursor on a reference, a title or a heading first.";

/** @param {OpenFile} file */
const atCursor = ({ name, view }) => ({
  textDocument: { uri: uriOf(name) },
  position: LSPPlugin.get(view)?.toPosition(view.state.selection.main.head),
});

/** @param {Location} location */
async function goTo({ uri, range }) {
  if (!nameOf(uri)) return toast("This comes with dicepress, and is not in your project.");
  await show(nameOf(uri), placeOf(range));
  tellCursor();
}

/** @param {OpenFile} file */
export async function goToDefinition(file) {
  /** @type {Location | Location[] | null} */
  const found = await request("textDocument/definition", atCursor(file));
  const [first] = [found ?? []].flat();
  if (first) await goTo(first);
  else toast("Put the cursor on a reference first.");
}

/** @param {string} name */
async function linesOf(name) {
  const { text } = openFiles().find((file) => file.name === name) ?? (await ask("read", { name }));
  return text.split("\n");
}

/** @param {OpenFile} file */
export async function findUses(file) {
  const params = { ...atCursor(file), context: { includeDeclaration: false } };
  /** @type {Location[] | null} */
  const found = await request("textDocument/references", params);
  if (!found?.length) return toast(found ? "Nothing refers to this." : NO_NAME);
  const list = made("ul", { className: "places" });
  /** @type {Record<string, string[]>} */
  const lines = {};
  for (const use of found) {
    const [name, { line, character }] = [nameOf(use.uri), use.range.start];
    lines[name] ??= await linesOf(name).catch(() => []);
    const onclick = () => {
      dialog.close();
      attempt(() => goTo(use));
    };
    const place = made("span", { className: "quiet" }, `${name}:${line + 1}`);
    const start = Math.max(0, character - LETTERS_BEFORE);
    const words = (lines[name][line] ?? "").slice(start).replace(/^\S{0,12}/, (cut) => (start ? "…" : cut));
    list.append(
      made("li", {}, made("button", { type: "button", className: "plain", onclick }, place, words)),
    );
  }
  const { dialog } = openDialog(found.length === 1 ? "1 use" : `${found.length} uses`, list, {
    size: "medium",
  });
}

/** @param {OpenFile} file */
export async function rename(file) {
  // The server reads the files that are not open from the disk, and all must agree.
  await saveAll();
  /** @type {Range | { range: Range, placeholder: string } | null} */
  const named = await request("textDocument/prepareRename", atCursor(file));
  if (!named) return toast(NO_NAME);
  const { doc } = file.view.state;
  const { from, to } = spanOf(doc, "range" in named ? named.range : named);
  const value = "range" in named ? named.placeholder : doc.sliceString(from, to);
  const newName = await askFor({
    title: `Rename “${value}” everywhere`,
    label: "New name",
    value,
    button: "Rename",
  });
  if (!newName || newName === value) return;
  /** @type {WorkspaceEdit | null} */
  const edit = await request("textDocument/rename", { ...atCursor(file), newName });
  const { names, undo } = await applyEdit(edit);
  const where = names.length === 1 ? names[0] : `${names.length} files`;
  toast(`Renamed to “${newName}” in ${where}.`, { action: { label: "Undo", run: undo } });
}

// What is pasted or dropped: a spreadsheet's cells make a table, and a picture joins the project.

import { toast } from "../dialogs.js";
import { EditorView, isolateHistory } from "../libraries/bundle.js";
import { isMarkdown } from "../text/setup.js";
import { bodyOf, cellsIn } from "./cells.js";
import { addPictures } from "./pictures.js";
import { tableOf } from "./pipes.js";
import { blockAt, verbatimAt } from "./places.js";
import { filled, roomIn, tableHere } from "./tables.js";

/** @import { EditorState, TransactionSpec } from "@codemirror/state" */

/** @type {(state: EditorState, grid: string[][], room: number) => TransactionSpec[]} */
function withCells(state, grid, room) {
  if (grid.flat().length === 1) return [state.replaceSelection(grid[0][0])];
  const table = tableHere(state);
  if (table) return [filled(state, table, grid, room)];
  const { from, to } = state.selection.main;
  const cleared = { changes: { from, to } };
  const changes = blockAt(state.update(cleared).state, from, tableOf(grid, room));
  const anchor = changes.from + changes.insert.trimEnd().length;
  return [cleared, { changes, selection: { anchor }, sequential: true }];
}

// The text is pasted as it is and then made a table, so that one undo gives the text.
/** @type {(view: EditorView, text: string, html: string) => boolean} */
function pasteCells(view, text, html) {
  const { state } = view;
  const grid = !verbatimAt(state, state.doc.lineAt(state.selection.main.from)) && cellsIn(text, html);
  // One line with a tab in it is more often a sentence than a table.
  if (!grid || (grid.length === 1 && !html.includes("<table") && !tableHere(state))) return false;
  const { changes, selection } = state.update(...withCells(state, grid, roomIn(view)));
  const step = { annotations: isolateHistory.of("full"), userEvent: "input.paste", scrollIntoView: true };
  const plain = state.update(state.replaceSelection(text), step);
  view.dispatch([
    plain,
    plain.state.update({ changes: plain.changes.invert(state.doc).compose(changes), selection, ...step }),
  ]);
  return true;
}

/** @param {string} name */
export const pasting = (name) =>
  EditorView.domEventHandlers({
    paste({ clipboardData }, view) {
      if (!clipboardData) return false;
      const [text, html] = ["text/plain", "text/html"].map((type) => clipboardData.getData(type));
      if (isMarkdown(name) && pasteCells(view, text, html)) return true;
      // Office programs add a picture of the words that were copied.
      if (!clipboardData.files.length || (text && bodyOf(html).textContent.trim())) return false;
      addPictures(name, view, [...clipboardData.files], view.state.selection.main.to);
      return true;
    },
    drop(event, view) {
      if (!event.dataTransfer?.files.length) return false;
      addPictures(name, view, [...event.dataTransfer.files], view.posAtCoords(event, false));
      return true;
    },
  });

// A browser leaves the page to show a file or a link that nothing has taken.
for (const type of /** @type {const} */ (["dragover", "drop"])) {
  addEventListener(type, (event) => {
    const { target, dataTransfer, defaultPrevented } = event;
    const isInText = target instanceof Element && target.closest("input, textarea, .cm-content");
    const wouldLeave =
      dataTransfer?.types.includes("Files") || (dataTransfer?.types.includes("text/uri-list") && !isInText);
    if (defaultPrevented || !wouldLeave) return;
    event.preventDefault();
    if (type === "drop") toast("To add a picture, drop it on the text, where it is to go.");
  });
}

// What Enter and Tab do where CodeMirror's own choice would change what the text means.

import { moveBlank } from "../insert/blanks.js";
import { verbatimAt } from "../insert/places.js";
import { moveCell, rewritten, roomIn, tableHere } from "../insert/tables.js";
import {
  acceptCompletion,
  indentService,
  keymap,
  Prec,
  syntaxTree,
  yamlLanguage,
} from "../libraries/bundle.js";

/** @import { EditorState } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */

const EMPTY_ITEM = /^((?:> ?)*)(?:[-*+]|\d+[.)]) +$/;
const NUMBERED = /^([> ]*)\d+[.)] +/;
const YAML_KEY = /^([ -]*)[\p{L}\d_"'][^:#]*:(?: +|$)(.*)/u;
const OPENS_A_BLOCK = /^(?:[|>][-+]?)? *(?:#.*)?$/;

/** @type {(view: EditorView, from: number, to: number, insert: string) => true} */
function write(view, from, to, insert) {
  const selection = { anchor: from + insert.length };
  view.dispatch({ changes: { from, to, insert }, selection, scrollIntoView: true, userEvent: "input" });
  return true;
}

/** @param {EditorState} state */
function lineHere({ doc, selection }) {
  const line = doc.lineAt(selection.main.from);
  const above = line.number > 1 ? doc.line(line.number - 1).text : "";
  return { line, above, isAtEnd: selection.main.empty && selection.main.from === line.to };
}

// With no blank line after it, a list's last item would take in the next paragraph.
/** @param {EditorView} view */
function endList(view) {
  const { line, above, isAtEnd } = lineHere(view.state);
  const margin = line.text.match(EMPTY_ITEM)?.[1];
  if (margin === undefined || !isAtEnd || verbatimAt(view.state, line)) return false;
  return write(view, line.from, line.to, /[^\s>]/.test(above) ? `${margin.trimEnd()}\n${margin}` : margin);
}

// An indent would be too little: an item belongs to the one above only if it starts under that one's words.
/** @param {EditorView} view */
function nestNumbered(view) {
  const { line, above } = lineHere(view.state);
  const [own, parent] = [line.text, above].map((text) => text.match(NUMBERED));
  if (!own || own[1] !== parent?.[1] || !view.state.selection.main.empty) return false;
  const insert = `${own[1].padEnd(parent[0].length)}1. `;
  view.dispatch({ changes: { from: line.from, to: line.from + own[0].length, insert }, userEvent: "input" });
  return true;
}

// A new line would cut the row in two.
/** @param {EditorView} view */
function leaveCell(view) {
  const table = tableHere(view.state);
  const { line } = lineHere(view.state);
  const { from, to } = view.state.selection.main;
  const sides = [view.state.sliceDoc(line.from, from), view.state.sliceDoc(to, line.to)];
  if (!table || !sides.every((side) => side.includes("|"))) return false;
  const isLast = table.row === table.rows.length - 1 && table.column >= table.rows[0].cells.length - 1;
  if (!isLast) return moveBlank(view, 1) || moveCell(view, 1);
  view.dispatch(rewritten(view.state, table, roomIn(view)));
  const end = lineHere(view.state).line.to;
  return write(view, end, end, "\n\n");
}

// After a list, the dashes that end a page's fields have been indented with it.
/** @param {EditorView} view */
function endFields(view) {
  const { line, isAtEnd } = lineHere(view.state);
  const isOpen = view.state.doc.line(1).text === "---" && yamlLanguage.isActiveAt(view.state, line.to, -1);
  return isOpen && isAtEnd && /^ +---$/.test(line.text) && write(view, line.from, line.to, "---\n");
}

// This comes before Markdown's own Enter, and so before that of a list of completions too.
/** @param {EditorView} view */
const enter = (view) => acceptCompletion(view) || endList(view) || leaveCell(view) || endFields(view);

export const markdownLines = [
  Prec.highest(keymap.of([{ key: "Enter", run: enter }])),
  keymap.of([{ key: "Tab", run: nestNumbered }]),
];

// A new line goes by the one above it alone, since half-typed YAML has no sound tree.
export const yamlIndent = indentService.of((context, at) => {
  const { state } = context;
  if (context.simulatedBreak !== at || !yamlLanguage.isActiveAt(state, at, -1)) return undefined;
  // Between brackets, CodeMirror lines it up with the first item.
  if (syntaxTree(state).resolveInner(at).name.startsWith("Flow")) return undefined;
  const { text } = context.lineAt(at, -1);
  const isProse = syntaxTree(state).resolveInner(at, -1).name === "BlockLiteralContent";
  const key = !isProse && text.match(YAML_KEY);
  if (!key) return text.search(/\S|$/);
  return key[1].length + (OPENS_A_BLOCK.test(key[2]) ? context.unit : 0);
});

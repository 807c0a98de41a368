// Bold, italic and headings.

import { isolateHistory } from "../libraries/bundle.js";
import { headingLevel, leadOf, rowOf, tableAt } from "./pipes.js";
import { nodesAt, verbatimAt } from "./places.js";

/** @import { EditorState, Line } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */

const LINE_MARKS = /^(?:[\s>]|[-+*] |\d+[.)] |#+ |\[![^\]]*\])*/;
const STEP = { annotations: isolateHistory.of("full"), userEvent: "input" };

// Stars cannot reach across a cell's edge or a paragraph's, so each line and cell has its own.
/** @type {(state: EditorState, line: Line) => { from: number, to: number }[]} */
function runsOf(state, line) {
  if (verbatimAt(state, line) || /^[\s>|:=-]*$/.test(line.text)) return [];
  const whole = { from: line.text.match(LINE_MARKS)?.[0].length ?? 0, to: line.length };
  const runs = tableAt(state.doc, line.number) ? rowOf(line.text).cells : [whole];
  return runs.map(({ from, to }) => ({ from: line.from + from, to: line.from + to }));
}

/** @type {(view: EditorView, stars: "*" | "**") => boolean} */
export function toggleEmphasis(view, stars) {
  const { state } = view;
  const { doc, selection } = state;
  const chosen = (selection.main.empty && state.wordAt(selection.main.from)) || selection.main;
  const [top, bottom] = [doc.lineAt(chosen.from), doc.lineAt(chosen.to)];
  const runs = Array.from({ length: bottom.number - top.number + 1 }, (_, index) =>
    doc.line(top.number + index),
  )
    .flatMap((line) => runsOf(state, line))
    .map((run) => {
      const from = Math.max(run.from, chosen.from);
      const words = state.sliceDoc(from, Math.max(from, Math.min(run.to, chosen.to)));
      const start = from + words.length - words.trimStart().length;
      return { from: start, to: start + words.trim().length };
    })
    .filter(({ from, to }) => from < to);
  const name = stars === "*" ? "Emphasis" : "StrongEmphasis";
  /** @type {(run: { from: number, to: number }) => import("@lezer/common").SyntaxNode | undefined} */
  const emphasisOf = ({ from, to }) =>
    nodesAt(state, from, from < to ? 1 : -1).find((node) => node.name === name && node.to >= to);
  const marked = (runs.length ? runs : [chosen]).map(emphasisOf);
  const at = chosen.from;
  if (chosen.empty && state.sliceDoc(at - stars.length, at + stars.length) === stars + stars) {
    view.dispatch({ changes: { from: at - stars.length, to: at + stars.length }, ...STEP });
  } else if (marked[0] && selection.main.empty && marked[0].lastChild?.from === selection.main.from) {
    // The key is pressed again at the end of the words, to go on in plain type.
    view.dispatch({ selection: { anchor: marked[0].to } });
  } else if (marked.every(Boolean)) {
    const marks = marked.flatMap((node) => node?.getChildren("EmphasisMark") ?? []);
    view.dispatch({ changes: marks.map(({ from, to }) => ({ from, to })), ...STEP });
  } else if (runs.length) {
    const places = runs.flatMap(({ from, to }, index) => (marked[index] ? [] : [from, to]));
    const changes = state.changes(places.map((from) => ({ from, insert: stars })));
    const { head, empty } = selection.main;
    const cursor = { anchor: changes.mapPos(head, head === chosen.to ? -1 : 1) };
    const words = {
      anchor: changes.mapPos(runs[0].from, 1),
      head: changes.mapPos(runs[runs.length - 1].to, -1),
    };
    view.dispatch({ changes, selection: empty ? cursor : words, ...STEP });
  } else if (chosen.empty && !verbatimAt(state, top)) {
    view.dispatch({
      changes: { from: at, insert: stars + stars },
      selection: { anchor: at + stars.length },
      ...STEP,
    });
  }
  view.focus();
  return true;
}

// A level of 0 makes it ordinary text.
/** @type {(view: EditorView, level: number) => void} */
export function setHeading(view, level) {
  const { state } = view;
  const line = state.doc.lineAt(state.selection.main.from);
  if (verbatimAt(state, line) || tableAt(state.doc, line.number))
    throw new Error(
      "A heading cannot go in a table, a map or a page's settings. Put the cursor on a line of text.",
    );
  const from = line.from + leadOf(line.text).length;
  const old = headingLevel(line.text) ? (line.text.match(/#+\s*/)?.[0].length ?? 0) : 0;
  const changes = state.changes({ from, to: from + old, insert: level ? `${"#".repeat(level)} ` : "" });
  view.dispatch({ changes, selection: state.selection.map(changes, 1), ...STEP });
  view.focus();
}

// The stand-in words of what has just been inserted. Tab goes through them, until the cursor goes elsewhere.

import { Decoration, EditorView, isolateHistory, StateEffect, StateField } from "../libraries/bundle.js";
import { blockAt } from "./places.js";
import { BLANK } from "./snippets.js";
import { rewritten, roomIn, tableHere } from "./tables.js";

/** @typedef {{ from: number, to: number }} Blank */

const MARK = Decoration.mark({ class: "blank" });
/** @type {import("@codemirror/state").StateEffectType<Blank[]>} */
const setBlanks = StateEffect.define();

/** @type {(all: Blank[], range: Blank) => number} */
const indexAt = (all, range) => all.findIndex(({ from, to }) => from <= range.from && range.to <= to);

export const blanks = StateField.define({
  create: () => /** @type {Blank[]} */ ([]),
  update(old, transaction) {
    const set = transaction.effects.find((effect) => effect.is(setBlanks));
    if (set) return set.value;
    const { changes, newSelection } = transaction;
    const all = old.map(({ from, to }) => ({ from: changes.mapPos(from, -1), to: changes.mapPos(to, 1) }));
    return transaction.isUserEvent("undo") || indexAt(all, newSelection.main) < 0 ? [] : all;
  },
  provide: (field) =>
    EditorView.decorations.from(field, (all) =>
      Decoration.set(all.filter(({ from, to }) => from < to).map(({ from, to }) => MARK.range(from, to))),
    ),
});

// Makes a change as one step to undo, and selects its first blank.
/** @type {(view: EditorView, change: import("./places.js").Change) => void} */
export function insert(view, change) {
  /** @type {Blank[]} */
  const all = [];
  const text = change.insert.replace(BLANK, (_, words, at) => {
    const from = change.from + at - 2 * all.length;
    all.push({ from, to: from + words.length });
    return words;
  });
  // After a blank line, the writer can go straight on with a new paragraph.
  const end = change.from + (text.endsWith("\n\n") ? text : text.trimEnd()).length;
  view.dispatch({
    changes: { ...change, insert: text },
    selection: { anchor: all[0]?.from ?? end, head: all[0]?.to ?? end },
    effects: setBlanks.of(all),
    annotations: isolateHistory.of("full"),
    userEvent: "input",
    scrollIntoView: true,
  });
  view.focus();
}

/** @type {(view: EditorView, step: 1 | -1) => boolean} */
export function moveBlank(view, step) {
  const { state } = view;
  const table = tableHere(state);
  const index = indexAt(state.field(blanks), state.selection.main);
  if (index < 0 || (table && !state.field(blanks)[index + step])) return false;
  const changes = state.changes(table ? rewritten(state, table, roomIn(view)).changes : []);
  const all = state.field(blanks).map(({ from, to }) => {
    const start = changes.mapPos(from, 1);
    return { from: start, to: Math.max(start, changes.mapPos(to, -1)) };
  });
  // A Tab too many must not indent the line, which would change its meaning.
  const end = state.doc.lineAt(state.selection.main.to).to;
  const { from, to } = all[Math.max(0, index + step)] ?? { from: end, to: end };
  view.dispatch({
    changes,
    selection: { anchor: from, head: to },
    effects: setBlanks.of(all),
    scrollIntoView: true,
    userEvent: "select.blank",
  });
  return true;
}

/** @type {(view: EditorView, block: string, at?: number) => void} */
export const insertBlock = (view, block, at = view.state.selection.main.to) =>
  insert(view, blockAt(view.state, at, block));

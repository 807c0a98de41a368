// Moves through a table, fills its cells, and keeps it aligned.

import { aligned, rowOf, tableAt } from "./pipes.js";
import { verbatimAt } from "./places.js";

/** @import { ChangeSpec, EditorState } from "@codemirror/state" */
/** @import { EditorView } from "@codemirror/view" */

const DASHES = 1;
const PADDING_LETTERS = 3;

// How many letters fit on a line.
/** @param {EditorView} view */
export const roomIn = (view) => view.contentDOM.clientWidth / view.defaultCharacterWidth - PADDING_LETTERS;

// The table that holds the whole selection, and the cell at which that starts.
/** @param {EditorState} state */
export function tableHere(state) {
  const { from, to } = state.selection.main;
  const line = state.doc.lineAt(from);
  const table = to <= line.to && tableAt(state.doc, line.number);
  if (!table || verbatimAt(state, line)) return null;
  const row = line.number - table.first;
  const { cells } = table.rows[row];
  const column = cells.findIndex((cell) => from - line.from <= `${line.text}|`.indexOf("|", cell.to));
  return { ...table, row, column: column < 0 ? cells.length - 1 : column };
}

/** @typedef {NonNullable<ReturnType<typeof tableHere>>} Table */

// Only what lies between cells is replaced, so that places in their words stay true.
/** @type {(old: string, line: string, start: number) => ChangeSpec[]} */
function changesOf(old, line, start) {
  const { cells } = rowOf(line);
  const kept = rowOf(old).cells.flatMap((cell, index) =>
    cell.text && cell.text === cells[index]?.text ? [[cell, cells[index]]] : [],
  );
  const ends = [old, line].map(({ length }) => ({ from: length, to: length }));
  return [...kept, ends].flatMap(([was, is], index) => {
    const [from, since] = kept[index - 1]?.map(({ to }) => to) ?? [0, 0];
    const insert = line.slice(since, is.from);
    return insert === old.slice(from, was.from) ? [] : [{ from: start + from, to: start + was.from, insert }];
  });
}

// The changes that align a table, and the place of a cell's words afterwards.
/** @param {EditorState} state @param {Table} table @param {number} room */
export function rewritten({ doc }, { first, rows, row, column }, room) {
  const count = tableAt(doc, first)?.rows.length ?? 0;
  const lines = aligned(rows, room);
  const changes = lines.map((line, index) => {
    const old = doc.line(first + Math.min(index, count - 1));
    return index < count ? changesOf(old.text, line, old.from) : { from: old.to, insert: `\n${line}` };
  });
  const start = lines.slice(0, row).reduce((sum, line) => sum + line.length + 1, doc.line(first).from);
  const cell = rowOf(lines[row]).cells[column];
  return { changes, selection: { anchor: start + (cell?.from ?? 0), head: start + (cell?.to ?? 0) } };
}

// Adds a row or cells, if the table has no such cell.
/** @type {(table: Table, row: number, column: number) => void} */
function reach({ rows }, row, column) {
  const width = Math.max(column + 1, rows[row] ? 0 : rows[0].cells.length);
  rows[row] ??= { lead: rows[row - 1].lead, cells: [] };
  while (rows[row].cells.length < width) rows[row].cells.push({ text: "", from: 0, to: 0 });
}

/** @type {(view: EditorView, step: 1 | -1) => boolean} */
export function moveCell(view, step) {
  const table = tableHere(view.state);
  if (!table) return false;
  /** @param {number} row */
  const widthAt = (row) => Math.max(table.rows[0].cells.length, table.rows[row].cells.length);
  let { row, column } = table;
  column += step;
  if (row === 0 && column < 0) {
    column = 0;
  } else if (row === DASHES || column < 0 || column >= widthAt(row)) {
    row += row + step === DASHES ? 2 * step : step;
    column = step > 0 ? 0 : widthAt(row) - 1;
  }
  reach(table, row, column);
  const moved = rewritten(view.state, { ...table, row, column }, roomIn(view));
  view.dispatch({ ...moved, scrollIntoView: true, userEvent: "select.cell" });
  return true;
}

// Writes cells from the cursor's on, as a spreadsheet does. The table grows to hold them.
/** @type {(state: EditorState, table: Table, grid: string[][], room: number) => ReturnType<typeof rewritten>} */
export function filled(state, table, grid, room) {
  let row = table.row - 1;
  const column = table.column + grid[0].length - 1;
  reach(table, 0, column);
  for (const texts of grid) {
    row += row + 1 === DASHES ? 2 : 1;
    reach(table, row, column);
    for (const [index, text] of texts.entries()) table.rows[row].cells[table.column + index].text = text;
  }
  return rewritten(state, { ...table, row, column }, room);
}

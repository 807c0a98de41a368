// A pipe table's lines, read as prose/blocks/pipes.py reads them. Where that is unsure, they are not taken for a table.

/**
 * `from` and `to` bound a cell's words within its line. `lead` is a line's indent and quote marks.
 * @typedef {{ text: string, from: number, to: number }} Cell
 * @typedef {{ lead: string, cells: Cell[] }} Row
 */

const LEAST_WIDTH = 3;
const OPENS_OTHER_BLOCK =
  /^(?:#+\s|```|~~~|<|%%|\{|[-+*]\s|\d+[.)]\s|[!?=:/]{3}|\[!|\[[^[]*\]:|!\[\[[^\]]*\]\]\s*$|[:~]\s)/;
const WIDE =
  /\p{Emoji_Presentation}|\ufe0f|[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]/u;
const letters = new Intl.Segmenter();

/** @param {string} line */
export const leadOf = (line) => line.replace(/[^ \t>].*/s, "");
/** @param {string} line */
export const quoteDepth = (line) => leadOf(line).split(">").length - 1;
/** @param {string} line */
export const wordsOf = (line) => line.slice(leadOf(line).length);
/** @param {string} line */
export const headingLevel = (line) => wordsOf(line).match(/^#{1,6}(?=\s|$)/)?.[0].length ?? 0;

/** @type {(line: string) => Row} */
export function rowOf(line) {
  const lead = leadOf(line);
  const marks = [...line.matchAll(/\\.|\[\[[^[\]]*\]\]|\|/gs)];
  const bars = marks.filter(([mark]) => mark === "|").map(({ index }) => index);
  const cells = [...bars, line.length].map((end, index) => {
    const start = index ? bars[index - 1] + 1 : lead.length;
    const padded = line.slice(start, end);
    const text = padded.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, "");
    const from = text ? start + padded.indexOf(text) : Math.min(start + 1, end);
    return { text, from, to: from + text.length };
  });
  if (bars.length && !cells[0].text.trim()) cells.shift();
  if (cells.length > 1 && !cells.at(-1)?.text.trim()) cells.pop();
  return { lead, cells };
}

/** @type {(header: string, line: string) => boolean} */
function underlines(header, line) {
  if (!header.includes("|") || !line.includes("|") || /[^ \t|:-]/.test(wordsOf(line))) return false;
  // Indented so far, the header is code.
  if (/\t| {4}/.test(leadOf(header)) && leadOf(header) !== leadOf(line)) return false;
  const cells = rowOf(line).cells.map(({ text }) => text);
  if (cells.includes("") && !line.includes("---")) return false;
  if (!cells.every((cell) => /^(:?-+:?)?$/.test(cell))) return false;
  return cells.length === rowOf(header).cells.length || /--|:/.test(line);
}

/**
 * The table that holds a line: the number of its first line, and its rows, of which the second is the dashes.
 * @type {(doc: import("@codemirror/state").Text, number: number) => { first: number, rows: Row[] } | null}
 */
export function tableAt(doc, number) {
  /** @param {number} at */
  const line = (at) => (at >= 1 && at <= doc.lines ? doc.line(at).text : "");
  // A row of dashes further down is only a row, so the search starts at the top of the block.
  let first = number;
  while (wordsOf(line(first - 1)) && !headingLevel(line(first - 1))) first--;
  while (first <= number && !underlines(line(first), line(first + 1))) first++;
  /** @param {string} text */
  const isRow = (text) =>
    quoteDepth(text) === quoteDepth(line(first)) &&
    text.includes("|") &&
    !OPENS_OTHER_BLOCK.test(wordsOf(text));
  const rows = [];
  while (first <= number && isRow(line(first + rows.length))) rows.push(rowOf(line(first + rows.length)));
  return rows.length > 1 && number < first + rows.length ? { first, rows } : null;
}

/** @param {string} text */
function widthOf(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  const seen = letters.segment(text.replace(/\p{Noncharacter_Code_Point}/gu, ""));
  return [...seen].reduce((sum, { segment }) => sum + (WIDE.test(segment) ? 2 : 1), 0);
}

/**
 * The lines of a table. Columns are padded from the left for as long as a line would fit in `room` letters,
 * since padding that wraps hides the rows.
 * @type {(rows: { lead: string, cells: { text: string }[] }[], room: number) => string[]}
 */
export function aligned(rows, room) {
  const worded = rows.filter((_, index) => index !== 1);
  let used = rows[0].lead.length + 1;
  const widths = rows[0].cells.map((_, column) => {
    const width = worded.reduce(
      (most, { cells }) => Math.max(most, widthOf(cells[column]?.text ?? "")),
      LEAST_WIDTH,
    );
    used += width + 3;
    return used <= room ? width : 0;
  });
  const sides = widths.map((_, column) => rows[1].cells[column]?.text ?? "");
  const dashes = sides.map((side, column) => {
    const [left, right] = [side[0], side.at(-1)].map((end) => (end === ":" ? end : "-"));
    return left + "-".repeat(Math.max(widths[column], LEAST_WIDTH) - 2) + right;
  });
  /** @type {(cell: { text: string }, column: number) => string} */
  function padded({ text }, column) {
    const spare = Math.max(0, (widths[column] ?? 0) - widthOf(text));
    const share = sides[column]?.endsWith(":") ? (sides[column].startsWith(":") ? 0.5 : 1) : 0;
    const before = Math.floor(spare * share);
    return " ".repeat(before) + text + " ".repeat(spare - before);
  }
  return rows.map(
    ({ lead, cells }, index) => `${lead}| ${(index === 1 ? dashes : cells.map(padded)).join(" | ")} |`,
  );
}

// A new table. The first row is its header.
/** @type {(grid: string[][], room?: number) => string} */
export function tableOf([header, ...body], room = Infinity) {
  const rows = [header, [], ...body].map((row) => ({ lead: "", cells: row.map((text) => ({ text })) }));
  return aligned(rows, room).join("\n");
}

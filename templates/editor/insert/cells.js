// Reads a spreadsheet's cells from the clipboard.

const CELL = /(?:"((?:[^"]|"")*)"|[^\t\n]*)(\t|\n|$)/gy;
const LIST_ITEM = /^\s*(?:[-+*•◦▪·]|\w{1,3}[.)])\t[^\t]*$/;
// A secret's marker, such as [!referee], is left to do its work.
const MARKUP =
  /\[![\w-]+\]|[\\`*[\]<|~^{$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|=(?==)|%(?=%)|(?<=\{)%|&(?=#?\w+;)/gu;

// Words as Markdown that prints just them, on one line.
/** @param {string} words */
export const asText = (words) =>
  words
    .trim()
    .replace(MARKUP, (mark) => (mark.length > 1 ? mark : `\\${mark}`))
    .replace(/\s*\n\s*/g, "<br>")
    .replaceAll("\t", " ");

/** @param {string} html */
export function bodyOf(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  // LibreOffice puts a cell's note in a <comment>.
  for (const unseen of body.querySelectorAll("style, script, title, comment")) unseen.remove();
  return body;
}

// Only if the table is all that was copied.
/** @param {string} html */
function fromHtml(html) {
  const body = bodyOf(html);
  const table = body.querySelector("table");
  table?.remove();
  if (!table || body.textContent.trim() || table.querySelector("table") || table.caption) return null;
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  while (texts.nextNode())
    texts.currentNode.nodeValue = `${texts.currentNode.nodeValue}`.replace(/\s+/g, " ");
  for (const end of table.querySelectorAll("br, p, div, li")) end.after("\n");
  /** @type {string[][]} */
  const grid = [...table.rows].map(() => []);
  for (const [index, row] of [...table.rows].entries()) {
    for (const { textContent, colSpan, rowSpan } of row.cells) {
      let column = 0;
      while (column in grid[index]) column++;
      for (const covered of grid.slice(index, index + (rowSpan || 1)))
        for (let step = 0; step < colSpan; step++) covered[column + step] = "";
      grid[index][column] = textContent;
    }
  }
  return grid;
}

// Nothing says that these are cells, so most lines must have a tab between words.
/** @param {string} text */
function fromTabs(text) {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  /** @type {string[][]} */
  const grid = [[]];
  for (const [whole, quoted, end] of lines.matchAll(CELL)) {
    // A cell is put in quotes only when it needs them. Any others are the writer's own.
    const isQuoted = /[\t\n"]/.test(quoted ?? "");
    grid.at(-1)?.push(isQuoted ? quoted.replaceAll('""', '"') : whole.slice(0, whole.length - end.length));
    if (!end) break;
    if (end === "\n") grid.push([]);
  }
  const rows = grid.filter((row) => row.some((cell) => cell.trim()));
  /** @param {(row: string[]) => unknown} test */
  const most = (test) => rows.filter(test).length * 2 > rows.length;
  const isTable =
    rows[0]?.length > 1 &&
    most((row) => /\S *\t/.test(row.join("\t")) && !LIST_ITEM.test(row.join("\t"))) &&
    rows.some((row) => row[0].trim() && row.slice(1).some((cell) => cell.trim()));
  return isTable ? rows : null;
}

// Rows of one length, as Markdown; or null if the clipboard holds something else.
/** @type {(text: string, html: string) => string[][] | null} */
export function cellsIn(text, html) {
  const rows = (fromHtml(html) ?? fromTabs(text))?.filter((row) => row.some((cell) => cell.trim()));
  if (!rows?.length) return null;
  const length = rows.reduce((most, row) => Math.max(most, row.findLastIndex((cell) => cell?.trim()) + 1), 0);
  return rows.map((row) => Array.from({ length }, (_, column) => asText(row[column] ?? "")));
}

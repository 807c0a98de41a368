// What the Insert menu offers, and what each thing asks before it is written.

import { made } from "../../preview/dom.js";
import { toast } from "../dialogs.js";
import { Refusal } from "../requests.js";
import { isMarkdown } from "../text/setup.js";
import { insert, insertBlock } from "./blanks.js";
import { calloutRound } from "./callouts.js";
import { insertEntry } from "./entries.js";
import { checkWith, choice, field, isAgreed, note } from "./forms.js";
import { choosePicture } from "./pictures.js";
import { headingLevel, tableAt } from "./pipes.js";
import { marginAt, verbatimAt } from "./places.js";
import { settleReaders } from "./publications.js";
import { BOXED, DICE, MARGIN, SECRET, SIDEBAR, SNIPPETS, totalsOf } from "./snippets.js";
import { folderOf, nameKey, namesIn, readSources, stemOf, unused } from "./sources.js";

/** @import { OpenFile } from "../text/documents.js" */

const MOST_UNSHARED_ROWS = 36;
const USUAL_ROWS = 20;
const MOST_ROWS = 1000;
const KEY = /^[\s>]*<!--.*\bkey:/;

/** @param {OpenFile} file */
async function rollTable({ view }) {
  const dice = made("input", { value: "d6", required: true, autofocus: true, spellcheck: false });
  const rows = made("input", { type: "number", min: "1", required: true });
  const written = () => dice.value.trim().toLowerCase();
  const buttons = DICE.map((die) => made("button", { type: "button" }, die));
  function fitRows() {
    const { length } = totalsOf(written());
    rows.max = String(Math.min(length, MOST_ROWS));
    rows.value = String(length > MOST_UNSHARED_ROWS ? USUAL_ROWS : length);
    for (const button of buttons) button.ariaPressed = String(button.textContent === written());
  }
  for (const button of buttons) {
    button.onclick = () => {
      dice.value = button.textContent;
      dice.dispatchEvent(new Event("input"));
      dice.focus();
    };
  }
  dice.oninput = fitRows;
  checkWith(dice, () => (totalsOf(written()).length > 1 ? "" : "Write dice such as d30, 3d6 or 2d4+1."));
  fitRows();
  const parts = [
    made("div", { className: "dice", role: "group", ariaLabel: "Common dice" }, ...buttons),
    field("Dice", dice),
    field("Rows", rows),
    note("With fewer rows than totals, each row takes a range."),
  ];
  if (await isAgreed("Roll table", parts))
    insertBlock(view, SNIPPETS["roll-table"](written(), rows.valueAsNumber));
}

/** @type {(file: OpenFile, head: string, empty: string) => void} */
function callout({ view }, head, empty) {
  const change = calloutRound(view.state, head);
  if (change) insert(view, change);
  else insertBlock(view, empty);
}

/** @param {OpenFile} file */
async function secret(file) {
  if (await settleReaders(file.name)) callout(file, SECRET, SNIPPETS.secret());
}

/** @param {OpenFile} file */
function map({ view, text }) {
  const { state } = view;
  const { doc } = state;
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  const headings = lines.filter((line) => headingLevel(line.text) && !verbatimAt(state, line));
  /** @param {(typeof lines)[0]} heading */
  const isRoom = ({ number }) =>
    lines.slice(Math.max(0, number - 3), number).some((line) => KEY.test(line.text));
  let at = state.selection.main.to;
  if (marginAt(state, doc.lineAt(at)))
    throw new Refusal("A map and its rooms cannot go in a box. Put the cursor below it.");
  // The rooms below would become the new map's, so it goes after the last of them.
  const nextMap =
    lines.find((line) => line.from > at && /^(```|~~~) *map\b/.test(line.text))?.from ?? Infinity;
  const room = headings.findLast((line) => line.to > at && line.to < nextMap && isRoom(line));
  if (room) {
    const next = headings.find(
      (line) => line.from > room.from && headingLevel(line.text) <= headingLevel(room.text),
    );
    const end = Math.min(next?.from ?? Infinity, nextMap, doc.length);
    at = text.slice(0, end).replace(/\s*(?:<!--.*-->\s*)*$/, "").length;
    toast("The new map is after the last room of the map above, which keeps its own rooms.");
  }
  // Rooms rank below the heading that they are under. A higher heading would end its section, which may be a secret.
  const above = headings.findLast((line) => line.from <= at);
  const isBeside = above && isRoom(above) && !/[([]/.test(above.text);
  const level = Math.min(6, headingLevel(above?.text ?? "#") + (isBeside ? 0 : 1));
  const taken = new Set(namesIn(text));
  const rooms = ["Entrance", "Hall", "Vault"].map((name) => unused(name, taken));
  insertBlock(view, SNIPPETS.map("#".repeat(level), rooms), at);
}

/** @param {OpenFile} file */
function refuseInCode({ view: { state } }) {
  if (verbatimAt(state, state.doc.lineAt(state.selection.main.to)))
    throw new Refusal("This goes in a line of text. Put the cursor in one.");
}

/** @param {OpenFile} file */
function icon(file) {
  refuseInCode(file);
  const { to } = file.view.state.selection.main;
  insert(file.view, { from: to, to, insert: SNIPPETS.icon() });
  toast("Type a word, such as skull, to choose among 4,000 icons.");
}

/** @param {OpenFile} file */
function clock(file) {
  refuseInCode(file);
  const { to } = file.view.state.selection.main;
  insert(file.view, { from: to, to, insert: SNIPPETS.clock() });
  toast("clock(6, 2) has two of its six filled. For a row of boxes, write track(5).");
}

/** @param {OpenFile} file */
async function link(file) {
  refuseInCode(file);
  const sources = await readSources();
  const pages = [...sources.keys()].filter((name) => isMarkdown(name) && name !== file.name);
  if (!pages.length) throw new Refusal("There is no other page to link to yet. Make one in the sidebar.");
  const options = pages.map((name) => {
    const title = sources.get(name)?.match(/^(?:title:|#) +(.+)/m)?.[1];
    return [title ? `${title} (${name})` : name, name];
  });
  const page = Object.assign(choice(options), { autofocus: true });
  const hint = note(
    "In print it gives the page's number. For a table, a monster or a heading, type [[ in the text.",
  );
  if (!(await isAgreed("Link to another page", [field("Page", page), hint]))) return;
  const { state } = file.view;
  const { from, to } = state.selection.main;
  const words = state.sliceDoc(from, to);
  const isLabel = /^[^\s[\]|](?:[^\n[\]|]*[^\s[\]|])?$/.test(words);
  const stem = stemOf(page.value);
  const isShared = [...sources.keys()].some(
    (one) => one !== page.value && nameKey(stemOf(one)) === nameKey(stem),
  );
  // A name that starts with a dot is a path.
  const name = isShared ? `./${"../".repeat(folderOf(file.name).split("/").length - 1)}${page.value}` : stem;
  let written = SNIPPETS.link(name.replace(/^\.\/(?=\.\.\/)/, ""), isLabel ? words : "");
  if (tableAt(state.doc, state.doc.lineAt(to).number)) written = written.replace("|", "\\|");
  insert(file.view, { from: isLabel ? from : to, to, insert: written });
}

/** @type {Record<keyof typeof SNIPPETS, { label: string, run: (file: OpenFile) => unknown }>} */
export const ITEMS = {
  "roll-table": { label: "Roll table", run: rollTable },
  table: { label: "Table", run: ({ view }) => insertBlock(view, SNIPPETS.table()) },
  monster: { label: "Monster", run: (file) => insertEntry(file, "monster") },
  map: { label: "Map", run: map },
  "boxed-text": { label: "Boxed text", run: (file) => callout(file, BOXED, SNIPPETS["boxed-text"]()) },
  sidebar: { label: "Sidebar", run: (file) => callout(file, SIDEBAR, SNIPPETS.sidebar()) },
  "margin-note": { label: "Margin note", run: (file) => callout(file, MARGIN, SNIPPETS["margin-note"]()) },
  secret: { label: "Secret", run: secret },
  card: { label: "Card", run: (file) => insertEntry(file, "card") },
  picture: { label: "Picture", run: choosePicture },
  icon: { label: "Icon", run: icon },
  clock: { label: "Clock", run: clock },
  link: { label: "Link to a page", run: link },
  "page-break": { label: "Page break", run: ({ view }) => insertBlock(view, SNIPPETS["page-break"]()) },
};

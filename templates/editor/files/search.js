// The Search tab: what to find in the whole project, and the list of what was found.

import { counted, made, part } from "../../preview/dom.js";
import { attempt, iconButton, toast } from "../dialogs.js";
import { showTab } from "../panes.js";
import { show, shown, tellCursor } from "../text/writing.js";
import { forgetTexts, replace, search, stopSearching } from "./searching.js";

/** @import { Found } from "./searching.js" */

const MOST_LISTED = 300;
const QUIET_MS = 200;
const LETTERS = { before: 16, after: 80 };

const words = made("input", {
  type: "search",
  ariaLabel: "Find in the project",
  placeholder: "Find in the project",
});
const replacement = made("input", { ariaLabel: "Replace with", placeholder: "Replace with" });
const switches = [
  switchButton("CaseSensitive", "Match capitals"),
  switchButton("WholeWord", "Whole words only"),
  switchButton("Regex", "Regular expression"),
];
const replaceAll = made(
  "button",
  { disabled: true, onclick: () => attempt(() => replaceHits(() => found)) },
  "Replace all",
);
const summary = made("p", { className: "quiet", role: "status" });
const results = made("div", { className: "results" });
/** @type {Found[]} */
let found = [];
let [timer, searchedFor, drawn] = [0, "", ""];

/** @type {(name: IconName, title: string) => HTMLButtonElement} */
function switchButton(name, title) {
  const button = iconButton(name, title, () => {
    button.ariaPressed = String(button.ariaPressed !== "true");
    return searchNow();
  });
  button.ariaPressed = "false";
  return button;
}

/** @type {() => SearchQuery} */
function query() {
  const [matchesCase, isWholeWord, isPattern] = switches.map((button) => button.ariaPressed === "true");
  return { words: words.value, replacement: replacement.value, matchesCase, isWholeWord, isPattern };
}

async function searchNow() {
  clearTimeout(timer);
  stopSearching();
  const asked = query();
  try {
    const answer = asked.words ? await search(asked) : { found: [], unread: [] };
    if (!answer) return;
    found = answer.found;
    summary.textContent = asked.words ? summaryOf(answer.unread) : "";
  } catch (error) {
    found = [];
    summary.textContent = /** @type {Error} */ (error).message;
  }
  searchedFor = JSON.stringify(asked);
  draw();
}

function searchSoon() {
  clearTimeout(timer);
  if (!part("search").hidden) timer = setTimeout(searchNow, QUIET_MS);
}

/** @param {Found[]} files */
const hitsIn = (files) => files.reduce((sum, { hits }) => sum + hits.length, 0);
/** @param {Found[]} files */
const tally = (files) => `${counted(hitsIn(files), "match", "matches")} in ${counted(files.length, "file")}`;

/** @param {string[]} unread */
function summaryOf(unread) {
  const limit = hitsIn(found) > MOST_LISTED ? ` The first ${MOST_LISTED} are listed.` : "";
  const skipped = unread.length ? ` These could not be read: ${unread.join(", ")}.` : "";
  return `${found.length ? tally(found) : "Nothing was found"}.${limit}${skipped}`;
}

// `choose` picks from what is found for the words that are in the boxes by now.
/** @param {() => Found[]} choose */
async function replaceHits(choose) {
  if (searchedFor !== JSON.stringify(query())) await searchNow();
  const files = choose();
  if (!files.length || searchedFor !== JSON.stringify(query())) return;
  try {
    toast(`Replaced ${tally(files)}.`, { action: { label: "Undo", run: await replace(files) } });
  } finally {
    forgetTexts();
    await searchNow();
  }
}

/** @type {(name: string, line: string, hit: SearchHit) => HTMLElement} */
function madeHit(name, line, { range, length, newText }) {
  const { character: from } = range.start;
  const before = line.slice(0, from).trimStart();
  const place = { line: range.start.line + 1, offset: from, length };
  const button = made(
    "button",
    { className: "plain hit", title: `Line ${place.line}` },
    before.length > LETTERS.before ? `…${before.slice(-LETTERS.before).replace(/^\S* /, "")}` : before,
    made(replacement.value ? "del" : "mark", {}, line.slice(from, from + length)),
    replacement.value ? made("ins", {}, newText) : "",
    line.slice(from + length, from + length + LETTERS.after),
  );
  button.onclick = () => attempt(() => show(name, place).then(tellCursor));
  /** @param {SearchHit} hit */
  const isThis = (hit) => JSON.stringify(hit.range) === JSON.stringify(range);
  const thisHit = () =>
    found
      .filter((file) => file.name === name && file.hits.some(isThis))
      .map((file) => ({ ...file, hits: file.hits.filter(isThis) }));
  return made(
    "li",
    {},
    button,
    iconButton("Replace", "Replace this one", () => replaceHits(thisHit)),
  );
}

function draw() {
  replaceAll.disabled = !found.length;
  // A button that is replaced while it is pressed gets no click.
  const wanted = searchedFor + found.map(({ name, text }) => name + text).join();
  if (wanted === drawn) return;
  drawn = wanted;
  const buttons = () => [...results.querySelectorAll("button")];
  const focused = buttons().findIndex((button) => button.matches(":focus"));
  let room = MOST_LISTED;
  const groups = found.flatMap(({ name, text, hits }) => {
    const listed = hits.slice(0, room);
    room -= listed.length;
    if (!listed.length) return [];
    const lines = text.split("\n");
    const items = listed.map((hit) => madeHit(name, lines[hit.range.start.line], hit));
    const count = made("span", { className: "quiet" }, String(hits.length));
    return [
      made("h2", { title: name }, made("span", {}, name), count),
      made("ul", { ariaLabel: name }, ...items),
    ];
  });
  results.replaceChildren(...groups);
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? words).focus();
}

words.oninput = replacement.oninput = searchSoon;
part("search").onkeydown = (event) => {
  if (event.key === "Enter" && event.target === words) searchNow();
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = /** @type {HTMLElement[]} */ ([words, ...results.querySelectorAll(".hit")]);
  const here = stops.findLastIndex((stop, index) => !index || stop.parentElement?.matches(":focus-within"));
  stops[here + step]?.focus();
};
const tools = made(
  "div",
  { className: "tools" },
  ...switches,
  made("span", { className: "spacer" }),
  replaceAll,
);
part("search").append(made("div", { className: "query" }, words, replacement, tools, summary), results);

addEventListener("text-changed", searchSoon);
addEventListener("files-changed", () => {
  forgetTexts();
  searchSoon();
});
addEventListener("tab-shown", ({ detail }) => {
  if (detail !== "search") return;
  words.focus();
  words.select();
  searchSoon();
});
addEventListener(
  "keydown",
  (event) => {
    if (event.key.toLowerCase() !== "f" || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    const { state } = shown?.view.hasFocus ? shown.view : {};
    const selected = state?.sliceDoc(state.selection.main.from, state.selection.main.to);
    if (selected && !selected.includes("\n")) words.value = selected;
    showTab("search");
  },
  { capture: true },
);

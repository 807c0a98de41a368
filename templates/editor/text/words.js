// Counts the words that a reader would get: in the file, in the selection and in the whole project.

import { made, part } from "../../preview/dom.js";
import { attempt, openDialog } from "../dialogs.js";
import { EditorView } from "../libraries/bundle.js";
import { ask } from "../requests.js";
import { saveAll } from "./documents.js";
import { addFeature, isMarkdown, isYaml } from "./setup.js";
import { shown } from "./writing.js";

const REST_MS = 200;
const NOT_PRINTED_IN_MARKDOWN = [
  /^---\n.*?\n---(?=\n|$)/s,
  /^(```+|~~~+)(?:map|odds)\b.*?^\1/gms,
  /<!--.*?-->|%%.*?%%/gs,
  /!\[\[.*?\]\]|!\[.*?\]\(.*?\)|(?<=\])\(.*?\)|(?<=\[\[)[^\]|]*\||\[[!^].*?\]|`(?:icon|stats|exits)\(.*?\)`/g,
];
const NOT_PRINTED_IN_YAML = [
  /(?:^|\s)#.*/gm,
  /^[\s-]*(?:kind|id|icon|image|audience):.*/gm,
  /^[\s-]*[\w ]+:(?=\s)/gm,
];
// In these scripts there are no spaces, and publishers count each character.
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s|—\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;
let timer = 0;

/** @type {(name: string, text: string) => number} */
function wordsIn(name, text) {
  const patterns = isYaml(name) ? NOT_PRINTED_IN_YAML : NOT_PRINTED_IN_MARKDOWN;
  return patterns.reduce((left, pattern) => left.replace(pattern, " "), text).match(WORD)?.length ?? 0;
}

/** @param {string} name */
const isCounted = (name) =>
  (isMarkdown(name) || isYaml(name)) && !/(^|\/)(dicepress\.yaml$|(kinds|templates|styles)\/)/.test(name);
/** @param {number} count */
const figure = (count) => count.toLocaleString("en");

function showCount() {
  part("words").hidden = !shown || !isCounted(shown.name);
  if (!shown) return;
  const { name, text, view } = shown;
  const { from, to, empty } = view.state.selection.main;
  const all = wordsIn(name, text);
  const selected = empty ? "" : `${figure(wordsIn(name, text.slice(from, to)))} of `;
  part("words").textContent = `${selected}${figure(all)} ${all === 1 ? "word" : "words"}`;
}

async function showAll() {
  await saveAll();
  const names = (await ask("list", {})).files.map(({ name }) => name).filter(isCounted);
  const counts = await Promise.all(
    names.map((name) =>
      ask("read", { name }).then(
        ({ text }) => wordsIn(name, text),
        () => null,
      ),
    ),
  );
  const total = counts.map(Number).reduce((sum, count) => sum + count, 0);
  const rows = counts.map((count, index) =>
    made(
      "tr",
      {},
      made("td", {}, names[index]),
      made("td", {}, count === null ? "cannot be read" : figure(count)),
    ),
  );
  openDialog(`${figure(total)} words in all`, made("table", { className: "facts" }, ...rows));
}

addFeature(() =>
  EditorView.updateListener.of(({ docChanged, selectionSet }) => {
    if (!docChanged && !selectionSet) return;
    clearTimeout(timer);
    timer = setTimeout(showCount, REST_MS);
  }),
);
addEventListener("text-shown", showCount);
part("words").onclick = () => attempt(showAll);

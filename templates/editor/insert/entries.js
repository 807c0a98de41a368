// A monster or a card is written in a YAML file of its kind, and the page embeds it.

import { made } from "../../preview/dom.js";
import { toast } from "../dialogs.js";
import { isSettings } from "../settings/changes.js";
import { openFile } from "../text/documents.js";
import { show } from "../text/writing.js";
import { insert, insertBlock } from "./blanks.js";
import { checkWith, field, isAgreed, note } from "./forms.js";
import { edgeOf, marginAt } from "./places.js";
import { ensureDeck, publicationsFor, settleReaders } from "./publications.js";
import { embed, fileOfEntries, SNIPPETS } from "./snippets.js";
import { folderOf, nameKey, readSources, stemOf, takenNames, unused } from "./sources.js";

/** @import { OpenFile } from "../text/documents.js" */

const KINDS = { monster: { kind: "monster", stem: "monsters" }, card: { kind: "item", stem: "cards" } };
const SECRECY = /\b(?:referee|gm|dm|secrets?|spoilers?)\b/i;

/**
 * The indent of a file's entries, if one more at its end would mean only what it says, and be printed only where it
 * is embedded. So the file must have no shared field but its kind, and nothing may print it whole or keep it secret.
 * @type {(name: string, kind: string, sources: Map<string, string>) => string | undefined}
 */
function indentToAppend(name, kind, sources) {
  const text = (sources.get(name) ?? "").replace(/^\s*#.*\n?|[ \t]+$/gm, "").trim();
  const list = text.match(new RegExp(`^${fileOfEntries(kind)}\n+( *)- .*(?:\n(?:\\1[- ].*)?)*$`));
  if (!list || !/\.ya?ml$/.test(name) || /\.gm\./i.test(name) || SECRECY.test(stemOf(name))) return;
  const stem = nameKey(stemOf(name));
  const isNamed = [...sources].some(([other, words]) => {
    const names = isSettings(other)
      ? words.replace(/(?:^|\s)#.*|\bformat: *\w+|^ *[\w-]+:(?=\s)/gm, "").match(/[\p{L}\d*_./-]+/gu)
      : words.match(/(?<=!\[\[)[^\]|#]+|(?<=!\[[^\]]*\]\()[^)#]+/g);
    return names?.some((one) => /\*.*ya?ml$/.test(one) || nameKey(stemOf(one)) === stem);
  });
  return isNamed ? undefined : list[1];
}

// The fields of a kind that the project declares for itself, left for the writer to fill.
/** @type {(kind: string, folder: string, sources: Map<string, string>) => Record<string, string> | undefined} */
function ownFields(kind, folder, sources) {
  const declared = [...sources].findLast(([name]) => {
    const [home, file] = name.split(/(?<=^|\/)kinds\//);
    return file && stemOf(file) === kind && folder.startsWith(home);
  });
  if (!declared) return;
  const [, indent, block = ""] = declared[1].match(/^fields:.*\n(?=( +))((?:[ #].*\n?|\n)*)/m) ?? [];
  const names = block.match(new RegExp(`(?<=^${indent})[^\\s:#][^:\n]*(?=:)`, "gm")) ?? [];
  return Object.fromEntries(names.filter((name) => !/^(title|text)$/.test(name)).map((name) => [name, ""]));
}

// Only a first guess, for the writer to correct.
/** @param {OpenFile} page */
function seemsSecret({ text, view: { state } }) {
  const line = state.doc.lineAt(state.selection.main.to);
  const head = marginAt(state, line) && edgeOf(state, line, -1, "").text.match(/\[!.*/)?.[0];
  const section = text
    .slice(0, line.to)
    .match(/^#+ .*/gm)
    ?.at(-1)
    ?.match(/[([].*/);
  return SECRECY.test([head, section, text.match(/^---\n(?:.*\n)*?audience:(.*)/)?.[1]].join(" "));
}

/** @type {(page: OpenFile, thing: keyof typeof KINDS) => Promise<void>} */
export async function insertEntry(page, thing) {
  const { kind, stem } = KINDS[thing];
  const sources = await readSources();
  // These are read while the writer thinks of a name, and any failure is told after that.
  const settings = publicationsFor(page.name);
  settings.catch(() => {});
  const taken = takenNames(sources);
  // A page's own folder is as secret as the page, and belongs to the same game.
  const folder = folderOf(page.name);
  const name =
    [...sources.keys()].find(
      (one) => folderOf(one) === folder && indentToAppend(one, kind, sources) !== undefined,
    ) ?? `${folder}${unused(stem, taken, "-")}.yaml`;

  const input = made("input", { value: unused(`New ${thing}`, taken), required: true, autofocus: true });
  checkWith(input, (title) => {
    if (/[[\]|#^/\\]/.test(title) || !nameKey(title))
      return "A name needs letters, and none of [ ] | # ^ / \\";
    const isTaken = taken.has(nameKey(title)) || nameKey(title) === nameKey(stemOf(name));
    return isTaken ? "Something in the project already has this name. Choose another." : "";
  });
  const secret = made("input", { type: "checkbox", checked: seemsSecret(page) });
  const parts = [
    field("Name", input),
    made("label", {}, secret, " Keep it from the players"),
    note(`It is printed here. You fill in the rest in ${name}, which opens next.`),
  ];
  if (!(await isAgreed(thing === "card" ? "Card" : "Monster", parts))) return;
  if (secret.checked && !(await settleReaders(page.name))) return;

  const title = input.value.trim();
  const style = String((await settings).publications[0]?.settings.stat_style ?? "");
  const fields = ownFields(kind, folder, sources);
  let entry = thing === "card" ? SNIPPETS.card(title, fields) : SNIPPETS.monster(title, style, fields);
  if (secret.checked) entry = entry.replace("\n", "\n  audience: referee\n");
  const file = await openFile(name);
  const { text, view } = file;
  const lead = text.trim() ? (text.endsWith("\n") ? "\n" : "\n\n") : `${fileOfEntries(kind)}\n`;
  const indented = entry.replace(/^/gm, indentToAppend(name, kind, sources) ?? "  ");
  insert(view, { from: text.length, to: text.length, insert: `${lead}${indented}\n` });
  // The entry is saved first, so that the page never refers to nothing.
  await file.save();
  insertBlock(page.view, embed(title));
  await show(name);
  view.dispatch({ scrollIntoView: true });
  const news = thing === "card" ? await ensureDeck(page.name, kind, secret.checked) : "";
  toast(`Tab goes to the next blank. ${news}`, {
    action: { label: `Back to ${page.name}`, run: () => show(page.name) },
  });
}

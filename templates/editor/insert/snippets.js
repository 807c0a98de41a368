// The text of everything that the Insert menu writes. tools/insert_pictures.py prints the menu's pictures from it.

import { tableOf } from "./pipes.js";

// Unicode keeps these two characters out of all text, so they can mark the words that Tab goes through.
export const BLANK = /\ufdd0(.*?)\ufdd1/g;
/** @param {string} words */
export const blank = (words) => `\ufdd0${words}\ufdd1`;

export const DICE = ["d4", "d6", "d8", "d10", "d12", "d20", "2d6", "d66", "d100"];
export const PLACES = {
  "In the text": "",
  "On the left, with text beside it": "left",
  "On the right, with text beside it": "right",
  "On a page of its own": "full-page",
};
export const BOXED = "> [!read-aloud]";
export const SECRET = "> [!referee]";
export const SIDEBAR = "> [!note]";
export const MARGIN = "> [!margin]";

/** @type {Record<string, Record<string, string>>} */
const FIGURES_BY_STYLE = {
  "": { hp: "9", ac: "13", move: "40 ft", attacks: "Bite (1d6)", morale: "8" },
  ose: { ac: "13", hd: "2", hp: "9", attacks: "Bite (1d6)", move: "120' (40')", morale: "8" },
  cairn: { hp: "4", armour: "1", str: "12", dex: "10", wil: "8", attacks: "bite (d6)" },
  "5e": {
    ...{ size: "Medium", type: "beast", ac: "13", hp: "9", speed: "30 ft." },
    ...{ str: "12", dex: "14", con: "10", int: "3", wis: "12", cha: "6", cr: "1/4" },
  },
};

// Each total that dice such as 2d6 + 1 or d66 can make, in order. There are none if these are not such dice.
/** @param {string} dice */
export function totalsOf(dice) {
  const found = dice
    .replace(/d%$/, "d100")
    .match(/^([1-9]\d?)?d([1-9]\d{0,2}|1000)(?: ?([+-]) ?(\d{1,3}))?$/);
  if (!found) return [];
  const [count, sides, bonus] = [found[1] ?? 1, found[2], found[3] ? found[3] + found[4] : 0].map(Number);
  const all = Array.from({ length: count * (sides - 1) + 1 }, (_, index) => count + index);
  // The dice of a d66 are read as digits.
  if (sides !== 66 && sides !== 666) return all.map((total) => total + bonus);
  const digits = new RegExp(`^[1-6]{${found[2].length}}$`);
  return count > 1 || bonus ? [] : all.filter((total) => digits.test(String(total)));
}

// The totals shared among so many rows, as evenly as they go.
/** @type {(totals: number[], rows: number) => string[]} */
const rangesOf = (totals, rows) =>
  Array.from({ length: rows }, (_, row) => {
    const [start, end] = [row, row + 1].map((edge) => Math.floor((edge * totals.length) / rows));
    const [low, high] = [totals[start], totals[end - 1]];
    return low === high ? String(low) : `${low}${low < 0 ? " to " : "-"}${high}`;
  });

/** @type {(title: string, fields: Record<string, string>, text: string) => string} */
const entry = (title, fields, text) =>
  [
    `- title: ${/^\p{L}[\p{L}\d '’-]*$/u.test(title) ? title : JSON.stringify(title)}`,
    ...Object.entries(fields).map(([name, value]) => `  ${name}: ${blank(value)}`),
    // In a block, no colon or quote mark can be mistaken for YAML's own.
    "  text: |",
    `    ${blank(text)}`,
  ].join("\n");

export const SNIPPETS = {
  "roll-table": (dice = "d6", rows = 6) =>
    tableOf([
      [dice, blank("Result")],
      ...rangesOf(totalsOf(dice), rows).map((key) => [key, blank("Something")]),
    ]),
  table: () =>
    tableOf(
      [
        ["Item", "Cost", "Notes"],
        ["Rope", "1 gp", "Fifty feet"],
        ["Lantern", "10 gp", "Burns oil"],
      ].map((row) => row.map(blank)),
    ),
  monster: (title = "Monster", style = "", fields = FIGURES_BY_STYLE[style] ?? FIGURES_BY_STYLE[""]) =>
    entry(title, fields, "How it looks, and what it wants."),
  "boxed-text": () => `${BOXED}\n> ${blank("What the players see and hear, for you to read aloud.")}`,
  sidebar: () => `${SIDEBAR} ${blank("Title")}\n> ${blank("Advice, or a rule that stands apart.")}`,
  "margin-note": () => `${MARGIN}\n> ${blank("A few words on the paragraph above.")}`,
  secret: () => `${SECRET}\n> ${blank("What the players must not know.")}`,
  map: (marks = "##", rooms = ["Entrance", "Hall", "Vault"]) =>
    [
      "```map",
      "# A small letter is a room's floor, and",
      "# its key is below. Also: . passage,",
      "# + door, S secret door, T trap, ~ water,",
      "# < > stairs, O pillar, * statue.",
      "# For other places, try walls: ship or",
      "# walls: building, and levels: for floors.",
      `scale: ${blank("10 ft")}`,
      "plan: |",
      "   .",
      "  aaa   bbbbb",
      "  aaa+.+bO~Ob+cc",
      "  aaa   bbbbb c>",
      "```",
      ...rooms.map(
        (room, index) =>
          `\n<!-- key: ${"abc"[index]} -->\n${marks} ${blank(room)}\n\n${blank("What is here.")}\n\n\`exits()\``,
      ),
    ].join("\n"),
  picture: (path = "", description = "", place = "") =>
    `${place && `<!-- ${place} -->\n`}![${description}](${path})`,
  card: (
    title = "Card",
    fields = /** @type {Record<string, string>} */ ({ icon: "lantern-flame", cost: "10 gp" }),
  ) => entry(title, fields, "What it does."),
  icon: (name = "broadsword") => `\`icon(${blank(name)})\``,
  clock: () => `\`clock(${blank("6")})\``,
  link: (name = "", label = "") => `[[${name}${label && `|${label}`}]]`,
  "page-break": () => "<!-- page -->",
};

/** @param {string} kind */
export const fileOfEntries = (kind) => `kind: ${kind}\nentries:`;
/** @param {string} title */
export const embed = (title) => `![[${title}]]`;

// What an inserted thing needs of the settings: a secret, that each publication has its readers; a card, a deck.

import { toast } from "../dialogs.js";
import { change, consult } from "../settings/changes.js";
import { choice, field, isAgreed, note } from "./forms.js";
import { folderOf, nameKey, unused } from "./sources.js";

/** @typedef {{ name: string, file: string, settings: Record<string, SettingValue> }} Publication */

const READERS = [
  ["The players: leave secrets out", "players"],
  ["The referee: print secrets", "referee"],
];

// The publications that could hold a page, with the settings that are in force. Those of its own game come first.
/** @param {string} page */
export async function publicationsFor(page) {
  /** @param {string} publication */
  const formOf = (publication) => consult("settings_form", { file: "", publication, in_view: "" });
  const homes = Object.entries((await formOf("")).publications);
  const near = homes.filter(([file]) => page.startsWith(folderOf(file))).reverse();
  /** @type {(name: string, file: string) => Promise<Publication>} */
  async function read(name, file) {
    const { fields } = await formOf(name);
    return {
      name,
      file,
      settings: Object.fromEntries(fields.map((one) => [one.path[0], one.value ?? one.usual])),
    };
  }
  return {
    file: near[0][0],
    allNames: homes.flatMap(([, names]) => names),
    publications: await Promise.all(near.flatMap(([file, names]) => names.map((name) => read(name, file)))),
  };
}

/** @typedef {Awaited<ReturnType<typeof publicationsFor>>} Publications */

/** @type {(publication: { name: string, file: string }, setting: string, value: any) => Promise<unknown>} */
const set = ({ name, file }, setting, value) =>
  change("change_setting", { file, publication: name, path: [setting], value });

// A publication with a secret in it is not built until it says whom it is for. False if the writer will not say.
/** @param {string} page */
export async function settleReaders(page) {
  // Nothing may keep a secret from being marked.
  const known = await publicationsFor(page).catch(({ message }) =>
    toast(`Each publication that holds a secret needs an audience, which could not be checked. ${message}`),
  );
  const unsaid = (known?.publications ?? []).filter(({ settings }) => settings.audience === null);
  if (!unsaid.length) return true;
  const answers = unsaid.map(() => choice(READERS));
  answers[0].autofocus = true;
  const parts = [
    "dicepress never guesses who may read a secret. Say whom each of your publications is for.",
    note("You can change this later in Settings, and add a second booklet there for the other readers."),
    ...unsaid.map(({ name }, index) => field(`“${name}” is for`, answers[index])),
  ];
  if (!(await isAgreed("Who may read secrets?", parts))) return false;
  for (const [index, publication] of unsaid.entries())
    await set(publication, "audience", answers[index].value);
  return true;
}

// Adds a deck of this kind's entries, unless one would hold a new one. It gives the words that tell the writer.
/** @type {(page: string, kind: string, isSecret: boolean) => Promise<string>} */
export async function ensureDeck(page, kind, isSecret) {
  const { file, allNames, publications } = await publicationsFor(page);
  for (const { name, settings } of publications) {
    if (settings.format !== "cards" || (isSecret && settings.audience !== "referee")) continue;
    const { isListed, items } = await consult("chapters", { publication: name });
    const holdsAll = items.some((/** @type {any} */ item) => item.kind === kind && !item.where);
    if (!isListed || holdsAll) return `Choose “${name}” above the pages to see the card.`;
  }
  const name = unused(isSecret ? "referee-cards" : "cards", new Set(allNames.map(nameKey)), "-");
  const audience = isSecret ? "referee" : "players";
  const { notes } = await change("add_publication", { file, name, format: "cards", audience });
  await set({ name, file }, "contents", [{ kind }]);
  return [`There is a new deck, “${name}”: choose it above the pages to see the card.`, ...notes].join(" ");
}

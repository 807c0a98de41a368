// New pages and folders, and files from the computer.

import { base64Of, counted, MOST_MEGABYTES, made } from "../../preview/dom.js";
import { attempt, openDialog, toast } from "../dialogs.js";
import { ask, Refusal } from "../requests.js";
import { offerAsChapter } from "../settings/chapters.js";
import { followDisk } from "../text/documents.js";
import { isMarkdown } from "../text/setup.js";
import { show } from "../text/writing.js";
import { folders, joined, listAgain } from "./listing.js";
import { askUntilDone, folderField } from "./questions.js";
import { shownName, view } from "./viewing.js";

/** @type {(title: string, label: string, parent: string, make: (parent: string, typed: string) => Promise<string>) => Promise<string | undefined>} */
function askToMake(title, label, parent, make) {
  const input = made("input", { required: true, autofocus: true, pattern: ".*\\S.*" });
  const { field, select } = folderField("In the folder", folders(), parent);
  const fields = [made("label", { className: "field" }, label, input), ...(folders().length ? [field] : [])];
  return askUntilDone(title, "Create", fields, () => make(select.value, input.value.trim()));
}

/** @param {string} suggestedParent */
export async function newPage(suggestedParent) {
  const name = await askToMake("New page", "Title", suggestedParent, async (parent, title) => {
    return (await ask("new_page", { parent, title })).name;
  });
  if (!name) return;
  await show(name, { line: Infinity });
  await listAgain();
  if (isMarkdown(name)) await offerAsChapter(name);
}

/** @param {string} suggestedParent */
export async function newFolder(suggestedParent) {
  const name = await askToMake("New folder", "Name", suggestedParent, async (parent, typed) => {
    await ask("new_folder", { name: joined(parent, typed) });
    return joined(parent, typed);
  });
  if (name) await listAgain(name);
}

/** @param {string} parent */
export function chooseFiles(parent) {
  const input = made("input", { type: "file", multiple: true });
  input.onchange = () => attempt(() => addFiles([...(input.files ?? [])], parent));
  input.click();
}

// With no parent, pictures and fonts go where their kind is kept. One that is refused does not stop the others.
/** @type {(chosen: File[], parent: string) => Promise<void>} */
export async function addFiles(chosen, parent) {
  /** @type {string[]} */
  const names = [];
  for (const file of chosen) await attempt(async () => names.push(...(await add(file, parent))));
  if (!names.length) return;
  await listAgain(names[0]);
  await followDisk();
  if (names.includes(shownName())) await view(shownName(), false);
  toast(`Added ${names.length === 1 ? names[0] : counted(names.length, "file")}.`);
}

/** @type {(file: File, parent: string) => Promise<string[]>} */
async function add(file, parent) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Refusal(
      `${file.name} is over ${MOST_MEGABYTES} MB. Copy it into the project's folder yourself.`,
    );
  const unreadable = `${file.name} cannot be read. If it is a folder, add the files that are in it.`;
  const sent = { name: file.name, data: await base64Of(file, unreadable), parent };
  const { name, isTaken } = await ask("add_file", { ...sent, replaces: false });
  if (!isTaken) return [name];
  const words = `There is already a different ${name}. If you replace it, it is kept under Deleted files.`;
  const { chosen } = openDialog(`Replace ${file.name}?`, words, { buttons: ["Replace", "Keep the old one"] });
  if ((await chosen) !== "Replace") return [];
  if ((await ask("add_file", { ...sent, replaces: true })).isTaken)
    throw new Refusal(`${name} is a folder, so a file cannot take its place.`);
  return [name];
}

// The project's files as they were last listed, and the parts of their names.

import { toast } from "../dialogs.js";
import { ask } from "../requests.js";

/** @type {ListedFile[]} */
export let files = [];
// Whether one file was opened, and not its folder.
export let isLone = false;
let lastAsked = 0;

/** @param {string} name */
export const parentOf = (name) => name.slice(0, Math.max(0, name.lastIndexOf("/")));
/** @param {string} name */
export const ownNameOf = (name) => name.slice(name.lastIndexOf("/") + 1);
/** @param {string} name */
export const endingOf = (name) => /\.[^./\s]+$/.exec(name)?.[0].toLowerCase() ?? "";
/** @type {(parent: string, name: string) => string} */
export const joined = (parent, name) => (parent ? `${parent}/${name}` : name).normalize();
/** @type {(name: string, folder: string) => boolean} */
export const isWithin = (name, folder) => `${name}/`.startsWith(`${folder}/`);
/** @param {string} name */
export const kindOf = (name) => files.find((file) => file.name === name)?.kind;
export const folders = () => files.filter(({ kind }) => kind === "folder").map(({ name }) => name);

export async function listAgain(nameToGoTo = "") {
  const turn = ++lastAsked;
  const listed = await ask("list", {});
  if (turn !== lastAsked && !nameToGoTo) return;
  ({ files, isLone } = listed);
  dispatchEvent(new CustomEvent("files-listed", { detail: nameToGoTo }));
}

export async function showNotices() {
  for (const notice of await ask("notices", {})) toast(notice, { isProblem: true });
}

// The project's texts as they stand, saved or not, and the names that they use.

import { ask } from "../requests.js";
import { openFiles } from "../text/documents.js";

const SOURCE = /^(?!(?:templates|styles)\/).*\.(?:md|markdown|ya?ml|[ct]sv)$/i;
// Headings, titles, ids and aliases, and the first cell of a sheet's row. To find too many costs only a longer name.
const NAMING =
  /^[ >]*#+ +(.*)|\b(?:title|name|id|aliases):[ \t]*(.*(?:\n *- [^:\n]*$)*)|^([^,\t\n]+)[,\t]|\^([\w-]+)$/gim;

// As in source/names.py.
/** @param {string} name */
export const nameKey = (name) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
/** @param {string} name */
export const stemOf = (name) => name.replace(/^.*\/|\.\w+$/g, "");
// With a slash at the end, unless it is the project's own.
/** @param {string} name */
export const folderOf = (name) => name.replace(/[^/]*$/, "");

// Each text by its file's name. That of any other file, or of one that cannot be read, is empty.
export async function readSources() {
  const open = new Map(openFiles().map(({ name, text }) => [name, text]));
  /** @type {(name: string) => Promise<[string, string]>} */
  const read = async (name) => {
    const version = SOURCE.test(name) && !open.has(name) && (await ask("read", { name }).catch(() => null));
    return [name, version ? version.text : ""];
  };
  const { files } = await ask("list", {});
  const names = files.filter(({ kind }) => kind !== "picture").map(({ name }) => name);
  return new Map([...(await Promise.all(names.map(read))), ...open]);
}

/** @param {string} text */
export const namesIn = (text) =>
  [...text.matchAll(NAMING)].flatMap((found) => {
    const words = found.slice(1).join("");
    return [words, words.replace(/\(.*/, ""), ...words.split(/,|\n| #/)].map(nameKey);
  });

/** @param {Map<string, string>} sources */
export const takenNames = (sources) =>
  new Set(
    [...sources].flatMap(([name, text]) => [
      ...[stemOf(name), stemOf(name).replace(/^\d+/, "")].map(nameKey),
      ...namesIn(text),
    ]),
  );

// The name, with a number after it if it is taken.
/** @type {(name: string, taken: Set<string>, joint?: string) => string} */
export function unused(name, taken, joint = " ") {
  let candidate = name;
  for (let number = 2; taken.has(nameKey(candidate)); number++) candidate = name + joint + number;
  return candidate;
}

// Searches every text of the project, saved or not, and replaces what it found.

import { uriOf } from "../language/client.js";
import { ask, Refusal } from "../requests.js";
import { openFile, openFiles, saveAll } from "../text/documents.js";
import { applyWhole } from "./edits.js";

/** @typedef {{ name: string, text: string, hits: SearchHit[] }} Found */

const PATIENCE_SECONDS = 8;
const TOO_SLOW = "This search was taking too long, and was stopped. Try a simpler one.";

/** @type {Requests["read_all"][1] | undefined} */
let onDisk;
let stopLast = () => {};

export function forgetTexts() {
  onDisk = undefined;
}

export const stopSearching = () => stopLast();

// It gives nothing if it is stopped, as it is by the next search.
/** @type {(query: SearchQuery) => Promise<{ found: Found[], unread: string[] } | undefined>} */
export function search(query) {
  stopLast();
  const worker = new Worker(new URL("./matching.js", import.meta.url), { type: "module" });
  let timer = 0;
  /** @type {ReturnType<typeof search>} */
  const searched = new Promise((resolve, reject) => {
    stopLast = () => resolve(undefined);
    worker.onerror = () => reject(new Refusal("The search could not start. See that dicepress is running."));
    async function start() {
      onDisk ??= await ask("read_all", {});
      const { unread } = onDisk;
      const open = new Map(openFiles().map(({ name, text }) => [name, text]));
      const texts = onDisk.texts.map(([name, text]) => ({ name, text: open.get(name) ?? text }));
      worker.onmessage = (/** @type {MessageEvent<SearchAnswer>} */ { data }) => {
        if ("problem" in data) return reject(new Refusal(data.problem));
        const found = texts.map((file, index) => ({ ...file, hits: data.hits[index] }));
        resolve({ found: found.filter(({ hits }) => hits.length), unread });
      };
      worker.postMessage({ query, texts: texts.map(({ text }) => text) });
      timer = setTimeout(() => reject(new Refusal(TOO_SLOW)), PATIENCE_SECONDS * 1000);
    }
    start().catch(reject);
  });
  return searched.finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}

// It gives a way to undo it.
/** @param {Found[]} found */
export async function replace(found) {
  await saveAll();
  const files = await Promise.all(found.map(({ name }) => openFile(name)));
  const changed = files.find((file, index) => file.text !== found[index].text);
  if (changed)
    throw new Refusal(`${changed.name} has changed since the search, so nothing was replaced. Try again.`);
  const changes = Object.fromEntries(found.map(({ name, hits }) => [uriOf(name), hits]));
  return (await applyWhole({ changes })).undo;
}

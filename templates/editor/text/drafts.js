// Text that is not yet on the disk is kept in the browser, so that it outlasts a reload, a crash or a stopped server.

import { session } from "../requests.js";

/** @typedef {Version & { sent: string[] }} Unsaved */
/** @typedef {Unsaved & { key: string, name: string, project: string, folder: string }} Draft */

const PREFIX = "draft ";
// Each page has its own drafts, and holds a lock for as long as it lives.
const owner = crypto.randomUUID();
navigator.locks.request(owner, () => new Promise(() => {}));

/** @param {string} name */
const keyOf = (name) => `${PREFIX}${owner} ${name}`;

// False if the browser has no room for it. `stamp` is that of the file which the text was made from.
/** @type {(name: string, unsaved: Unsaved) => boolean} */
export function keepDraft(name, unsaved) {
  const { project, folder } = session;
  try {
    localStorage.setItem(keyOf(name), JSON.stringify({ ...unsaved, name, project, folder }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export const dropDraft = (name) => localStorage.removeItem(keyOf(name));

// Hands over each draft whose page has gone.
/** @param {(draft: Draft) => Promise<void>} adopt */
export async function offerOrphans(adopt) {
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
    await navigator.locks.request(key.split(" ")[1], { ifAvailable: true }, async (lock) => {
      const draft = lock && localStorage.getItem(key);
      if (draft) await adopt({ ...JSON.parse(draft), key });
    });
  }
}

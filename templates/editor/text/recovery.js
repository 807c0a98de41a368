// Takes up the unsaved text of pages that were closed or reloaded.

import { toast } from "../dialogs.js";
import { Stopped, session } from "../requests.js";
import { openFile } from "./documents.js";
import { offerOrphans } from "./drafts.js";
import { download } from "./troubles.js";

const LOOK_EVERY_MS = 3000;
/** @type {Set<string>} */
const mentioned = new Set();

/** @import { Draft } from "./drafts.js" */

// It stays in the browser, until its project is opened here or the writer takes it away.
/** @type {(draft: Draft, why: string) => void} */
function mention({ key, name, text }, why) {
  if (mentioned.has(key)) return;
  mentioned.add(key);
  const run = () => {
    download(name, text);
    localStorage.removeItem(key);
  };
  toast(`This browser has unsaved text of ${name}. ${why}`, {
    action: { label: "Download it", run },
    isProblem: true,
  });
}

/** @param {Draft} draft */
async function adopt(draft) {
  if (draft.project !== session.project)
    return mention(draft, `It belongs to another project, ${draft.folder}.`);
  const file = await openFile(draft.name).catch((error) => {
    if (!(error instanceof Stopped)) mention(draft, error.message);
  });
  // Two drafts of one file take turns.
  if (!file?.isSaved) return;
  // This makes room for the draft that the file keeps at once, in its place.
  localStorage.removeItem(draft.key);
  if (file.text === draft.text) return;
  file.resume(draft);
  await file.save();
  if (file.isSaved) toast(`What you last typed in ${draft.name} was kept, and is now saved.`);
}

export async function keepRecovering() {
  // A tab out of sight would take them from the one that the writer has just reloaded.
  if (!document.hidden) await offerOrphans(adopt);
  setTimeout(keepRecovering, LOOK_EVERY_MS);
}

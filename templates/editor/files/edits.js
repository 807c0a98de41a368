// A change to several files that is made whole or not at all.

import { makeEdit } from "../language/client.js";
import { saveAll } from "../text/documents.js";

/** @import { WorkspaceEdit } from "vscode-languageserver-protocol" */

// It is taken back if a file cannot be saved, or if `finish` fails or says no.
/** @type {(edit: WorkspaceEdit | null, finish?: () => Promise<boolean>) => ReturnType<typeof makeEdit>} */
export async function applyWhole(edit, finish = async () => true) {
  const applied = await makeEdit(edit);
  const files = applied.versions.map(({ file }) => file);
  let stands = false;
  try {
    await saveAll();
    stands = await finish();
    return applied;
  } catch (error) {
    const { failure } = files.find((file) => file.failure) ?? {};
    throw failure ?? error;
  } finally {
    if (!stands) {
      for (const { file, before, after } of applied.versions) file.takeBack(before, after);
      await Promise.all(files.map((file) => file.save()));
    }
  }
}

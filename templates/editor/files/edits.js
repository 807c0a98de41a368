// A change to several files that is made whole or not at all.

import { applyEdit, nameOf } from "../language/client.js";
import { openFile } from "../text/documents.js";

/** @import { WorkspaceEdit } from "vscode-languageserver-protocol" */

// It is taken back if a file cannot be saved, or if `finish` fails or says no.
/** @type {(edit: WorkspaceEdit | null, finish?: () => Promise<boolean>) => ReturnType<typeof applyEdit>} */
export async function applyWhole(edit, finish = async () => true) {
  const files = await Promise.all(Object.keys(edit?.changes ?? {}).map((uri) => openFile(nameOf(uri))));
  const docs = files.map(({ view }) => view.state.doc);
  let stands = false;
  try {
    const applied = await applyEdit(edit);
    stands = await finish();
    return applied;
  } catch (error) {
    const { failure } = files.find((file) => file.failure) ?? {};
    throw failure ?? error;
  } finally {
    if (!stands) {
      for (const [index, file] of files.entries()) file.replace(docs[index].toString());
      await Promise.all(files.map((file) => file.save()));
    }
  }
}

// Keeps the list of names open after an accent, a digit or a hyphen. CodeMirror asks the server only after a to z.

import { CompletionContext, EditorState, serverCompletionSource } from "../libraries/bundle.js";
import { addFeature } from "../text/setup.js";

const WITHIN_A_NAME = /(?![a-zA-Z])\p{L}$|(?:\[\[|\S\()[^\])]*[\d'’.-]$/u;

/** @param {import("@codemirror/autocomplete").CompletionContext} context */
function autocomplete({ state, pos, explicit, view }) {
  const asked = new CompletionContext(state, pos, true, view);
  const { from } = state.doc.lineAt(pos);
  return !explicit && WITHIN_A_NAME.test(state.sliceDoc(from, pos)) ? serverCompletionSource(asked) : null;
}

addFeature(() => EditorState.languageData.of(() => [{ autocomplete }]));

// Underlines what the language server finds as the writer types, and offers its quick fixes.

import { asSentence, made } from "../../preview/dom.js";
import { attempt, openMenu, toast } from "../dialogs.js";
import { EditorView, forEachDiagnostic, LSPPlugin, lintGutter, setDiagnostics } from "../libraries/bundle.js";
import { openFiles } from "../text/documents.js";
import { addFeature } from "../text/setup.js";
import {
  applyEdit,
  client,
  isChecked,
  nameOf,
  notificationHandlers,
  request,
  spanOf,
  uriOf,
} from "./client.js";
import "./completion.js";

/** @import { CodeAction, Diagnostic as Found, PublishDiagnosticsParams } from "vscode-languageserver-protocol" */
/** @import { OpenFile } from "../text/documents.js" */

const SYNC_MS = 40;
const MOST_WITH_FIXES = 50;
const ERROR = 1;
/** @type {Map<string, PublishDiagnosticsParams>} */
const latest = new Map();
let timer = 0;

/** @type {(file: OpenFile, found: Found) => Promise<CodeAction[]>} */
async function fixesFor(file, found) {
  const params = {
    textDocument: { uri: uriOf(file.name) },
    range: found.range,
    context: { diagnostics: [found] },
  };
  /** @type {CodeAction[] | null} */
  const fixes = await request("textDocument/codeAction", params);
  // The server answers for the whole line.
  /** @param {Found} one */
  const isThis = ({ range: { start } }) =>
    start.line === found.range.start.line && start.character === found.range.start.character;
  return fixes?.filter((fix) => fix.diagnostics?.some(isThis)) ?? [];
}

/** @type {(file: OpenFile, found: Found[], fixes: CodeAction[][]) => void} */
function underline({ view }, found, fixes) {
  const { doc } = view.state;
  /** @param {CodeAction} fix */
  const actionFor = (fix) => ({
    name: fix.title,
    apply() {
      // Its places are those of the text that was checked.
      if (view.state.doc === doc) attempt(() => applyEdit(fix.edit ?? null));
      view.focus();
    },
  });
  const marks = found.map((one, index) => {
    const message = typeof one.message === "string" ? one.message : one.message.value;
    return {
      ...spanOf(doc, one.range),
      severity: /** @type {"error" | "warning"} */ (one.severity === ERROR ? "error" : "warning"),
      message,
      renderMessage: () => made("span", {}, ...asSentence(message)),
      actions: fixes[index]?.map(actionFor),
    };
  });
  view.dispatch(setDiagnostics(view.state, marks));
}

/** @param {PublishDiagnosticsParams} published */
async function showFound(published) {
  const name = nameOf(published.uri);
  latest.set(name, published);
  const file = openFiles().find((file) => file.name === name);
  const version = client.workspace.getFile(uriOf(name))?.version;
  if (!file || (published.version ?? version) !== version) return;
  // More typing has happened, and its own check will follow.
  if (!LSPPlugin.get(file.view)?.unsyncedChanges.empty) return;
  const { doc } = file.view.state;
  const found = published.diagnostics;
  underline(file, found, []);
  const fixes = await Promise.all(
    found.slice(0, MOST_WITH_FIXES).map((one) => fixesFor(file, one).catch(() => [])),
  );
  if (file.view.state.doc === doc && latest.get(name) === published) underline(file, found, fixes);
}

/** @param {OpenFile} file */
export function offerFixes({ view }) {
  const { head } = view.state.selection.main;
  const line = view.state.doc.lineAt(head);
  /** @type {Action[]} */
  const actions = [];
  forEachDiagnostic(view.state, (found, from, to) => {
    if (to < line.from || from > line.to) return;
    for (const { name, apply } of found.actions ?? [])
      actions.push({ label: name, run: () => apply(view, from, to) });
  });
  const place = view.coordsAtPos(head);
  if (actions.length && place) openMenu(place, actions);
  else toast("There is no quick fix on this line.");
}

notificationHandlers["textDocument/publishDiagnostics"] = (_, published) => {
  showFound(published);
  return true;
};
const sendChanges = EditorView.updateListener.of(({ docChanged }) => {
  if (!docChanged) return;
  clearTimeout(timer);
  timer = setTimeout(() => client.serverCapabilities && client.sync(), SYNC_MS);
});
addFeature((name) => (isChecked(name) ? [lintGutter(), sendChanges] : []));

// The commands that work on the text, with their keys, their menu and the list of all keys.

import { IS_MAC, made, part } from "../preview/dom.js";
import { attempt, openDialog, openMenu } from "./dialogs.js";
import { isChecked } from "./language/client.js";
import { offerFixes } from "./language/diagnostics.js";
import { findUses, goToDefinition, rename } from "./language/names.js";
import { activateHover, EditorView, keymap, nextDiagnostic, openSearchPanel } from "./libraries/bundle.js";
import { saveAll } from "./text/documents.js";
import { addFeature } from "./text/setup.js";
import { shown } from "./text/writing.js";

/** @import { OpenFile } from "./text/documents.js" */

/** @type {{ label: string, key: string, run: (file: OpenFile) => unknown }[]} */
const COMMANDS = [
  { label: "Go to what this refers to", key: "F12", run: goToDefinition },
  { label: "Find what refers to this", key: "Shift-F12", run: findUses },
  { label: "Rename everywhere", key: "F2", run: rename },
  {
    label: "Explain this, or show its odds",
    key: "F1",
    run: ({ view }) => activateHover(view, view.state.selection.main.head, 1),
  },
  { label: "Next problem", key: "F8", run: ({ view }) => nextDiagnostic(view) },
  { label: "Quick fix", key: "Mod-.", run: offerFixes },
];
const OTHER_KEYS = [
  ["Save now", "Mod-S"],
  ["Undo", "Mod-Z"],
  ["Find and replace in this file", "Mod-F"],
  ["Find and replace in the project", "Mod-Shift-F"],
  ["Go to page and line", "F4"],
  ["Suggest what to type", "Ctrl-Space"],
  ["Insert", "Mod-Enter"],
  ["Bold, italic", "Mod-B, Mod-I"],
  ["Next cell of a table, or next blank", "Tab"],
  ["Leave the text", "Esc, then Tab"],
];

/** @param {string} key */
const spelled = (key) => key.replaceAll("Mod", IS_MAC ? "⌘" : "Ctrl").replaceAll("-", "+");
/** @param {(file: OpenFile) => unknown} run */
const onShown = (run) => attempt(() => shown && run(shown));

const keys = keymap.of(COMMANDS.map(({ key, run }) => ({ key, run: () => Boolean(onShown(run)) })));
const clicks = EditorView.domEventHandlers({
  click: ({ ctrlKey, metaKey }) => (IS_MAC ? metaKey : ctrlKey) && Boolean(onShown(goToDefinition)),
});
addFeature((name) => (isChecked(name) ? [keys, clicks] : []));

part("find").onclick = () => onShown(({ view }) => openSearchPanel(view));
part("more").onclick = () =>
  openMenu(
    part("more").getBoundingClientRect(),
    COMMANDS.map(({ label, key, run }) => ({
      label,
      keys: spelled(key),
      run() {
        shown?.view.focus();
        onShown(run);
      },
    })),
  );
part("show-keys").onclick = () => {
  const rows = [...OTHER_KEYS, ...COMMANDS.map(({ label, key }) => [label, key])].map(([label, key]) =>
    made("tr", {}, made("td", {}, label), made("td", {}, made("kbd", {}, spelled(key)))),
  );
  openDialog("Keys", made("table", { className: "facts" }, ...rows));
};
addEventListener("text-shown", () => {
  part("more").hidden = !isChecked(shown?.name ?? "");
});
addEventListener("keydown", (event) => {
  if (event.key.toLowerCase() !== "s" || !(event.ctrlKey || event.metaKey) || event.altKey) return;
  event.preventDefault();
  attempt(saveAll);
});
// A tab that is being closed or put to sleep does not wait for the typing to rest.
document.addEventListener("visibilitychange", () => saveAll().catch(() => {}));

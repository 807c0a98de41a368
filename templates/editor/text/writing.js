// The writing pane: which file it shows, and where the cursor is.

import { made, part } from "../../preview/dom.js";
import { remember } from "../../preview/memory.js";
import { EditorView } from "../libraries/bundle.js";
import { unfold } from "../panes.js";
import { Refusal } from "../requests.js";
import { openFile, openFiles } from "./documents.js";
import { addFeature } from "./setup.js";

const CURSOR_REST_MS = 150;

/** @type {import("./documents.js").OpenFile | null} */
export let shown = null;
// Where the cursor was, while the pane says that its file has gone.
/** @type {ReturnType<typeof cursorOf> | null} */
export let lastPlace = null;
/** @type {WeakMap<object, ReturnType<EditorView["scrollSnapshot"]>>} */
const scrolls = new WeakMap();
let cursorTimer = 0;
let isCursorUntold = false;
let lastAsked = "";

/** @type {(title: string, content: Node, file: typeof shown) => void} */
function put(title, content, file) {
  if (shown?.view.dom.isConnected) scrolls.set(shown, shown.view.scrollSnapshot());
  // Firefox tells nothing to an element that is removed with the focus, and its cursor is then lost.
  shown?.view.contentDOM.blur();
  shown = file;
  lastPlace = null;
  part("sheet").replaceChildren(content);
  Object.assign(part("file-name"), { textContent: title, title });
  part("text-tools").hidden = !file;
  dispatchEvent(new Event("text-shown"));
}

// For a picture or a form.
/** @type {(title: string, content: Node) => void} */
export function showInstead(title, content) {
  lastAsked = "";
  put(title, content, null);
}

/** @param {string} words */
export const showNothing = (words) => showInstead("", made("p", { className: "nothing" }, words));

/** @type {(name: string, place?: TextPlace, options?: { takesFocus?: boolean }) => Promise<void>} */
export async function show(name, place, { takesFocus = true } = {}) {
  lastAsked = name;
  const file = await openFile(name);
  if (!file.stamp && file.isSaved) {
    file.close();
    throw new Refusal(`There is no file called ${name}.`);
  }
  if (lastAsked !== name) return;
  const { view } = file;
  if (file !== shown) {
    put(name, view.dom, file);
    view.dispatch({ effects: scrolls.get(file) });
  }
  if (place) {
    const { from, to } = view.state.doc.line(Math.max(1, Math.min(place.line, view.state.doc.lines)));
    const anchor = Math.min(to, from + (place.offset ?? 0));
    const head = Math.min(view.state.doc.length, anchor + (place.length ?? 0));
    view.dispatch({
      selection: { anchor, head },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
  }
  if (takesFocus) {
    unfold();
    view.focus();
  }
  remember("writing", cursorOf(file));
}

/** @param {NonNullable<typeof shown>} file */
function cursorOf({ name, view: { state } }) {
  const { head } = state.selection.main;
  const line = state.doc.lineAt(head);
  return { file: name, line: line.number, offset: head - line.from };
}

// The pages know only what is saved, so until then it waits.
export function tellCursor() {
  clearTimeout(cursorTimer);
  cursorTimer = setTimeout(() => {
    if (shown) remember("writing", cursorOf(shown));
    isCursorUntold = Boolean(shown && !shown.isSaved);
    if (shown?.isSaved) dispatchEvent(new CustomEvent("cursor-moved", { detail: cursorOf(shown) }));
  }, CURSOR_REST_MS);
}

addFeature(() =>
  EditorView.updateListener.of(({ transactions }) => {
    if (transactions.some((one) => one.isUserEvent("select") || one.isUserEvent("input"))) tellCursor();
  }),
);
addEventListener("saving-changed", () => {
  if (isCursorUntold && shown?.isSaved) tellCursor();
  if (!shown || openFiles().includes(shown)) return;
  const place = cursorOf(shown);
  showNothing(`${shown.name} has been moved or deleted.`);
  lastPlace = place;
});

// Names the file and line of a block, and has the server open them in the editor.

import { part } from "./dom.js";
import { openEditor } from "./server.js";

const label = part("source");
const button = part("edit");
/** @type {SourceLine | null} */
let picked = null;

/** @param {string} words */
function say(words, isProblem = false) {
  label.textContent = words;
  label.classList.toggle("problem", isProblem);
}

// With no block, it goes back to the one that was last picked.
/** @param {SourceLine | null} block */
export function pointAt(block) {
  const named = block ?? picked;
  if (label.classList.contains("problem") && (!block || block === picked)) return;
  say(named ? `${named.file}:${named.line}` : "");
}

// For a click that the site reports. Its scripts could make that up, so opening takes a click on this page.
/** @param {SourceLine | null} block */
export function offerToEdit(block) {
  picked = block;
  say(block ? `${block.file}:${block.line}` : "");
  button.hidden = !block;
}

/** @param {SourceLine} block */
export async function edit(block) {
  picked = block;
  const { file, line } = block;
  say(`${file}:${line}`);
  if (!dispatchEvent(new CustomEvent("source-picked", { detail: block, cancelable: true }))) return;
  const { problem } = await openEditor(block).catch(() => ({ problem: "the preview has stopped" }));
  if (problem) say(`${file}:${line}: ${problem}`, true);
}

button.onclick = () => picked && edit(picked);

// Names the file and line of a block, and has them opened in the editor, or in the author's own.

import { part } from "./dom.js";
import { openEditor } from "./server.js";

const NO_SETTINGS = "This comes from the settings, and there are none yet";
const label = part("source");
const button = part("edit");
/** @type {SourceLine | null} */
let picked = null;
// What it says while the pointer is on no block.
let standing = "";

export const hasEditor = () => !document.body.classList.contains("folded");
/** @param {SourceLine} block */
const nameOf = ({ file, line }) => (file ? `${file}:${line}` : NO_SETTINGS);

/** @param {string} words */
function say(words, isProblem = false) {
  if (label.textContent !== words) label.textContent = words;
  label.classList.toggle("problem", isProblem);
}

/** @param {string} words */
export function note(words) {
  standing = words;
  button.hidden = true;
  say(words);
}

/** @param {SourceLine | null} block */
export function pointAt(block) {
  const isElsewhere = block && (!picked || nameOf(block) !== nameOf(picked));
  if (isElsewhere || !label.classList.contains("problem")) say(block ? nameOf(block) : standing);
}

/** @param {Picked} detail */
const isAnswered = (detail) => !dispatchEvent(new CustomEvent("source-picked", { detail, cancelable: true }));

// For a click that the site reports. Its scripts could make that up, so it only moves the cursor.
// To take the keyboard or to start a program needs a click on this page.
/** @param {TextPoint} block */
export function offerToEdit(block) {
  picked = block;
  note(nameOf(block));
  if (block.file && hasEditor()) isAnswered({ ...block, takesFocus: false, isInSight: true });
  else button.hidden = !block.file;
}

/** @param {Picked} block */
export async function edit(block) {
  picked = block;
  standing = nameOf(block);
  say(standing);
  if (!block.file || isAnswered(block)) return;
  const { problem } = await openEditor(block).catch(() => ({ problem: "dicepress has stopped" }));
  if (problem) say(`${nameOf(block)}: ${problem}`, true);
}

button.onclick = () => picked && edit(picked);

// Two versions of a file, side by side.

import { made } from "../../preview/dom.js";
import { EditorState, MergeView } from "../libraries/bundle.js";
import { toRead } from "./setup.js";

/** @typedef {{ label: string, text: string }} Side */

// If it is editable, the right side can be typed in, and can take passages from the left.
/** @type {(name: string, left: Side, right: Side, options?: { isEditable?: boolean }) => { element: HTMLElement, text: () => string }} */
export function comparison(name, left, right, { isEditable = false } = {}) {
  const view = new MergeView({
    a: { doc: left.text, extensions: [toRead(name), EditorState.readOnly.of(true)] },
    b: { doc: right.text, extensions: [toRead(name), EditorState.readOnly.of(!isEditable)] },
    collapseUnchanged: { margin: 3 },
    revertControls: isEditable ? "a-to-b" : undefined,
    renderRevertControl: () =>
      made("button", { type: "button", className: "plain", title: "Take this passage from the left" }, "→"),
  });
  const sides = made(
    "div",
    { className: "sides" },
    made("span", {}, left.label),
    made("span", {}, right.label),
  );
  return {
    element: made("div", { className: "comparison" }, sides, view.dom),
    text: () => view.b.state.doc.toString(),
  };
}

// Two versions of a file, side by side.

import { made } from "../../preview/dom.js";
import { EditorState, EditorView, MergeView } from "../libraries/bundle.js";
import { toRead } from "./setup.js";

/** @typedef {{ label: string, text: string }} Side */

// With `onEdit`, the right side can be typed in, and can take passages from the left.
/** @type {(name: string, left: Side, right: Side, onEdit?: (text: string) => void) => { element: HTMLElement }} */
export function comparison(name, left, right, onEdit) {
  const listener = EditorView.updateListener.of(
    ({ docChanged, state }) => docChanged && onEdit?.(state.doc.toString()),
  );
  const view = new MergeView({
    a: { doc: left.text, extensions: [toRead(name), EditorState.readOnly.of(true)] },
    b: { doc: right.text, extensions: [toRead(name), EditorState.readOnly.of(!onEdit), listener] },
    collapseUnchanged: { margin: 3 },
    revertControls: onEdit ? "a-to-b" : undefined,
    renderRevertControl: () =>
      made("button", { type: "button", className: "plain", title: "Take this passage from the left" }, "→"),
  });
  const sides = made(
    "div",
    { className: "sides" },
    made("span", {}, left.label),
    made("span", {}, right.label),
  );
  return { element: made("div", { className: "comparison" }, sides, view.dom) };
}

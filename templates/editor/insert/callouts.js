// Puts what is selected in a callout.

import { quoteDepth, tableAt, wordsOf } from "./pipes.js";
import { BOX_EDGE, edgeOf, gapBeside, marginAt, nodesAt } from "./places.js";

/** @import { EditorState, Line } from "@codemirror/state" */

const SECRET_HEADING = /^[ >]*#+ .*(?:\b(?:referee|gm|dm)\b|[([].*(?:secret|spoiler))/im;
// What these mark runs on to the paragraph's end.
const RUNNING_MARK = /^(?:!!!|\?\?\?)|\[!|\b(?:gm|dm|referee)\b[\w ]*:/im;

// Whether a paragraph can be cut in two here, with both halves still paragraphs and no mark or link broken.
/** @type {(state: EditorState, at: number) => boolean} */
function canCut(state, at) {
  const line = state.doc.lineAt(at);
  const [inner, outer] = nodesAt(state, at, 0);
  if (inner.name !== "Paragraph" || outer.name !== "Document" || tableAt(state.doc, line.number))
    return false;
  const words = state.sliceDoc(inner.from, inner.to);
  const wouldOpenBlock = /^\s*(?:[-+*#>:]\s|\d+[.)])/.test(state.sliceDoc(at, line.to));
  return !wouldOpenBlock && !RUNNING_MARK.test(words) && !BOX_EDGE.test(words);
}

// What is indented belongs to the list item or the box above it, even after a blank line.
/** @type {(state: EditorState, line: Line, step: 1 | -1, margin: string) => Line} */
function outerEdgeOf(state, line, step, margin) {
  const edge = edgeOf(state, line, step, margin);
  const rest = step > 0 ? state.sliceDoc(edge.to) : state.sliceDoc(0, edge.from);
  const beyond = step > 0 ? state.doc.length - rest.trimStart().length : rest.trimEnd().length;
  const next = state.doc.lineAt(beyond);
  const belongs = !margin && rest.trim() && /^(?: {2}|\t)/.test((step > 0 ? next : edge).text);
  return belongs ? outerEdgeOf(state, next, step, margin) : edge;
}

// The quote marks of the callout that holds both lines, and will hold the new one.
/** @type {(state: EditorState, top: Line, bottom: Line) => string} */
function sharedMargin(state, top, bottom) {
  const lines = state.sliceDoc(top.from, bottom.to).split("\n");
  // A callout's first line cannot go into another without the rest of it.
  const depths = lines.map((line) => quoteDepth(line) - Number(wordsOf(line).startsWith("[!")));
  const depth = Math.max(0, Math.min(...depths));
  return marginAt(state, top).match(new RegExp(`^(?:[^>]*> ?){${depth}}`))?.[0] ?? "";
}

// Of anything but a paragraph it takes the whole. Null if no text is selected.
/** @type {(state: EditorState, head: string) => import("./places.js").Change | null} */
export function calloutRound(state, head) {
  const { doc } = state;
  const matter = nodesAt(state, 0, 1).find(({ name }) => name === "Frontmatter")?.to ?? 0;
  const chosen = state.selection.main;
  const text = state.sliceDoc(Math.max(chosen.from, matter), Math.max(chosen.to, matter));
  const words = text.replace(/^[\s>]*/, "");
  if (!words) return null;
  const start = chosen.to - words.length;
  const end = start + words.replace(/(?:\n[ >]*|\s)+$/, "").length;
  const [top, bottom] = [doc.lineAt(start), doc.lineAt(end)];
  const margin = sharedMargin(state, top, bottom);
  let first = outerEdgeOf(state, top, -1, margin);
  const isHead = wordsOf(first.text).startsWith("[!") && quoteDepth(first.text) === quoteDepth(margin);
  if (isHead && first.number < top.number) first = doc.line(first.number + 1);
  const last = outerEdgeOf(state, bottom, 1, margin);
  const [cutsStart, cutsEnd] = [canCut(state, start), canCut(state, end)];
  const inside = state.sliceDoc(cutsStart ? start : first.from, cutsEnd ? end : last.to);
  if (!inside.replace(/<!--.*?-->/gs, "").trim()) return null;
  if (BOX_EDGE.test(inside) || SECRET_HEADING.test(inside))
    throw new Error(
      "The selection holds the start or the end of another box or secret. Select only text within it.",
    );
  const lines = [
    ...(cutsStart ? ["", ""] : gapBeside(state, first.number - 1, margin)),
    margin + head,
    ...inside.split("\n").map((line) => {
      const own = line.replace(new RegExp(`^(?: *> ?){0,${quoteDepth(margin)}}`), "");
      return own ? `${margin}> ${own}` : `${margin}>`;
    }),
    ...(cutsEnd ? ["", ""] : gapBeside(state, last.number + 1, margin)),
  ];
  const before = cutsStart ? state.sliceDoc(first.from, start).trimEnd().length : 0;
  const after = cutsEnd ? state.sliceDoc(end, last.to).trimStart().length : 0;
  return { from: first.from + before, to: last.to - after, insert: lines.join("\n") };
}

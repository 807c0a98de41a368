// Where a block may go in a Markdown text: never inside a table, a fence, a comment or the front matter.

import { ensureSyntaxTree, syntaxTree } from "../libraries/bundle.js";
import { headingLevel, quoteDepth, wordsOf } from "./pipes.js";

/** @import { EditorState, Line } from "@codemirror/state" */
/** @typedef {{ from: number, to: number, insert: string }} Change */

const PARSING_MS = 1000;
const VERBATIM = ["FencedCode", "CodeBlock", "CommentBlock", "Frontmatter"];
// The line that opens or closes one of other tools' boxes, which may be a secret.
export const BOX_EDGE = /^[ >]*(?::::|\/\/\/|\{\{[^}]*$|\}\} *$|<\/?(?:div|section|details|aside)\b[^<]*$)/im;

// The syntax nodes that hold a place, from the innermost out.
/** @type {(state: EditorState, at: number, side: -1 | 0 | 1) => import("@lezer/common").SyntaxNode[]} */
export function nodesAt(state, at, side) {
  const tree = ensureSyntaxTree(state, state.doc.length, PARSING_MS) ?? syntaxTree(state);
  const nodes = [tree.resolveInner(at, side)];
  for (let node = nodes[0].parent; node; node = node.parent) nodes.push(node);
  return nodes;
}

// The fence, comment or front matter that a line is part of.
/** @type {(state: EditorState, line: Line) => import("@lezer/common").SyntaxNode | undefined} */
export function verbatimAt(state, { to, length }) {
  const side = length ? -1 : to < state.doc.length ? 1 : -1;
  return nodesAt(state, to, side).find(
    ({ name, to: end }) => VERBATIM.includes(name) && !(name === "Frontmatter" && !length && end === to),
  );
}

// The quote marks that keep a new block in the callout of this line, since that may be a secret.
/** @type {(state: EditorState, line: Line) => string} */
export function marginAt(state, line) {
  const marks = line.text.match(/^(?:\s*(?:[-+*] |\d+[.)] )?\s*>)+/)?.[0];
  const quotes = nodesAt(state, line.to, -1).filter(({ name }) => name === "Blockquote").length;
  if (marks && quotes) return `${marks.replace(/[^>\t]/g, " ")} `;
  if (line.length && quotes) return "> ".repeat(quotes);
  // MkDocs marks its boxes by an indent.
  let above = line;
  while (above.number > 1 && /^(\s|$)/.test(above.text)) above = state.doc.line(above.number - 1);
  const indent = state.sliceDoc(line === above ? line.to : line.from).match(/^\n*([ \t]+)\S/)?.[1];
  return (/^(!!!|\?\?\?)/.test(above.text) && indent) || "";
}

/**
 * The last line of the block that holds a line, or with a `step` of -1 the first. Blocks with no blank line between
 * them count as one, since a comment belongs to what follows it, and a list to the words that lead in to it.
 * @type {(state: EditorState, line: Line, step: 1 | -1, margin: string) => Line}
 */
export function edgeOf(state, line, step, margin) {
  const { doc } = state;
  /** @param {Line} one */
  const isGap = (one) =>
    !wordsOf(one.text) && quoteDepth(one.text) <= quoteDepth(margin) && !verbatimAt(state, one);
  /** @type {(upper: Line, lower: Line) => boolean} */
  function arePartedAt(upper, lower) {
    const [above, below] = [upper, lower].map((one) => verbatimAt(state, one));
    if (above && above.from === below?.from) return false;
    if (above?.name === "Frontmatter" || isGap(upper) || isGap(lower)) return true;
    if (BOX_EDGE.test(upper.text) || BOX_EDGE.test(lower.text)) return true;
    const opensSection = headingLevel(lower.text) || /^<!-- *key\b/.test(lower.text);
    return above?.name !== "CommentBlock" && Boolean(opensSection || headingLevel(upper.text));
  }
  let edge = line;
  while (edge.number !== (step > 0 ? doc.lines : 1)) {
    const next = doc.line(edge.number + step);
    if (step > 0 ? arePartedAt(edge, next) : arePartedAt(next, edge)) break;
    edge = next;
  }
  return edge;
}

/** @type {(text: string, margin: string) => string} */
const within = (text, margin) => text.replace(/^.*$/gm, (line) => (line ? margin + line : margin.trimEnd()));

// What parts a block from the line with this number.
/** @type {(state: EditorState, number: number, margin: string) => string[]} */
export function gapBeside({ doc }, number, margin) {
  const text = number >= 1 && number <= doc.lines ? doc.line(number).text : "";
  return wordsOf(text) || quoteDepth(text) > quoteDepth(margin) ? [margin.trimEnd()] : [];
}

// Puts a block on the blank line at `at`, or else after the block that is there.
/** @type {(state: EditorState, at: number, block: string, margin?: string) => Change} */
export function blockAt(state, at, block, margin = marginAt(state, state.doc.lineAt(at))) {
  // A file opens with the cursor at its top, and its first heading is its title only while nothing is above it.
  const title = state.doc.toString().match(/^(?:---\n(?:(?!---\n).*\n)*---\n)?(?:\s*<!--.*-->)*\s*# /)?.[0];
  const line = edgeOf(state, state.doc.lineAt(Math.max(at, title?.length ?? 0)), 1, margin);
  const code = verbatimAt(state, line);
  if (code?.name === "FencedCode" && code.getChildren("CodeMark").length < 2) {
    // A fence that is never closed has no "after".
    const { from, number } = state.doc.lineAt(code.from);
    const lines = [...gapBeside(state, number - 1, margin), within(block, margin), margin.trimEnd(), ""];
    return { from, to: from, insert: lines.join("\n") };
  }
  const isFree = !gapBeside(state, line.number, margin).length;
  const before = isFree ? gapBeside(state, line.number - 1, margin) : ["", margin.trimEnd()];
  // What is typed on the last line must not join the block.
  const after = line.number === state.doc.lines ? ["", ""] : gapBeside(state, line.number + 1, margin);
  const insert = [...before, within(block, margin), ...after].join("\n");
  return { from: isFree ? line.from : line.to, to: line.to, insert };
}

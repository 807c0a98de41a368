// What every text in the editor has: its colours, keys, search and spelling check.

import {
  acceptCompletion,
  css,
  Decoration,
  defaultKeymap,
  dropCursor,
  EditorState,
  EditorView,
  HighlightStyle,
  highlightActiveLineGutter,
  highlightSpecialChars,
  history,
  historyKeymap,
  indentWithTab,
  keymap,
  lineNumbers,
  MatchDecorator,
  markdown,
  markdownLanguage,
  search,
  searchKeymap,
  syntaxHighlighting,
  tags,
  ViewPlugin,
  yaml,
  yamlFrontmatter,
} from "../libraries/bundle.js";

/** @typedef {import("@codemirror/state").Extension} Extension */

/** @param {string} name */
export const isMarkdown = (name) => /\.(md|markdown)$/i.test(name);
/** @param {string} name */
export const isYaml = (name) => /\.ya?ml$/i.test(name);

const COLOURS = HighlightStyle.define([
  { tag: tags.heading, class: "as-heading" },
  { tag: tags.strong, class: "as-strong" },
  { tag: tags.emphasis, class: "as-emphasis" },
  { tag: tags.strikethrough, class: "as-struck" },
  { tag: [tags.link, tags.url], class: "as-link" },
  { tag: tags.monospace, class: "as-code" },
  { tag: tags.propertyName, class: "as-name" },
  { tag: tags.comment, class: "as-comment" },
  { tag: [tags.processingInstruction, tags.punctuation, tags.meta], class: "as-mark" },
]);

const SEARCH_WORDS = EditorState.phrases.of({
  next: "Next",
  previous: "Previous",
  replace: "Replace",
  "replace all": "Replace all",
  "match case": "Match case",
  regexp: "Regular expression",
  "by word": "Whole words",
});

// Markdown itself knows nothing of [[references]], and a name is no spelling mistake.
const referenceFinder = new MatchDecorator({
  regexp: /!?\[\[[^\]\n]+\]\]/g,
  decoration: Decoration.mark({ class: "as-link", attributes: { spellcheck: "false" } }),
});
const references = ViewPlugin.define(
  (view) => ({
    marks: referenceFinder.createDeco(view),
    update(update) {
      this.marks = referenceFinder.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

/** @type {(name: string) => Extension} */
function languageOf(name) {
  if (isYaml(name)) return [yaml(), references];
  if (/\.css$/i.test(name)) return css();
  if (!isMarkdown(name)) return [];
  return [
    yamlFrontmatter({ content: markdown({ base: markdownLanguage, completeHTMLTags: false }) }),
    references,
  ];
}

// Enough to read a file by, as in a comparison.
/** @type {(name: string) => Extension} */
export const toRead = (name) => [
  languageOf(name),
  syntaxHighlighting(COLOURS),
  lineNumbers(),
  highlightSpecialChars(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": name }),
];

/** @type {((name: string) => Extension)[]} */
const features = [];

// Each part of the editor adds its own, before any file is opened.
/** @param {(name: string) => Extension} extensionFor */
export const addFeature = (extensionFor) => void features.push(extensionFor);

/** @type {(name: string) => Extension} */
export const toWrite = (name) => [
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  toRead(name),
  features.map((extensionFor) => extensionFor(name)),
  history(),
  dropCursor(),
  highlightActiveLineGutter(),
  search({ top: true, literal: true }),
  SEARCH_WORDS,
  EditorView.contentAttributes.of({ spellcheck: String(!/\.(css|html|js|json)$/i.test(name)) }),
  keymap.of([...defaultKeymap, ...searchKeymap, ...historyKeymap, indentWithTab]),
];

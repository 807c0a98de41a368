// What the editor takes from other people's libraries. `make bundle` joins it into one file.

export { acceptCompletion, CompletionContext } from "@codemirror/autocomplete";
export { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
export { css } from "@codemirror/lang-css";
export { markdown, markdownLanguage } from "@codemirror/lang-markdown";
export { yaml, yamlFrontmatter, yamlLanguage } from "@codemirror/lang-yaml";
export {
  ensureSyntaxTree,
  HighlightStyle,
  indentService,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
export { forEachDiagnostic, lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
export {
  hoverTooltips,
  LSPClient,
  LSPPlugin,
  serverCompletion,
  serverCompletionSource,
} from "@codemirror/lsp-client";
export { diff, MergeView } from "@codemirror/merge";
export { openSearchPanel, SearchQuery, search, searchKeymap } from "@codemirror/search";
export {
  EditorState,
  Prec,
  StateEffect,
  StateField,
  Text,
} from "@codemirror/state";
export {
  activateHover,
  Decoration,
  dropCursor,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from "@codemirror/view";
export { tags } from "@lezer/highlight";
export { createElement as drawIcon } from "lucide";
export * as icons from "./icons.js";

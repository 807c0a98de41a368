// The tools that write Markdown for the writer: their buttons and their keys.

import { IS_MAC, made, part } from "../../preview/dom.js";
import { icon, iconButton, openMenu } from "../dialogs.js";
import { markdownLines, yamlIndent } from "../language/new-lines.js";
import { keymap } from "../libraries/bundle.js";
import { addFeature, isMarkdown } from "../text/setup.js";
import { shown } from "../text/writing.js";
import { blanks, moveBlank } from "./blanks.js";
import { setHeading, toggleEmphasis } from "./emphasis.js";
import { menuFor } from "./menu.js";
import { pasting } from "./pasting.js";
import { dropPlaces } from "./pictures.js";
import { moveCell } from "./tables.js";

/** @import { EditorView } from "@codemirror/view" */

const MOD = IS_MAC ? "⌘" : "Ctrl";
const HEADINGS = { Title: 1, Heading: 2, Subheading: 3, "Ordinary text": 0 };
const LEAVING_MS = 2000;

const opener = made(
  "button",
  { id: "insert", ariaHasPopup: "menu", title: `Insert a table, a monster, a picture… (${MOD}+Enter)` },
  icon("Plus"),
  "Insert",
);
const menu = menuFor(opener, ({ run }) => {
  shown?.view.focus();
  return shown && run(shown);
});
opener.popoverTargetElement = menu;
const heading = iconButton("Heading", "Heading", () =>
  openMenu(
    heading.getBoundingClientRect(),
    Object.entries(HEADINGS).map(([label, level]) => ({
      label,
      run: () => shown && setHeading(shown.view, level),
    })),
  ),
);
heading.ariaHasPopup = "menu";
part("insert-tools").append(
  opener,
  menu,
  iconButton("Bold", `Bold (${MOD}+B)`, () => shown && toggleEmphasis(shown.view, "**")),
  iconButton("Italic", `Italic (${MOD}+I)`, () => shown && toggleEmphasis(shown.view, "*")),
  heading,
);
addEventListener("text-shown", () => {
  part("insert-tools").hidden = !isMarkdown(shown?.name ?? "");
});

/** @param {(view: EditorView, step: 1 | -1) => boolean} move */
const tab = (move) =>
  keymap.of([{ key: "Tab", run: (view) => move(view, 1), shift: (view) => move(view, -1) }]);

const inMarkdown = keymap.of([
  { key: "Mod-b", run: (view) => toggleEmphasis(view, "**") },
  { key: "Mod-i", run: (view) => toggleEmphasis(view, "*") },
  { key: "Mod-Enter", run: () => menu.togglePopover(true) },
]);
// CodeMirror lets the next Tab leave only if Escape had nothing else to do, and Tab leaves a cell selected.
const leaving = keymap.of([{ key: "Escape", run: (view) => Boolean(view.setTabFocusMode(LEAVING_MS)) }]);

addFeature((name) => [
  [blanks, dropPlaces, pasting(name), leaving, tab(moveBlank), yamlIndent],
  isMarkdown(name) ? [tab(moveCell), inMarkdown, markdownLines] : [],
]);

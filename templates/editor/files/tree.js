// The tree of files: its rows, its folds, and moving about in it by keyboard.

import { made } from "../../preview/dom.js";
import { recall, remember } from "../../preview/memory.js";
import { attempt, icon } from "../dialogs.js";
import { files, isWithin, kindOf, ownNameOf, parentOf } from "./listing.js";
import { iconOf, shownName, view } from "./viewing.js";

export const tree = made("div", { id: "tree", role: "tree", ariaLabel: "Files" });
const openFolders = new Set(recall("openFolders"));
// The row that Tab reaches, and that the toolbar acts on.
export let current = "";
let drawn = "";
let known = new Set();

const rows = () => /** @type {HTMLElement[]} */ ([...tree.children]);
/** @param {string} name */
export const rowOf = (name) => rows().find((row) => row.dataset.name === name);
/** @param {Event} event */
export const nameAt = ({ target }) =>
  /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest(".row"))?.dataset.name ?? "";

/** @type {(name: string) => string[]} */
const foldersAbove = (name) => (parentOf(name) ? [parentOf(name), ...foldersAbove(parentOf(name))] : []);

/** @type {(file: ListedFile, siblings: ListedFile[]) => HTMLElement} */
function madeRow(file, siblings) {
  const [isFolder, isOpen] = [file.kind === "folder", openFolders.has(file.name)];
  const depth = foldersAbove(file.name).length;
  const row = made(
    "div",
    {
      className: "row",
      role: "treeitem",
      draggable: true,
      ariaLevel: String(depth + 1),
      ariaPosInSet: String(siblings.indexOf(file) + 1),
      ariaSetSize: String(siblings.length),
      ariaExpanded: isFolder ? String(isOpen) : null,
    },
    icon(isFolder ? (isOpen ? "FolderOpen" : "Folder") : iconOf(file.name)),
    made("span", { className: "name", title: file.name }, ownNameOf(file.name)),
    made(
      "span",
      { className: "row-menu", ariaHidden: "true", title: "Rename, move or delete" },
      icon("Ellipsis"),
    ),
  );
  row.dataset.name = file.name;
  row.style.setProperty("--depth", String(depth));
  return row;
}

// Rows are replaced only when they must be, since that would end a drag.
function draw() {
  const visible = files.filter(({ name }) => foldersAbove(name).every((folder) => openFolders.has(folder)));
  const hadFocus = tree.contains(document.activeElement);
  const place = rows().findIndex((row) => row.dataset.name === current);
  const wanted = JSON.stringify([visible, [...openFolders]]);
  if (wanted !== drawn) {
    drawn = wanted;
    /** @type {Map<string, ListedFile[]>} */
    const families = new Map(visible.map(({ name }) => [parentOf(name), []]));
    for (const file of visible) families.get(parentOf(file.name))?.push(file);
    tree.replaceChildren(...visible.map((file) => madeRow(file, families.get(parentOf(file.name)) ?? [])));
    tree.role = visible.length ? "tree" : "group";
  }
  if (!rowOf(current)) current = visible[Math.max(0, Math.min(place, visible.length - 1))]?.name ?? "";
  for (const row of rows()) {
    row.tabIndex = row.dataset.name === current ? 0 : -1;
    row.ariaSelected = String(row.dataset.name === shownName());
  }
  if (hadFocus) rowOf(current)?.focus({ preventScroll: true });
}

/** @param {string} name */
export function goTo(name) {
  if (kindOf(name)) {
    current = name;
    for (const folder of foldersAbove(name)) openFolders.add(folder);
  }
  draw();
  rowOf(name)?.scrollIntoView({ block: "nearest" });
}

/** @type {(name: string, isOpen: boolean) => void} */
function unfold(name, isOpen) {
  openFolders[isOpen ? "add" : "delete"](name);
  remember("openFolders", [...openFolders].filter(kindOf));
  goTo(name);
}

/** @type {(name: string, takesFocus: boolean) => unknown} */
const activate = (name, takesFocus) =>
  kindOf(name) === "folder" ? unfold(name, !openFolders.has(name)) : attempt(() => view(name, takesFocus));

/** @param {string} key */
function answerTo(key) {
  const names = rows().map((row) => row.dataset.name ?? "");
  const index = names.indexOf(current);
  const [isFolder, isOpen] = [kindOf(current) === "folder", openFolders.has(current)];
  /** @param {string | undefined} name */
  const going = (name) => () => name && goTo(name);
  /** @type {Record<string, () => unknown>} */
  const answers = {
    ArrowDown: going(names[index + 1]),
    ArrowUp: going(names[index - 1]),
    Home: going(names[0]),
    End: going(names.at(-1)),
    ArrowLeft: isOpen ? () => unfold(current, false) : going(parentOf(current)),
    ArrowRight:
      isFolder && !isOpen
        ? () => unfold(current, true)
        : going(names.slice(index + 1).find((name) => isWithin(name, current))),
    Enter: () => activate(current, true),
    " ": () => activate(current, false),
  };
  if (key in answers || key.length > 1) return answers[key];
  const onward = [...names.slice(index + 1), ...names.slice(0, index)];
  return going(onward.find((name) => ownNameOf(name).toLowerCase().startsWith(key.toLowerCase())));
}

tree.addEventListener("keydown", (event) => {
  const answer = !(event.ctrlKey || event.metaKey || event.altKey) && answerTo(event.key);
  if (!answer) return;
  event.preventDefault();
  // The pages have keys of their own.
  event.stopPropagation();
  answer();
});
tree.addEventListener("focusin", (event) => nameAt(event) !== current && goTo(nameAt(event)));
tree.addEventListener("click", (event) => {
  const isForMenu = /** @type {Element} */ (event.target).closest(".row-menu");
  if (nameAt(event) && !isForMenu) activate(nameAt(event), true);
});
addEventListener("text-shown", () => goTo(shownName()));
addEventListener("files-listed", ({ detail }) => {
  // A file can be shown before it is listed.
  const isNew = !known.has(shownName());
  known = new Set(files.map(({ name }) => name));
  goTo(detail || (isNew ? shownName() : ""));
});

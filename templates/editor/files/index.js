// The Files tab: its toolbar, and what can be done with each row of the tree.

import "./dragging.js";
import "./history.js";
import "./search.js";
import { made, part } from "../../preview/dom.js";
import { attempt, iconButton, openMenu } from "../dialogs.js";
import { isMarkdown } from "../text/setup.js";
import { remove, showDeleted } from "./deleting.js";
import { isLone, kindOf, listAgain, ownNameOf, parentOf, showNotices } from "./listing.js";
import { chooseFiles, newFolder, newPage } from "./making.js";
import { askNewName, askWhereTo } from "./moving.js";
import { current, goTo, nameAt, rowOf, tree } from "./tree.js";

// A dialog gives the focus back to the row that had it, which by then has been replaced.
/** @param {() => Promise<unknown>} run */
const inTree = (run) => () =>
  run().finally(() => document.activeElement === document.body && rowOf(current)?.focus());

/** @type {(name: string) => Action[]} */
function actionsOn(name) {
  /** @type {Action[]} */
  const inFolder = [
    { label: "New page here", icon: "FilePlus", run: () => newPage(name) },
    { label: "New folder here", icon: "FolderPlus", run: inTree(() => newFolder(name)) },
    { label: "Add files here", icon: "Upload", run: () => chooseFiles(name) },
  ];
  /** @type {Action[]} */
  const own = [
    { label: "Rename", icon: "Pencil", keys: "F2", run: inTree(() => askNewName(name)) },
    { label: "Move to a folder", icon: "FolderOpen", run: inTree(() => askWhereTo(name)) },
    { label: "Delete", icon: "Trash2", keys: "Del", run: inTree(() => remove(name)) },
  ];
  return isLone || !name ? [] : [...(kindOf(name) === "folder" ? inFolder : []), ...own];
}

/** @type {(event: Event, beside?: { left: number, bottom: number }) => void} */
function offerActions(event, beside) {
  const name = nameAt(event);
  const row = rowOf(name);
  if (!row || isLone) return;
  event.preventDefault();
  goTo(name);
  openMenu(beside ?? row.getBoundingClientRect(), actionsOn(name));
}

tree.addEventListener("contextmenu", (event) => {
  const beside = event.button ? { left: event.clientX, bottom: event.clientY } : undefined;
  if (!event.buttons) return offerActions(event, beside);
  // On a Mac or Linux the button is still down, and letting go would close the menu.
  event.preventDefault();
  addEventListener("pointerup", () => setTimeout(() => offerActions(event, beside)), { once: true });
});
tree.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest(".row-menu");
  if (button) offerActions(event, button.getBoundingClientRect());
});
tree.addEventListener("keydown", (event) => {
  if (event.key === "F10" && event.shiftKey) return offerActions(event);
  const key = event.key === "Delete" || (event.key === "Backspace" && event.metaKey) ? "Del" : event.key;
  const action = actionsOn(current).find(({ keys }) => keys === key);
  // A key that is held down would delete one file after another.
  if (!action || event.repeat) return;
  event.preventDefault();
  attempt(action.run);
});

const besidePage = () => (isMarkdown(current) ? parentOf(current) : "");
const more = iconButton("Ellipsis", "More about files", () => {
  const onCurrent = actionsOn(current).slice(-3);
  openMenu(more.getBoundingClientRect(), [
    ...onCurrent.map((action) => ({
      ...action,
      label: action.label.replace(/^\w+/, (verb) => `${verb} ${ownNameOf(current)}`),
    })),
    { label: "Deleted files", icon: "History", run: showDeleted },
  ]);
});
more.ariaHasPopup = "menu";
const page = iconButton("FilePlus", "New page", () => newPage(besidePage()));
page.append("New page");
const toolbar = made(
  "div",
  { className: "toolbar" },
  page,
  made("span", { className: "spacer" }),
  iconButton("FolderPlus", "New folder", () => newFolder("")),
  iconButton("Upload", "Add pictures, fonts or other files from your computer", () => chooseFiles("")),
  more,
);
const lone = made("p", { className: "quiet", hidden: true }, "To add other files, open the whole folder.");
part("files").append(toolbar, tree, lone);

addEventListener("files-listed", () => {
  [toolbar.hidden, lone.hidden] = [isLone, !isLone];
});
// If the server has stopped, the status says so.
addEventListener("files-changed", () => Promise.all([listAgain(), showNotices()]).catch(() => {}));
attempt(listAgain);

// Dropping on the tree: one of its own rows, or files from the computer.

import { part } from "../../preview/dom.js";
import { attempt } from "../dialogs.js";
import { isLone, isWithin, kindOf, parentOf } from "./listing.js";
import { addFiles } from "./making.js";
import { moveInto } from "./moving.js";
import { nameAt, rowOf, tree } from "./tree.js";

const panel = part("files");
let dragged = "";

/** @param {DragEvent} event */
function folderAt(event) {
  const name = nameAt(event);
  return kindOf(name) === "folder" ? name : parentOf(name);
}

/** @param {Element} [target] */
function mark(target) {
  for (const old of panel.querySelectorAll(".drop-here")) old.classList.remove("drop-here");
  target?.classList.add("drop-here");
}

tree.ondragstart = (event) => {
  dragged = nameAt(event);
  // Firefox starts no drag that carries nothing.
  event.dataTransfer?.setData("application/x-dicepress-file", dragged);
};
tree.ondragend = () => {
  dragged = "";
  mark();
};
panel.ondragenter = panel.ondragover = (event) => {
  const folder = folderAt(event);
  const hasFiles = event.dataTransfer?.types.includes("Files");
  const isMove = dragged && folder !== parentOf(dragged) && !isWithin(folder, dragged);
  if (isLone || !(hasFiles || isMove)) return mark();
  event.preventDefault();
  mark(rowOf(folder) ?? tree);
};
panel.ondragleave = () => mark();
panel.ondrop = (event) => {
  event.preventDefault();
  const [name, folder, files] = [dragged, folderAt(event), [...(event.dataTransfer?.files ?? [])]];
  dragged = "";
  mark();
  attempt(() => (files.length ? addFiles(files, folder) : name && moveInto(name, folder)));
};

// Deleting, and bringing back what was deleted.

import { made } from "../../preview/dom.js";
import { attempt, icon, openDialog, toast } from "../dialogs.js";
import { ask } from "../requests.js";
import { followDisk, saveAll } from "../text/documents.js";
import { showNothing } from "../text/writing.js";
import { isWithin, listAgain } from "./listing.js";
import { mayExpose } from "./questions.js";
import { timeOf } from "./times.js";
import { iconOf, shownName, view } from "./viewing.js";

/** @param {string} name */
export async function remove(name) {
  await saveAll();
  const wasShown = isWithin(shownName(), name) ? shownName() : "";
  let { id, exposed } = await ask("delete", { name, may_expose: false });
  if (exposed.length) {
    if (!(await mayExpose(exposed, "Delete it anyway"))) return;
    ({ id } = await ask("delete", { name, may_expose: true }));
  }
  if (wasShown && [wasShown, ""].includes(shownName())) showNothing(`${wasShown} has been deleted.`);
  async function undo() {
    await restore(id);
    await view(wasShown, false);
  }
  toast(`Deleted ${name}.`, { action: { label: "Undo", run: undo } });
  await listAgain();
  await followDisk();
}

/** @param {string} id */
async function restore(id) {
  await listAgain((await ask("restore", { id })).name);
}

export async function showDeleted() {
  const { files, days } = await ask("deleted", {});
  const rows = files.map(({ id, name, time, isFolder }) => {
    const button = made("button", { type: "button", ariaLabel: `Bring back ${name}` }, "Bring back");
    button.onclick = () =>
      attempt(async () => {
        if (button.ariaDisabled) return;
        await restore(id);
        // It is not taken away, or the keyboard would lose its place.
        Object.assign(button, { ariaDisabled: "true", ariaLabel: null, textContent: "Brought back" });
      });
    const picture = icon(isFolder ? "Folder" : iconOf(name));
    const cells = [made("span", { className: "group" }, picture, name), timeOf(time), button];
    return made("tr", {}, ...cells.map((cell) => made("td", {}, cell)));
  });
  const rule = `What you delete here is kept for ${days} days, outside the project.`;
  const body = made(
    "div",
    {},
    made("p", { className: "quiet" }, rows.length ? rule : `There are none. ${rule}`),
    made("table", { className: "facts deleted" }, ...rows),
  );
  openDialog("Deleted files", body, { size: rows.length ? "medium" : undefined });
}

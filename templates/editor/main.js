// Starts the editor beside the pages, and passes news between them.

import "./panes.js";
import "../preview/main.js";
import "./build.js";
import "./cited-lines.js";
import "./commands.js";
import "./language/outline.js";
import "./text/words.js";
import "./files/index.js";
import "./editions/index.js";
import "./insert/index.js";
import "./settings/index.js";
import { part } from "../preview/dom.js";
import { recall } from "../preview/memory.js";
import { attempt, icon } from "./dialogs.js";
import { isFolded } from "./panes.js";
import { ask, session } from "./requests.js";
import { resumeChanges } from "./settings/changes.js";
import { followDisk } from "./text/documents.js";
import { keepRecovering } from "./text/recovery.js";
import { show, showNothing, tellCursor } from "./text/writing.js";

for (const holder of document.querySelectorAll("[data-icon]")) {
  holder.prepend(icon(/** @type {IconName} */ (holder.getAttribute("data-icon"))));
  if (!holder.textContent) holder.ariaLabel = holder.getAttribute("title");
}
part("project-name").textContent = session.folder;
Object.assign(part("home"), { href: session.home, hidden: !session.home });

let knownEdit = "";
addEventListener("state-shown", ({ detail: { token, edit } }) => {
  if (knownEdit === `${token} ${edit}`) return;
  knownEdit = `${token} ${edit}`;
  dispatchEvent(new Event("files-changed"));
});
// If the server has stopped, the status says so.
addEventListener("files-changed", () => followDisk().catch(() => {}));
addEventListener("source-picked", (event) => {
  if (isFolded()) return;
  event.preventDefault();
  attempt(() => show(event.detail.file, event.detail, event.detail));
});

attempt(async () => {
  const { files, first } = await ask("list", {});
  const last = recall("writing");
  const options = { takesFocus: !isFolded() };
  if (last && files.some(({ name }) => name === last.file)) await show(last.file, last, options);
  else if (first) await show(first, undefined, options);
  else showNothing("There is nothing here yet. Make a file in the sidebar, and write.");
  tellCursor();
})
  .then(keepRecovering)
  .then(resumeChanges);

// What the writer is asked about files.

import { made } from "../../preview/dom.js";
import { openDialog } from "../dialogs.js";
import { session } from "../requests.js";

const MOST_NAMED = 8;

/** @type {(label: string, folders: string[], chosen: string) => { field: HTMLElement, select: HTMLSelectElement }} */
export function folderField(label, folders, chosen) {
  const options = folders.map((name) => new Option(name, name));
  const select = made("select", {}, new Option(`${session.folder} (the project itself)`, ""), ...options);
  select.value = chosen;
  return { field: made("label", { className: "field" }, label, select), select };
}

// The dialog stays, with what was typed, until `run` succeeds. It gives what `run` gave, or nothing.
/** @type {<Result>(title: string, button: string, fields: Node[], run: () => Promise<Result>) => Promise<Result | undefined>} */
export async function askUntilDone(title, button, fields, run) {
  const problem = made("p", { className: "refusal", role: "alert" });
  const { dialog, chosen } = openDialog(title, made("div", {}, ...fields, problem), {
    buttons: [button, "Cancel"],
  });
  /** @type {ReturnType<typeof run> | undefined} */
  let running;
  dialog.onsubmit = (event) => {
    if (event.submitter?.textContent !== button) return;
    event.preventDefault();
    running ??= run();
    running.then(
      () => dialog.close(),
      (error) => {
        running = undefined;
        problem.textContent = error.message;
      },
    );
  };
  await chosen;
  return running;
}

// Enter and Esc both say no.
/** @type {(exposed: string[], button: string) => Promise<boolean>} */
export async function mayExpose(exposed, button) {
  const more = exposed.length - MOST_NAMED;
  const names = [...exposed.slice(0, MOST_NAMED), ...(more > 0 ? [`and ${more} more`] : [])];
  const body = made(
    "div",
    {},
    made("p", {}, "This would put into the book, or show to players, what is now left out or secret:"),
    made("ul", {}, ...names.map((name) => made("li", {}, name))),
  );
  return (await openDialog("Let players see this?", body, { buttons: ["Cancel", button] }).chosen) === button;
}

// The Editions button: marks the project as it stands, and shows what has changed since a mark.

import { made, part } from "../../preview/dom.js";
import { askFor, attempt, icon, openDialog, toast } from "../dialogs.js";
import { timeOf } from "../files/times.js";
import { ask } from "../requests.js";
import { changesMade } from "../settings/changes.js";
import { saveAll } from "../text/documents.js";
import { show, tellCursor } from "../text/writing.js";
import { errataOf } from "./errata.js";

const DELETE = "Delete";
const INTRODUCTION =
  "Mark an edition whenever you send the game out. Come back later, and this lists what has changed for its readers.";

/** @type {Described[]} */
let publications = [];
// A click on a change closes the dialog, which then opens again where it was.
const last = { name: "", only: "", scrollTop: 0 };
/** @type {Map<string, Compared>} */
let known = new Map();
let latestAsked = 0;

addEventListener("state-shown", ({ detail }) => {
  if (detail.publications.length) publications = detail.publications;
});
for (const type of ["files-changed", "text-changed"])
  addEventListener(type, () => {
    known = new Map();
  });

/** @type {(label: string, run: () => unknown, name?: IconName) => HTMLButtonElement} */
const button = (label, run, name) =>
  made("button", { type: "button", onclick: () => attempt(run) }, name ? icon(name) : "", label);

async function saveEverything() {
  await changesMade();
  await saveAll();
}

/** @type {(name: string, only: string, draft: boolean) => Promise<Compared>} */
async function compare(name, only, draft) {
  await saveEverything();
  const [key, sinceLastEdit] = [JSON.stringify([name, only]), known];
  const compared = sinceLastEdit.get(key) ?? (await ask("changes", { name, only, draft }));
  if (compared.errata) sinceLastEdit.set(key, compared);
  return compared;
}

/** @param {string} markdown */
function waysToKeep(markdown) {
  async function copy() {
    await navigator.clipboard.writeText(markdown);
    toast("Copied as Markdown.");
  }
  const href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));
  const download = `${["changes", last.only].filter(Boolean).join("-")}.md`;
  return [
    button("Copy", copy, "Copy"),
    made("a", { className: "button", href, download }, "Save as Markdown"),
  ];
}

class EditionsDialog {
  #marks = made("div", { className: "list", role: "radiogroup", ariaLabel: "Editions" });
  #readers = made("select", { onchange: () => this.#choose({ only: this.#readers.value }) });
  #keeping = made("span", { className: "group" });
  #result = made("div", { className: "errata", role: "region", ariaLabel: "Changes", tabIndex: 0 });
  #tools = made(
    "div",
    { className: "group" },
    made("label", { className: "group" }, "Changes in", this.#readers),
    made("span", { className: "spacer" }),
    this.#keeping,
  );
  #remover = button("Delete…", () => this.#delete(), "Trash2");
  #dialog;

  constructor() {
    const labelled = publications.map(
      ({ name, audience }) => new Option(`${name}${audience === "players" ? " (for players)" : ""}`, name),
    );
    this.#readers.append(new Option("everything", ""), ...labelled);
    if (!publications.some(({ name }) => name === last.only)) last.only = "";
    this.#readers.value = last.only;
    const marker = button("Mark this edition…", () => this.#mark(), "Plus");
    const body = made(
      "div",
      { className: "versions editions" },
      made("div", {}, marker, this.#marks, this.#remover),
      made("div", {}, this.#tools, this.#result),
    );
    this.#dialog = openDialog("Editions", body, { size: "large" }).dialog;
  }

  async refresh() {
    this.#tools.hidden = this.#remover.hidden = true;
    const { marks, leftBehind } = await ask("editions", {});
    if (!marks.some(({ name }) => name === last.name))
      Object.assign(last, { name: marks[0]?.name, scrollTop: 0 });
    this.#marks.replaceChildren(...marks.map((mark) => this.#rowOf(mark)));
    this.#tools.hidden = this.#remover.hidden = !marks.length;
    if (marks.length) return this.#compare(false);
    latestAsked++;
    const offers = leftBehind.map((home) => this.#offerOf(home));
    this.#result.replaceChildren(made("p", { className: "nothing" }, INTRODUCTION), ...offers);
  }

  /** @param {MarkedEdition} mark */
  #rowOf({ name, time }) {
    const onchange = () => this.#choose({ name });
    const input = made("input", { type: "radio", name: "edition", checked: name === last.name, onchange });
    return made("label", {}, input, made("b", {}, name), made("span", { className: "quiet" }, timeOf(time)));
  }

  /** @param {string} home */
  #offerOf(home) {
    const takeOver = () => ask("take_over_editions", { home }).then(() => this.refresh());
    const words = `Editions were marked in ${home}, which is no longer there. Was that this project? `;
    return made("p", { className: "caution" }, words, button("Bring them here", takeOver));
  }

  /** @param {Partial<typeof last>} choice */
  #choose(choice) {
    Object.assign(last, choice, { scrollTop: 0 });
    return this.#compare(false);
  }

  /** @param {boolean} draft */
  async #compare(draft) {
    const asked = ++latestAsked;
    this.#keeping.replaceChildren();
    this.#result.replaceChildren(
      made("p", { className: "nothing" }, "Comparing…", made("progress", { ariaLabel: "Comparing" })),
    );
    const compared = await compare(last.name, last.only, draft).catch((/** @type {Error} */ error) => error);
    if (asked !== latestAsked) return;
    if (compared instanceof Error)
      return this.#result.replaceChildren(
        made("p", { className: "refusal", role: "alert" }, compared.message),
      );
    this.#result.replaceChildren(...errataOf(compared, (place) => this.#goTo(place)));
    if (compared.errata) this.#keeping.append(...waysToKeep(compared.errata.markdown));
    else if (!draft) this.#keeping.append(button("Compare anyway", () => this.#compare(true)));
    this.#result.scrollTop = last.scrollTop;
  }

  /** @param {NonNullable<Told["place"]>} place */
  #goTo(place) {
    last.scrollTop = this.#result.scrollTop;
    this.#dialog.close();
    attempt(() => show(place.file, place).then(tellCursor));
  }

  async #mark() {
    const value = this.#marks.hasChildNodes() ? "" : "First printing";
    const name = await askFor({ title: "Mark this edition", label: "Name", value, button: "Mark" });
    if (!name) return;
    await saveEverything();
    await ask("mark_edition", { name });
    toast(`Marked the project as it stands: ${name}.`);
    [last.name, known] = ["", new Map()];
    await this.refresh();
  }

  async #delete() {
    const { name } = last;
    const words =
      "Your files stay as they are, but you can no longer see what has changed since it. This cannot be undone.";
    const { chosen } = openDialog(`Delete the edition “${name}”?`, words, { buttons: ["Keep it", DELETE] });
    if ((await chosen) !== DELETE) return;
    await ask("delete_edition", { name });
    await this.refresh();
  }
}

part("show-editions").onclick = () => attempt(() => new EditionsDialog().refresh());

// A row for each setting: its name and help, its control, its messages, and the rows of its parts.

import { made } from "../../preview/dom.js";
import { askFor, attempt, iconButton, openMenu } from "../dialogs.js";
import { showTab } from "../panes.js";
import { show } from "../text/writing.js";
import { CONTROLS, unsetWords } from "./controls.js";
import { picture } from "./pictures.js";

/** @typedef {{ file: string, set: (field: SettingField, value: SettingValue, isReset?: boolean) => Promise<boolean> }} FormContext */
/** @typedef {{ element: HTMLElement, field: SettingField, messages: HTMLElement, parts: Rows, show: (field: SettingField) => void }} Row */

const MOST_PARTS_UNFOLDED = 12;
const CHAPTER_LISTS = ["contents", "panels"];
let rowsMade = 0;

/** @type {(file: string, line: number) => HTMLButtonElement} */
export const lineButton = (file, line) =>
  made("button", { onclick: () => attempt(() => show(file, { line })) }, `Go to line ${line}`);

/** @type {MakeControl} */
function source(_, { id, file }) {
  const element = made("div", { id, role: "group", className: "source" });
  let drawn = "";
  return {
    element,
    show(field) {
      const { value, place, path } = field;
      if (drawn === JSON.stringify(field)) return;
      drawn = JSON.stringify(field);
      const words = made("p", { className: "quiet" }, "This can be changed only in the text.");
      const toText = made("button", { onclick: () => attempt(() => show(file)) }, "Open the text");
      const buttons = [place ? lineButton(file, place.from[0]) : toText];
      if (CHAPTER_LISTS.includes(path[0]))
        element.replaceChildren(
          made("button", { onclick: () => showTab("chapters") }, "Arrange the chapters"),
          ...(place ? buttons : []),
        );
      else element.replaceChildren(made("code", {}, String(value ?? unsetWords(field))), words, ...buttons);
    },
  };
}

/** @type {MakeControl} */
const group = () => ({ element: made("span"), show() {} });
/** @type {Record<SettingField["control"], MakeControl>} */
const MAKERS = { ...CONTROLS, picture, source, group };

/** @type {(field: SettingField, context: FormContext) => Row} */
function rowOf(field, context) {
  const id = `setting-${++rowsMade}`;
  // A control takes no news while its change is under way, so it is given the outcome afterwards.
  /** @type {(value: SettingValue, isReset?: boolean) => Promise<boolean>} */
  async function set(value, isReset) {
    const isMade = await context.set(row.field, value, isReset);
    setTimeout(() => control.show(row.field));
    return isMade;
  }
  const control = MAKERS[field.control](field, { id, file: context.file, set });
  const label = made("label", { id: `${id}-name` }, field.title);
  const help = made("p", { id: `${id}-help`, className: "quiet" }, field.help);
  const messages = made("div", { id: `${id}-messages`, className: "messages" });
  const named = control.element.id ? control.element : control.element.querySelector(`#${id}`);
  if (named?.role) named.setAttribute("aria-labelledby", label.id);
  else if (named) label.htmlFor = id;
  named?.setAttribute("aria-describedby", `${help.id} ${messages.id}`);
  const reset = iconButton("Undo2", `Reset ${field.title}`, () => {
    /** @type {HTMLElement | null} */ (
      element.querySelector(":is(input, select, textarea, button):not(.reset)")
    )?.focus();
    return set(null, true);
  });
  reset.classList.add("reset");
  const parts = new Rows(made("div", { className: "parts" }));
  const element = made(
    "div",
    { className: "setting" },
    made("div", { className: "name" }, label, help),
    control.element,
    reset,
    messages,
  );
  Object.assign(element.dataset, { control: field.control, setting: field.path.join(".") });
  if (field.parts) {
    Object.assign(element, { role: "group", ariaLabel: field.title });
    const isLong = field.parts.length > MOST_PARTS_UNFOLDED;
    element.append(
      isLong ? made("details", {}, made("summary", {}, "Show each"), parts.element) : parts.element,
    );
  }
  const adder = made("button", { className: "new-part", onclick: () => attempt(addPart) }, "Add…");
  if (field.parts) element.append(adder);

  async function addPart() {
    const { title, path, parts, newPart, offeredParts = [] } = row.field;
    /** @param {SettingValue} key */
    const add = (key) => context.set({ ...field, path: [...path, String(key)] }, newPart ?? "");
    if (offeredParts.length) {
      const actions = offeredParts.map(({ value, label }) => ({ label, run: () => add(value) }));
      return openMenu(adder.getBoundingClientRect(), actions);
    }
    const key = await askFor({ title, label: "What is it for?", button: "Add" });
    if (key && !parts?.some((part) => part.path.at(-1) === key)) await add(key);
  }

  /** @type {Row} */
  const row = {
    element,
    field,
    messages,
    parts,
    show(next) {
      row.field = next;
      reset.style.visibility = next.isSet ? "" : "hidden";
      adder.hidden = (next.newPart ?? null) === null;
      control.show(next);
      parts.show(next.parts ?? [], context);
    },
  };
  return row;
}

// A row lasts for as long as its sort of control does, so that the focus and what is being typed stay put.
export class Rows {
  /** @type {Map<string, Row>} */
  #rows = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @returns {Row[]} */
  get all() {
    return [...this.#rows.values()].flatMap((row) => [row, ...row.parts.all]);
  }

  /** @param {SettingField[]} fields @param {FormContext} context */
  show(fields, context) {
    const old = this.#rows;
    this.#rows = new Map();
    for (const field of fields) {
      const { publication, path, title, control, choices } = field;
      const key = JSON.stringify([
        context.file,
        publication,
        path,
        title,
        control,
        control === "theme" && choices,
      ]);
      const row = old.get(key) ?? rowOf(field, context);
      row.show(field);
      this.#rows.set(key, row);
    }
    for (const [key, { element }] of old) if (!this.#rows.has(key)) element.remove();
    for (const [index, { element }] of [...this.#rows.values()].entries())
      if (this.element.children[index] !== element)
        this.element.insertBefore(element, this.element.children[index] ?? null);
  }
}

// The control for each sort of setting.

import { made } from "../../preview/dom.js";
import { askFor } from "../dialogs.js";

const TYPING_REST_MS = 350;

/** @param {SettingField} field */
export const unsetWords = ({ usualWords, origin }) =>
  usualWords && origin !== "default" ? `${usualWords} (${origin})` : usualWords;

/**
 * What is typed takes effect when the typing rests. Until then, nothing that arrives replaces it.
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {() => SettingValue} read
 * @param {(value: SettingValue) => Promise<boolean>} set
 */
function typedIn(input, read, set) {
  let timer = 0;
  let strokes = 0;
  let settled = 0;
  let known = "";
  // If a change is refused, its words stay for the writer to copy, until the setting changes in another way.
  /** @type {string | null} */
  let refusedAt = null;
  async function send() {
    clearTimeout(timer);
    if (!timer) return;
    timer = 0;
    const sent = strokes;
    refusedAt = (await set(read())) ? null : known;
    settled = sent;
  }
  input.oninput = () => {
    strokes++;
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_REST_MS);
  };
  input.onchange = input.onblur = send;
  /** @param {string} text */
  return (text) => {
    const isSame = [read() ?? ""].flat().join("\n") === text.trim();
    known = text;
    if (strokes !== settled || text === refusedAt) return;
    refusedAt = null;
    if (!isSame || input !== document.activeElement) input.value = text;
  };
}

/** @type {MakeControl} */
function text({ control, isNumber }, { id, set }) {
  const input = control === "prose" || control === "lines" ? made("textarea", { id }) : made("input", { id });
  if (isNumber) input.inputMode = "numeric";
  function read() {
    const typed = input.value.trim();
    if (!typed) return null;
    if (control === "lines") return typed.split(/\s*\n\s*/);
    return isNumber && /^-?\d{1,9}$/.test(typed) ? Number(typed) : typed;
  }
  const put = typedIn(input, read, set);
  function grow() {
    if ("rows" in input)
      input.rows = Math.min(10, Math.max(control === "prose" ? 3 : 2, input.value.split("\n").length));
  }
  input.addEventListener("input", grow);
  return {
    element: input,
    show(field) {
      put([field.value ?? ""].flat().join("\n"));
      input.placeholder =
        (!field.isSet && unsetWords(field)) || (control === "lines" ? "One on each line" : "");
      grow();
    },
  };
}

/** @type {MakeControl} */
function choice({ title }, { id, set }) {
  const select = made("select", { id });
  /** @type {(SettingValue | undefined)[]} */
  let values = [];
  let chosen = 0;
  let pending = 0;
  select.onchange = async () => {
    let value = values[select.selectedIndex];
    if (value === undefined) {
      select.selectedIndex = chosen;
      value = await askFor({ title, label: "Type the one that you want", button: "Use it" });
      if (!value) return;
    }
    pending++;
    await set(value);
    pending--;
  };
  return {
    element: select,
    show(field) {
      if (pending) return;
      const { value, choices } = field;
      const isListed = value === null || choices.some((one) => one.value === value);
      const usual = field.usualWords
        ? `${field.origin === "default" ? "Default: " : ""}${unsetWords(field)}`
        : "Not set";
      const options = [
        { value: null, label: usual },
        ...choices,
        ...(isListed ? [] : [{ value, label: String(value) }]),
        ...(field.takesOthers ? [{ value: undefined, label: "Another…" }] : []),
      ];
      values = options.map((one) => one.value);
      const labels = options.map((one) => one.label);
      // An open menu would close if its options were replaced for nothing.
      if (String(labels) !== String([...select.options].map((option) => option.text)))
        select.replaceChildren(...labels.map((label) => new Option(label)));
      chosen = values.indexOf(value);
      if (select.selectedIndex !== chosen) select.selectedIndex = chosen;
      select.classList.toggle("unset", value === null);
    },
  };
}

/** @type {MakeControl} */
function several(_, { id, set }) {
  const boxes = made("div", { className: "ticks" });
  const usual = made("p", { className: "quiet" });
  const inputs = () => [...boxes.querySelectorAll("input")];
  /** @type {string[]} */
  let held = [];
  let pending = 0;
  boxes.onchange = async () => {
    const ticked = inputs().flatMap(({ checked, value }) => (checked ? [value] : []));
    held = [...new Set([...held.filter((one) => ticked.includes(one)), ...ticked])];
    pending++;
    await set(held);
    pending--;
  };
  return {
    element: made("div", { id, role: "group" }, boxes, usual),
    show(field) {
      if (pending) return;
      held = [field.value ?? field.usual ?? []].flat().map(String);
      const names = [...new Set([...field.choices.map(({ value }) => String(value)), ...held])];
      if (String(names) !== String(inputs().map(({ value }) => value)))
        boxes.replaceChildren(
          ...names.map((value) => made("label", {}, made("input", { type: "checkbox", value }), value)),
        );
      for (const input of inputs()) input.checked = held.includes(input.value);
      usual.textContent = field.value === null && field.usualWords ? `Now: ${unsetWords(field)}` : "";
    },
  };
}

/** @type {MakeControl} */
function colour({ title }, { id, set }) {
  const input = made("input", { id, spellcheck: false });
  const picker = made("input", { type: "color", ariaLabel: `Pick a colour for ${title}` });
  const put = typedIn(input, () => input.value.trim() || null, set);
  picker.oninput = () => {
    input.value = picker.value;
    input.dispatchEvent(new Event("input"));
  };
  return {
    element: made("div", { className: "group" }, picker, input),
    show(field) {
      put(String(field.value ?? ""));
      Object.assign(input, { placeholder: field.usualWords, title: field.isSet ? "" : unsetWords(field) });
      if (input.value === String(field.value ?? "")) picker.value = field.swatch || "#ffffff";
    },
  };
}

/** @type {MakeControl} */
function theme({ choices }, { id, set }) {
  const radios = choices.map(({ value }) =>
    made("input", { type: "radio", name: id, value: String(value), onchange: () => choose(value) }),
  );
  let pending = 0;
  /** @param {SettingValue} value */
  async function choose(value) {
    pending++;
    await set(value);
    pending--;
  }
  const usual = made("p", { className: "quiet" });
  const cards = choices.map((one, index) =>
    made("label", {}, sampleOf(one), made("span", {}, radios[index], one.label)),
  );
  return {
    element: made("div", { id, role: "radiogroup" }, made("div", { className: "themes" }, ...cards), usual),
    show(field) {
      if (!pending) for (const radio of radios) radio.checked = radio.value === (field.value ?? field.usual);
      usual.textContent = field.isSet || field.origin === "default" ? "" : unsetWords(field);
    },
  };
}

// A cover and a page, in the theme's own colours and lettering.
/** @param {SettingChoice} choice */
function sampleOf({ label, sample }) {
  const drawn = made("span", { className: "sample", ariaHidden: "true" }, made("b", {}, label), made("i"));
  for (const [name, value] of Object.entries(sample?.colours ?? {}))
    drawn.style.setProperty(`--sample-${name}`, value);
  if (sample?.font) {
    const family = `sample${[...label].map((char) => char.codePointAt(0)).join("-")}`;
    for (const old of document.fonts) if (old.family.includes(family)) document.fonts.delete(old);
    document.fonts.add(
      new FontFace(
        family,
        Uint8Array.from(atob(sample.font), (char) => char.charCodeAt(0)),
      ),
    );
    drawn.style.fontFamily = family;
  }
  return drawn;
}

export const CONTROLS = { text, prose: text, lines: text, choice, several, colour, theme };

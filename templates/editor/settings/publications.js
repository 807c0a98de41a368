// Adding, renaming and removing a publication.

import { made } from "../../preview/dom.js";
import { askFor, attempt, openDialog } from "../dialogs.js";
import { change, tell } from "./changes.js";

/** @typedef {(publication: string) => unknown} GoTo */

/** @type {SettingChoice[]} */
const AUDIENCES = [
  { value: "players", label: "Players", help: "Secrets are left out." },
  { value: "referee", label: "The referee", help: "Secrets are printed." },
];

/** @type {(legend: string, name: string, choices: SettingChoice[]) => HTMLFieldSetElement} */
function options(legend, name, choices) {
  const labels = choices.map(({ value, label, help = "" }, index) =>
    made(
      "label",
      {},
      made("input", { type: "radio", name, value: String(value), checked: index === 0 }),
      made("span", {}, made("b", {}, label), made("small", {}, help)),
    ),
  );
  return made("fieldset", { className: `options ${name}` }, made("legend", {}, legend), ...labels);
}

/** @param {HTMLElement} fieldset */
const chosenIn = (fieldset) =>
  [...fieldset.querySelectorAll("input")].find(({ checked }) => checked)?.value ?? "";

/** @type {(form: SettingsForm, goTo: GoTo) => void} */
export function addPublication({ file, formats, publications }, goTo) {
  const taken = Object.values(publications).flat();
  const format = options("What to make", "format", formats);
  const audience = options("Who it is for", "audience", AUDIENCES);
  const name = made("input");
  function suggestName() {
    name.placeholder = chosenIn(format);
    for (let number = 2; taken.includes(name.placeholder); number++)
      name.placeholder = `${chosenIn(format)}-${number}`;
  }
  format.onchange = suggestName;
  suggestName();
  const body = made(
    "div",
    {},
    format,
    audience,
    made("label", { className: "field" }, "Name, which its files will take", name),
  );
  const { dialog } = openDialog("Add a publication", body, { buttons: ["Add", "Cancel"], size: "medium" });
  // It stays open if the name is refused.
  dialog.onsubmit = (event) => {
    if (event.submitter?.textContent !== "Add") return;
    event.preventDefault();
    const wanted = {
      file,
      name: name.value.trim() || name.placeholder,
      format: chosenIn(format),
      audience: chosenIn(audience),
    };
    attempt(async () => {
      const answer = await change("add_publication", wanted);
      dialog.close();
      tell(`“${wanted.name}” is added.`, answer, () => goTo(taken[0]));
      await goTo(wanted.name);
    });
  };
}

/** @type {(name: string, goTo: GoTo) => Promise<void>} */
export async function renamePublication(name, goTo) {
  const label = "Name, which its files will take";
  const to = await askFor({ title: `Rename “${name}”`, label, value: name, button: "Rename" });
  if (!to || to === name) return;
  tell(`“${name}” is now “${to}”.`, await change("rename_publication", { name, to }), () => goTo(name));
  await goTo(to);
}

/** @type {(form: SettingsForm, goTo: GoTo) => Promise<void>} */
export async function removePublication({ publication: name, publications, file }, goTo) {
  const answer = await change("remove_publication", { name });
  tell(`“${name}” is removed. Your text is untouched.`, answer, () => goTo(name));
  await goTo(
    [...publications[file], ...Object.values(publications).flat()].find((other) => other !== name) ?? "",
  );
}

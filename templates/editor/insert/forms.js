// The small forms that ask what to insert.

import { made } from "../../preview/dom.js";
import { openDialog } from "../dialogs.js";

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const field = (label, control) => made("label", { className: "field" }, label, control);

/** @param {string} words */
export const note = (words) => made("p", { className: "quiet" }, words);

/** @param {string[][]} options Each has its words and its value. */
export const choice = (options) =>
  made("select", {}, ...options.map(([words, value]) => new Option(words, value)));

// The browser will not send the form while `faultIn` has something to say.
/** @type {(input: HTMLInputElement, faultIn: (text: string) => string) => void} */
export function checkWith(input, faultIn) {
  const check = () => input.setCustomValidity(faultIn(input.value.trim()));
  input.addEventListener("input", check);
  check();
}

// False if the writer thought better of it.
/** @type {(title: string, parts: (Node | string)[], size?: "medium") => Promise<boolean>} */
export async function isAgreed(title, parts, size) {
  const { dialog, chosen } = openDialog(title, made("div", {}, ...parts), {
    buttons: ["Insert", "Cancel"],
    size,
  });
  dialog.querySelector(/** @type {"input"} */ ("input:focus"))?.select();
  return (await chosen) === "Insert";
}

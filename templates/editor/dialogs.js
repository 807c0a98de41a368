// Dialogs, menus and passing messages.

import { made } from "../preview/dom.js";
import { drawIcon, icons } from "./libraries/bundle.js";

const TOAST_SECONDS = 10;
const toasts = made("div", { id: "toasts", popover: "manual" });
toasts.setAttribute("aria-live", "polite");

/** @param {IconName} name */
export const icon = (name) => drawIcon(icons[name], { class: "icon", "aria-hidden": "true" });

/** @type {(name: IconName, title: string, run: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, title, run) =>
  made(
    "button",
    { type: "button", className: "plain", title, ariaLabel: title, onclick: () => attempt(run) },
    icon(name),
  );

// Whatever is outside an open dialog cannot be clicked.
function raiseToasts() {
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(toasts);
  toasts.showPopover();
}

// A problem or a question stays until it is closed.
/** @type {(words: string, options?: { action?: Action, isProblem?: boolean, isQuestion?: boolean }) => void} */
export function toast(words, { action, isProblem, isQuestion } = {}) {
  const close = () => message.remove();
  const message = made("div", { className: isProblem ? "toast problem" : "toast" }, made("span", {}, words));
  if (action)
    message.append(made("button", { onclick: () => attempt(action.run).then(close) }, action.label));
  message.append(iconButton("X", "Close", close));
  for (const old of toasts.children) if (old.textContent === message.textContent) old.remove();
  toasts.append(message);
  raiseToasts();
  if (!isProblem && !isQuestion) setTimeout(close, TOAST_SECONDS * 1000);
}

// For whatever a click or a key starts, so that no failure is silent.
/** @param {() => unknown} run */
export async function attempt(run) {
  try {
    await run();
  } catch (error) {
    toast(/** @type {Error} */ (error).message, { isProblem: true });
  }
}

/**
 * `chosen` gives the label of the button that closed it, or nothing. The first button is the one that Enter presses.
 * @param {string} title
 * @param {Node | string} body
 * @param {{ buttons?: string[], size?: "medium" | "large" }} options
 */
export function openDialog(title, body, { buttons = ["Close"], size } = {}) {
  const row = buttons.map((label, index) =>
    made("button", { value: label, className: index ? "" : "primary", formNoValidate: index > 0 }, label),
  );
  const form = made(
    "form",
    { method: "dialog" },
    made("h2", {}, title),
    made("div", { className: "body" }, body),
    made("div", { className: "buttons" }, ...row),
  );
  const dialog = made("dialog", { className: size ?? "", ariaLabel: title }, form);
  document.body.append(dialog);
  dialog.showModal();
  /** @type {Promise<string>} */
  const chosen = new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      if (!toasts.isConnected) raiseToasts();
      resolve(dialog.returnValue);
    };
  });
  return { dialog, chosen };
}

// What was typed, or nothing if the writer thought better of it.
/** @type {(question: { title: string, label: string, value?: string, button: string }) => Promise<string>} */
export async function askFor({ title, label, value = "", button }) {
  const input = made("input", { value, required: true, autofocus: true });
  const { chosen } = openDialog(title, made("label", { className: "field" }, label, input), {
    buttons: [button, "Cancel"],
  });
  input.select();
  return (await chosen) === button ? input.value.trim() : "";
}

/** @type {(beside: { left: number, bottom: number }, actions: Action[]) => void} */
export function openMenu({ left, bottom }, actions) {
  const items = actions.map((action) =>
    made(
      "button",
      {
        className: "plain",
        role: "menuitem",
        onclick() {
          menu.hidePopover();
          attempt(action.run);
        },
      },
      action.icon ? icon(action.icon) : "",
      action.label,
      action.keys ? made("kbd", {}, action.keys) : "",
    ),
  );
  const menu = made("div", { className: "menu", popover: "auto", role: "menu" }, ...items);
  items[0].autofocus = true;
  menu.ontoggle = () => menu.matches(":popover-open") || menu.remove();
  menu.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") menu.hidePopover();
    if (!step) return;
    event.preventDefault();
    items.at((items.findIndex((item) => item.matches(":focus")) + step) % items.length)?.focus();
  };
  document.body.append(menu);
  menu.showPopover();
  menu.style.left = `${Math.max(4, Math.min(left, innerWidth - menu.offsetWidth - 4))}px`;
  menu.style.top = `${Math.max(4, Math.min(bottom + 4, innerHeight - menu.offsetHeight - 4))}px`;
}

// All that players do not get, in a pane that the writer can open.

import { made, part } from "./dom.js";
import { edit } from "./source.js";

const pane = part("secrets");
const button = part("show-secrets");
let drawn = "";

/** @param {Withheld} one */
function itemFor(one) {
  return made(
    "article",
    { className: one.in_doubt ? "message" : "message secret" },
    made(
      "p",
      {},
      made("button", { title: "Open in editor", onclick: () => edit(one) }, `${one.file}:${one.line}`),
      made("b", {}, one.kind),
      `: ${one.words}`,
    ),
    made("p", { className: "hint" }, `${one.in_doubt ? "in doubt" : "secret"}: ${one.reason}`),
  );
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  pane.hidden = !isOpen;
  button.setAttribute("aria-expanded", String(isOpen));
}

/** @param {Withheld[]} withheld */
export function showSecrets(withheld) {
  if (JSON.stringify(withheld) === drawn) return;
  drawn = JSON.stringify(withheld);
  pane.replaceChildren(...withheld.map(itemFor));
  button.textContent = `${withheld.length} kept from players`;
  button.hidden = !withheld.length;
  if (button.hidden) setOpen(false);
}

button.onclick = () => setOpen(Boolean(pane.hidden));

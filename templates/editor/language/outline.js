// The sidebar's outline of the file that is shown.

import { made, part } from "../../preview/dom.js";
import { attempt } from "../dialogs.js";
import { show, shown, tellCursor } from "../text/writing.js";
import { isChecked, placeOf, request, uriOf } from "./client.js";

/** @import { DocumentSymbol } from "vscode-languageserver-protocol" */

const REST_MS = 300;
let timer = 0;

/** @type {(name: string, symbols: DocumentSymbol[]) => HTMLElement} */
function listOf(name, symbols) {
  const items = symbols.map(({ name: title, selectionRange, children }) => {
    const onclick = () => attempt(() => show(name, placeOf(selectionRange)).then(tellCursor));
    const button = made("button", { className: "plain", title, onclick }, title);
    return made("li", {}, button, children?.length ? listOf(name, children) : "");
  });
  return made("ul", { className: "places" }, ...items);
}

async function showOutline() {
  if (part("outline").hidden) return;
  const name = shown?.name ?? "";
  /** @type {DocumentSymbol[] | null} */
  const symbols = isChecked(name)
    ? await request("textDocument/documentSymbol", { textDocument: { uri: uriOf(name) } })
    : null;
  if (name !== (shown?.name ?? "")) return;
  const nothing = made("p", { className: "nothing" }, "The headings of your page will be listed here.");
  part("outline").replaceChildren(symbols?.length ? listOf(name, symbols) : nothing);
}

for (const event of ["tab-shown", "text-shown", "text-changed"]) {
  addEventListener(event, () => {
    clearTimeout(timer);
    // With the server stopped, the last outline stays.
    timer = setTimeout(() => showOutline().catch(() => {}), event === "text-changed" ? REST_MS : 0);
  });
}

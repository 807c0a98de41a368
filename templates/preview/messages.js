// The diagnostics, in a pane below the pages that the writer can fold away.

import { asSentence, counted, made, part } from "./dom.js";
import { edit, hasEditor } from "./source.js";

const pane = part("diagnostics");
const button = part("tally");
let drawn = "";
/** @type {Set<string>} */
let knownErrors = new Set();
let isOpen = false;

// Without its line, which changes as the writer works above it.
/** @param {Diagnostic} found */
const identity = ({ code, file, message }) => `${code} ${file} ${message}`;

// A file's name keeps its small letter, and what is in backticks is set as code.
/** @param {Diagnostic} found */
function messageFor(found) {
  const { severity, code, message, file, line, column, excerpt, hint } = found;
  const place = made(
    "button",
    { title: "Open in editor", onclick: () => edit({ file, line, offset: column - 1 }) },
    excerpt ? `${file}:${line}` : file,
  );
  return made(
    "article",
    { className: `message ${severity}` },
    made("p", { className: "sentence" }, ...asSentence(message)),
    excerpt ? made("pre", {}, excerpt.before, made("mark", {}, excerpt.marked), excerpt.after) : "",
    made("p", {}, ...asSentence(hint)),
    made("p", { className: "hint" }, file === "." ? "" : place, made("small", {}, `${severity} · ${code}`)),
  );
}

function fold() {
  pane.hidden = button.hidden || !isOpen;
  button.setAttribute("aria-expanded", String(isOpen));
}

/** @param {Diagnostic[]} diagnostics */
export function showMessages(diagnostics) {
  if (JSON.stringify(diagnostics) === drawn) return;
  const isFirst = !drawn;
  drawn = JSON.stringify(diagnostics);
  const errors = diagnostics.filter((found) => found.severity === "error");
  const warnings = diagnostics.filter((found) => found.severity !== "error");
  const fresh = errors.filter((found) => !knownErrors.has(identity(found)));
  knownErrors = new Set(errors.map(identity));
  pane.replaceChildren(...[...new Set([...fresh, ...errors]), ...warnings].map(messageFor));
  button.textContent = Object.entries({ error: errors.length, warning: warnings.length })
    .flatMap(([noun, count]) => (count ? counted(count, noun) : []))
    .join(", ");
  button.hidden = !diagnostics.length;
  // Beside the editor, half-typed words would open it all the time, and they are marked there.
  isOpen ||= (fresh.length > 0 || isFirst) && !hasEditor();
  fold();
  if (fresh.length) pane.scrollTop = 0;
}

button.onclick = () => {
  isOpen = !isOpen;
  fold();
};

// The form for the settings: those of the project, or of one publication.

import { made, offer, part } from "../../preview/dom.js";
import { attempt, icon, iconButton } from "../dialogs.js";
import { unfold } from "../panes.js";
import { showInstead } from "../text/writing.js";
import { change, consult, isSettings, oneAtATime, tell } from "./changes.js";
import { addPublication, removePublication, renamePublication } from "./publications.js";
import { lineButton, Rows } from "./rows.js";

// Each choice is a new object, so that the answer to an earlier one is known for stale.
let chosen = { file: "", publication: "" };
/** @type {SettingsForm | null} */
let form = null;
/** @type {BuildState | null} */
let state = null;

const projects = made("select", { ariaLabel: "Project", onchange: () => choose(projects.value, "") });
const tabs = made("div", { className: "scopes" });
const adder = made(
  "button",
  { className: "plain", onclick: () => form && addPublication(form, goTo) },
  icon("Plus"),
  "Add a publication",
);
const about = made("p", { className: "quiet" });
const tools = made(
  "span",
  { className: "group" },
  iconButton("Pencil", "Rename this publication", () => renamePublication(chosen.publication, goTo)),
  iconButton("Trash2", "Remove this publication", () => form && removePublication(form, goTo)),
);
const messages = made("div", { className: "messages" });
const everyday = new Rows(made("div"));
const rest = new Rows(made("div"));
const moreSummary = made("summary");
const more = made("details", { className: "more" }, moreSummary, rest.element);
const nav = made("nav", { ariaLabel: "Whose settings" }, projects, tabs, adder);
const body = made(
  "div",
  {},
  made("div", { className: "about" }, about, tools),
  messages,
  everyday.element,
  more,
);
const refusal = made("p", { className: "quiet" });
export const page = made("div", { id: "settings" }, nav, body, refusal);

const refresh = oneAtATime(async () => {
  if (!page.isConnected) return;
  const asked = chosen;
  const answer = await consult("settings_form", { ...asked, in_view: state?.name ?? "" }).catch(
    (error) => error,
  );
  if (asked !== chosen) return;
  const isRefused = answer instanceof Error;
  refusal.textContent = isRefused ? answer.message : "";
  // If the server has only stopped, what is typed in the form stays.
  if (!isRefused) draw(answer);
  nav.hidden = body.hidden = !form;
});

/** @type {(file: string, publication: string) => Promise<void>} */
function choose(file, publication) {
  chosen = { file, publication };
  return refresh();
}

// The pages show the publication whose settings are being changed.
/** @param {string} name */
function goTo(name) {
  const drawn = choose(chosen.file, name);
  turnThePages();
  return drawn;
}

// They lag behind the settings, and would turn away from a publication that they have not yet heard of.
function turnThePages() {
  if (state?.publications.some(({ name }) => name === chosen.publication))
    location.hash = String(new URLSearchParams({ name: chosen.publication }));
}

/** @type {(file: string, field: SettingField, value: SettingValue, isReset?: boolean) => Promise<boolean>} */
async function set(file, { publication, path, title, parts }, value, isReset) {
  let isMade = false;
  await attempt(async () => {
    const answer = await change("change_setting", { file, publication, path, value });
    isMade = true;
    // These take away more than a keystroke does, so they can be undone.
    tell(isReset ? `“${title}” is reset.` : parts ? `“${title}” is changed.` : "", answer);
  });
  await refresh();
  // If it is printed, as a cover or a title is, the pages go there.
  const place = form?.fields.find((field) => field.path[0] === path[0])?.place;
  if (isMade && place) {
    const detail = { file, line: Math.min(place.from[0] + 1, place.to[0]), offset: 0 };
    dispatchEvent(new CustomEvent("cursor-moved", { detail }));
  }
  return isMade;
}

/** @param {SettingsForm} next */
function draw(next) {
  // A setting does not leave the writer's hands for another part of the form because it has been set.
  const isSameScope = form?.file === next.file && form.publication === next.publication;
  for (const field of isSameScope ? next.fields : [])
    field.isEveryday = (form?.fields.find(({ path }) => path[0] === field.path[0]) ?? field).isEveryday;
  form = next;
  const { file, publication, publications, fields, fault } = next;
  // A fault may hide the publication for a moment, and the choice outlasts that.
  if (!fault) Object.assign(chosen, { file, publication });
  offer(projects, Object.keys(publications), file);
  projects.hidden = projects.length < 2;
  const names = ["", ...publications[file]];
  const buttons = () => [...tabs.querySelectorAll("button")];
  if (String(names) !== String(buttons().map(({ value }) => value)))
    tabs.replaceChildren(
      ...names.map((value) =>
        made("button", { value, onclick: () => goTo(value) }, value || "Whole project"),
      ),
    );
  for (const button of buttons()) button.ariaPressed = String(button.value === publication);
  about.textContent = publication ? next.about : "These hold for every publication, unless it has its own.";
  tools.hidden = !publication;
  tabs.hidden = adder.hidden = about.hidden = more.hidden = Boolean(fault);
  const context = { file, set: set.bind(null, file) };
  everyday.show(
    fields.filter((field) => field.isEveryday),
    context,
  );
  rest.show(
    fields.filter((field) => !field.isEveryday),
    context,
  );
  showMessages();
}

/** @type {(place: SettingPlace | null, found: Diagnostic) => boolean} */
function holds(place, { line, column }) {
  /** @param {LineAndColumn} edge */
  const past = (edge) => line - edge[0] || column - edge[1];
  return Boolean(place && past(place.from) >= 0 && past(place.to) <= 0);
}

// Each goes beside the smallest setting that holds its place; the rest stand at the top.
function showMessages() {
  if (!form) return;
  const { file, fault, place, publication } = form;
  const folded = rest.all;
  const rows = [...everyday.all, ...folded];
  const here = fault ? [fault] : (state?.diagnostics ?? []).filter((found) => found.file === file);
  const rowOf = new Map(here.map((found) => [found, rows.findLast((row) => holds(row.field.place, found))]));
  for (const row of rows)
    fill(
      row.messages,
      here.filter((found) => rowOf.get(found) === row),
    );
  fill(
    messages,
    here.filter((found) => !rowOf.get(found) && (fault || !publication || holds(place, found))),
    true,
  );
  const troubled = folded.filter((row) => row.messages.childElementCount).length;
  const changed = form.fields.filter((field) => !field.isEveryday && field.isSet).length;
  const counts = [changed && `${changed} set`, troubled && `${troubled} to look at`].filter(Boolean);
  moreSummary.replaceChildren(
    "More ",
    made("span", { className: troubled ? "troubled" : "quiet" }, counts.join(", ")),
  );
}

/** @type {(holder: HTMLElement, diagnostics: Diagnostic[], leadsToLine?: boolean) => void} */
function fill(holder, diagnostics, leadsToLine) {
  if (holder.dataset.shown === JSON.stringify(diagnostics)) return;
  holder.dataset.shown = JSON.stringify(diagnostics);
  const notes = diagnostics.map(({ severity, message, hint, file, line }) =>
    made(
      "p",
      { className: severity },
      icon("TriangleAlert"),
      made("span", {}, made("b", {}, message), " ", hint),
      leadsToLine ? lineButton(file, line) : "",
    ),
  );
  holder.replaceChildren(...notes);
}

export async function showSettings() {
  unfold();
  showInstead("Settings", page);
  await refresh();
  /** @type {HTMLElement | null} */ (tabs.querySelector("[aria-pressed=true]"))?.focus();
}

addEventListener("state-shown", ({ detail }) => {
  const isOther = detail.name !== state?.name;
  state = detail;
  if (!page.isConnected) return;
  showMessages();
  turnThePages();
  if (isOther) refresh();
});
// The form follows the writer's own choice, and never a turn that the pages took by themselves.
part("publication").addEventListener("change", () => {
  if (chosen.publication) choose(chosen.file, part("publication").value);
});
addEventListener("files-changed", refresh);
addEventListener("text-changed", ({ detail }) => isSettings(detail) && refresh());

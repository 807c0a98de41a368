// Shows the state of the build, and wires up the controls.

import { addressOf, offer, part } from "./dom.js";
import { project, recall, remember } from "./memory.js";
import { showMessages } from "./messages.js";
import { showGuides, showPages, zoomBy } from "./pages.js";
import { goTo, reveal } from "./place.js";
import { watchPointer } from "./pointing.js";
import { showSecrets } from "./secrets.js";
import { onNews, stateOf } from "./server.js";
import { leaveSite, showSite } from "./site.js";

/** @type {Record<string, string | undefined>} */
const AUDIENCES = { players: "For players", referee: "For the referee" };
const chosenName = () => new URLSearchParams(location.hash.slice(1)).get("name") ?? "";
/** @type {BuildState | null} */
let shown = null;
/** @type {BuiltFile | null} */
let file = null;
// The last edit that was followed, and to which page; an edit from before this tab looked is not followed.
/** @type {{ name: string, change: number, page?: number, isSettled: boolean } | null} */
let followed = null;

/** @type {(state: BuildState) => Status} */
function statusOf(state) {
  const hasErrors = state.diagnostics.some((found) => found.severity === "error");
  if (state.building || (!state.finished && !state.publications.length)) {
    return ["busy", "Building…"];
  }
  if (!state.current) return ["bad", file ? "Showing the last good pages" : "No pages yet"];
  if (hasErrors) return ["bad", "Draft: the build would fail"];
  if (!state.finished) return ["busy", "Checking the other files…"];
  return state.oldSettings ? ["bad", "Using the last good settings"] : ["good", "Up to date"];
}

/** @param {Status} status */
function showStatus([tone, words]) {
  part("status").dataset.tone = tone;
  if (part("status").textContent !== words) part("status").textContent = words;
}

/** @param {BuildState} state */
function noticeOf(state) {
  if (state.oldSettings) {
    const isAtFault = state.diagnostics.some(
      (found) => found.severity === "error" && found.file.endsWith("dicepress.yaml"),
    );
    return isAtFault
      ? "dicepress.yaml has an error, so the last good settings are in use."
      : "dicepress.yaml no longer names a publication, so the last good settings are in use. To see the default ones, start the preview again.";
  }
  const isGone = state.name && state.publications.length && !state.publications.includes(state.name);
  return isGone ? `There is no publication called “${state.name}” now. Choose another above.` : "";
}

/** @param {BuildState} state */
function showHeader(state) {
  const { name, publications, publication, files } = state;
  const audience = publication?.audience ?? "";
  offer(part("publication"), [...new Set([...publications, name])].filter(Boolean), name);
  offer(
    part("file"),
    files.map(({ path }) => path),
    file?.path ?? "",
  );
  Object.assign(part("file"), { hidden: files.length < 2, title: file?.note ?? "" });
  Object.assign(part("audience"), {
    hidden: !publication,
    textContent: AUDIENCES[audience] ?? "For everyone",
  });
  part("audience").dataset.audience = audience;
  document.title = publication ? `${publication.title}: ${name} – dicepress` : "dicepress preview";
  Object.assign(part("notice"), { textContent: noticeOf(state), hidden: !noticeOf(state) });
  part("open").hidden = !file?.webPages;
  part("download").hidden = !file || Boolean(file.webPages);
  if (file) {
    const textContent = file.pages ? "Download PDF" : "Download";
    Object.assign(part("download"), {
      href: `${addressOf(file.path)}?download=1`,
      textContent,
      title: `${file.path}: ${file.note}`,
    });
  }
}

// The edit to go to, if it is new or has turned out to be on another page.
/** @type {(state: BuildState, file: BuiltFile) => Focus | null} */
function newFocus(state, file) {
  const { name, change, focus, current } = state;
  if (followed?.name !== name) followed = { name, change, isSettled: true };
  if (followed.change === change && followed.isSettled) return null;
  const isPrinted =
    focus && (file.pages ? focus.path === file.path : current && file.webPages?.includes(focus.path));
  const page = focus && "page" in focus ? focus.page : undefined;
  const isNew = isPrinted && (followed.change !== change || followed.page !== page);
  if (isPrinted || current) followed = { name, change, page, isSettled: current };
  return isNew ? focus : null;
}

/** @param {BuildState} state */
function showFile(state) {
  const hasPages = Boolean(file?.pages);
  part("pages").hidden = part("page-tools").hidden = !hasPages;
  part("thumbnails").hidden = !hasPages || !recall("thumbnails");
  part("legend").hidden = !hasPages || !part("pages").classList.contains("guided");
  part("site").hidden = !file?.webPages;
  part("empty").hidden = hasPages || Boolean(file?.webPages);
  part("empty").textContent = file
    ? `${file.path}\n${file.note}`
    : state.finished
      ? "There is nothing to show yet."
      : "Setting the pages…";
  if (!file?.webPages) leaveSite();
  const focus = file && newFocus(state, file);
  const follows = recall("follow") ?? true;
  if (file?.pages) {
    const isFirst = file.path === state.files[0].path;
    showPages({ ...file, pages: file.pages }, isFirst && Boolean(state.publication?.bound));
    if (focus && "page" in focus) reveal(focus, follows);
  } else if (file?.webPages) {
    showSite(state, file, follows && focus && "source" in focus ? focus : null);
  }
}

/** @param {BuildState} state */
function show(state) {
  if (state.project !== project) return location.reload();
  // The other files come after the one to read, and after a restart all are to come; those on show stay meanwhile.
  if (state.name === shown?.name && !state.finished && state.files.length < shown.files.length) {
    state.files = shown.files.map((old) => state.files.find(({ path }) => path === old.path) ?? old);
    state.publication ??= shown.publication;
  }
  shown = state;
  if (state.name && !chosenName())
    history.replaceState(null, "", `#${new URLSearchParams({ name: state.name })}`);
  if (state.name && state.name !== followed?.name) remember("publication", state.name);
  file = state.files.find(({ path }) => path === recall(`file ${state.name}`)) ?? state.files[0] ?? null;
  showHeader(state);
  showStatus(statusOf(state));
  showMessages(state.diagnostics);
  showSecrets(state.withheld);
  showFile(state);
  dispatchEvent(new CustomEvent("state-shown", { detail: state }));
}

let isAsking = false;
let mustAskAgain = false;

async function refresh() {
  mustAskAgain = true;
  if (isAsking) return;
  isAsking = true;
  try {
    while (mustAskAgain) {
      mustAskAgain = false;
      const name = chosenName();
      const next = await stateOf(name).catch(() => null);
      if (!next) showStatus(["bad", "The preview has stopped. Run dicepress serve again."]);
      else if (name === chosenName()) show(next);
    }
  } finally {
    isAsking = false;
  }
}

/** @type {(id: keyof Parts, key: Switch, byDefault: boolean, changed?: () => void) => void} */
function toggle(id, key, byDefault, changed = () => {}) {
  const isOn = () => recall(key) ?? byDefault;
  part(id).setAttribute("aria-pressed", String(isOn()));
  part(id).onclick = () => {
    remember(key, !isOn());
    part(id).setAttribute("aria-pressed", String(isOn()));
    changed();
  };
}

toggle("show-thumbnails", "thumbnails", false, () => shown && showFile(shown));
toggle("show-guides", "guides", false, showGuides);
toggle("follow", "follow", true);
part("zoom-in").onclick = () => zoomBy(1);
part("zoom-out").onclick = () => zoomBy(-1);
part("zoom-fit").onclick = () => zoomBy(0);
part("page-number").onfocus = () => part("page-number").select();
part("page-number").onchange = () => {
  const number = Number.parseInt(part("page-number").value, 10);
  part("pages").focus();
  goTo((number || 1) - 1);
};
part("publication").onchange = () => {
  location.hash = String(new URLSearchParams({ name: part("publication").value }));
};
part("file").onchange = () => {
  if (!shown) return;
  remember(`file ${shown.name}`, part("file").value);
  show(shown);
};
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const step = { "+": 1, "=": 1, "-": -1, 0: 0 }[key];
  const isTyping = target instanceof Element && target.closest("input, select, textarea, .cm-editor, dialog");
  if (step !== undefined && file?.pages && !ctrlKey && !metaKey && !altKey && !isTyping) zoomBy(step);
});
watchPointer();
addEventListener("hashchange", refresh);
onNews(refresh);

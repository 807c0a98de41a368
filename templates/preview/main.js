// Shows the state of the build, and wires up the controls.

import { addressOf, offer, part } from "./dom.js";
import { project, recall, remember } from "./memory.js";
import { showMessages } from "./messages.js";
import { showSecrets } from "./secrets.js";
import { goTo, reveal, showGuides, showPages, showSketch, zoomBy } from "./pages.js";
import { onNews, stateOf } from "./server.js";
import { leaveSite, showSite } from "./site.js";

const AUDIENCES = { players: "For players", referee: "For the referee" };
const chosenName = () => new URLSearchParams(location.hash.slice(1)).get("name") ?? "";
let state = null;
let file = null;
// The last edit that was followed, and to which page; an edit from before this tab looked is not followed.
let followed = null;

function statusOf() {
  const hasErrors = state.diagnostics.some((found) => found.severity === "error");
  if (state.building || (!state.finished && !state.publications.length)) {
    return ["busy", state.sketch ? "Quick setting; the true pages are coming…" : "Building…"];
  }
  if (!state.current) return ["bad", file ? "Showing the last good pages" : "No pages yet"];
  if (hasErrors) return ["bad", "Draft: the build would fail"];
  if (!state.finished) return ["busy", "Checking the other files…"];
  return state.oldSettings ? ["bad", "Using the last good settings"] : ["good", "Up to date"];
}

function showStatus([tone, words]) {
  part("status").dataset.tone = tone;
  if (part("status").textContent !== words) part("status").textContent = words;
}

function noticeOf() {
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

function showHeader() {
  const { name, publications, publication, files } = state;
  offer(part("publication"), [...new Set([...publications, name])].filter(Boolean), name);
  offer(
    part("file"),
    files.map(({ path }) => path),
    file?.path,
  );
  Object.assign(part("file"), { hidden: files.length < 2, title: file?.note ?? "" });
  Object.assign(part("audience"), {
    hidden: !publication,
    textContent: AUDIENCES[publication?.audience] ?? "For everyone",
  });
  part("audience").dataset.audience = publication?.audience ?? "";
  document.title = publication ? `${publication.title}: ${name} – dicepress` : "dicepress preview";
  Object.assign(part("notice"), { textContent: noticeOf(), hidden: !noticeOf() });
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
function newFocus() {
  const { name, change, focus, current } = state;
  if (followed?.name !== name) followed = { name, change, isSettled: true };
  if (followed.change === change && followed.isSettled) return null;
  const isPrinted =
    focus && (file.pages ? focus.path === file.path : current && file.webPages?.includes(focus.path));
  const isNew = isPrinted && (followed.change !== change || followed.page !== focus.page);
  if (isPrinted || current) followed = { name, change, page: focus?.page, isSettled: current };
  return isNew ? focus : null;
}

function showFile() {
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
  const focus = file && newFocus();
  const follows = recall("follow") ?? true;
  if (hasPages) {
    const isFirst = file.path === state.files[0].path;
    showPages(file, state.publication.bound && isFirst);
    if (focus) reveal(focus, follows);
    showSketch(state.name, isFirst ? state.sketch : null);
  } else if (file?.webPages) {
    showSite(state, file, follows && focus);
  }
}

function show(next) {
  if (next.project !== project) return location.reload();
  // The other files come after the one to read, and after a restart all are to come; those on show stay meanwhile.
  const isAwaited = next.name === state?.name && !next.finished && next.files.length < state.files.length;
  if (isAwaited) {
    next.files = state.files.map((old) => next.files.find(({ path }) => path === old.path) ?? old);
    next.publication ??= state.publication;
  }
  state = next;
  if (state.name && !chosenName())
    history.replaceState(null, "", `#${new URLSearchParams({ name: state.name })}`);
  if (state.name && state.name !== followed?.name) remember("publication", state.name);
  file = state.files.find(({ path }) => path === recall(`file ${state.name}`)) ?? state.files[0] ?? null;
  showHeader();
  showStatus(statusOf());
  showMessages(state.diagnostics);
  showSecrets(state.withheld);
  showFile();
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

function toggle(id, key, byDefault, changed = () => {}) {
  const isOn = () => recall(key) ?? byDefault;
  part(id).setAttribute("aria-pressed", isOn());
  part(id).onclick = () => {
    remember(key, !isOn());
    part(id).setAttribute("aria-pressed", isOn());
    changed();
  };
}

toggle("show-thumbnails", "thumbnails", false, showFile);
toggle("show-guides", "guides", false, showGuides);
toggle("follow", "follow", true);
part("zoom-in").onclick = () => zoomBy(1);
part("zoom-out").onclick = () => zoomBy(-1);
part("zoom-fit").onclick = () => zoomBy(0);
part("page-number").onfocus = ({ target }) => target.select();
part("page-number").onchange = ({ target }) => {
  const number = Number.parseInt(target.value);
  part("pages").focus();
  goTo((number || 1) - 1);
};
part("publication").onchange = ({ target }) => (location.hash = new URLSearchParams({ name: target.value }));
part("file").onchange = ({ target }) => {
  remember(`file ${state.name}`, target.value);
  show(state);
};
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const step = { "+": 1, "=": 1, "-": -1, 0: 0 }[key];
  if (
    step !== undefined &&
    file?.pages &&
    !ctrlKey &&
    !metaKey &&
    !altKey &&
    !target.matches("input, select")
  )
    zoomBy(step);
});
addEventListener("hashchange", refresh);
onNews(refresh);

// Shows the state of the build, and wires up the controls.

import { addressOf, offer, part } from "./dom.js";
import { follow, followAgain } from "./follow.js";
import { project, recall, remember } from "./memory.js";
import { showMessages } from "./messages.js";
import { showNotice, successorOf } from "./notice.js";
import { showGuides, showPages, zoomBy } from "./pages.js";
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
function showHeader(state) {
  const { name, publications, publication, files } = state;
  const audience = publication?.audience ?? "";
  offer(
    part("publication"),
    [...new Set([...publications.map((one) => one.name), name])].filter(Boolean),
    name,
  );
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
  part("open").hidden = !file?.webPages;
  part("download").hidden = !file || Boolean(file.webPages);
  if (file) {
    const textContent = file.path.endsWith(".pdf") ? "Download PDF" : "Download";
    Object.assign(part("download"), {
      href: `${addressOf(file.path)}?download=1`,
      textContent,
      title: `${file.path}: ${file.note}`,
    });
  }
}

/** @param {BuildState} state */
async function showFile(state) {
  const hasPages = Boolean(file?.pages);
  part("pages").hidden = part("page-tools").hidden = !hasPages;
  const isPdf = Boolean(file?.path.endsWith(".pdf"));
  part("show-guides").hidden = part("show-thumbnails").hidden = !isPdf;
  part("thumbnails").hidden = !isPdf || !recall("thumbnails");
  part("legend").hidden = !hasPages || !part("pages").classList.contains("guided");
  part("site").hidden = !file?.webPages;
  part("empty").hidden = hasPages || Boolean(file?.webPages);
  part("empty").textContent = file
    ? `${file.path}\n${file.note}`
    : state.finished
      ? "There is nothing to show yet."
      : "Setting the pages…";
  if (!file?.webPages) leaveSite();
  if (file?.pages) showPages({ ...file, pages: file.pages }, file.bound);
  else if (file?.webPages) await showSite(state, file);
  follow(state, file);
}

/** @param {BuildState} state */
async function show(state) {
  if (state.project !== project) return location.reload();
  // After a restart all the files are yet to come, and those on show stay meanwhile.
  if (state.name === shown?.name && !state.finished && !state.files.length) {
    state.files = shown.files;
    state.publication ??= shown.publication;
  }
  const name = successorOf(state, shown) || state.name;
  if (name !== chosenName()) {
    history.replaceState(null, "", `#${new URLSearchParams({ name })}`);
    mustAskAgain = true;
    return;
  }
  if (name && name !== shown?.name) remember("publication", name);
  if (state.publication) remember(`about ${name}`, state.publication);
  shown = state;
  file = state.files.find(({ path }) => path === recall(`file ${name}`)) ?? state.files[0] ?? null;
  showHeader(state);
  showNotice(state);
  showStatus(statusOf(state));
  showMessages(state.diagnostics);
  showSecrets(state.withheld);
  await showFile(state);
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
      const next = await stateOf(name, recall(`file ${name}`) ?? "").catch(() => null);
      if (!next) showStatus(["bad", "dicepress has stopped. Start it again to go on."]);
      else if (name === chosenName()) await show(next);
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
toggle("follow", "follow", true, followAgain);
part("zoom-in").onclick = () => zoomBy(1);
part("zoom-out").onclick = () => zoomBy(-1);
part("zoom-fit").onclick = () => zoomBy(0);
part("publication").onchange = () => {
  location.hash = String(new URLSearchParams({ name: part("publication").value }));
};
part("file").onchange = () => {
  if (!shown) return;
  remember(`file ${shown.name}`, part("file").value);
  refresh();
};
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  const step = { "+": 1, "=": 1, "-": -1, 0: 0 }[key];
  const isTyping = target instanceof Element && target.closest("input, select, textarea, .cm-editor, dialog");
  if (step !== undefined && file?.pages && !ctrlKey && !metaKey && !altKey && !isTyping) zoomBy(step);
});
watchPointer();
addEventListener("hashchange", refresh);
onNews(refresh);

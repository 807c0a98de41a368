// The arrangement of the window, which is remembered: the fold, the sidebar, the divider, and light or dark.

import { part } from "../preview/dom.js";
import { recall, remember } from "../preview/memory.js";
import { session } from "./requests.js";

const WIDTHS = { least: 25, usual: 58, most: 80 };
const tabs = [...part("tabs").querySelectorAll("button")];
/** @param {HTMLElement} tab */
const panelOf = (tab) => /** @type {EditorPart} */ (tab.getAttribute("aria-controls"));

const look = {
  isFolded: session.hasOwnEditor,
  hasSidebar: innerWidth > 900,
  width: WIDTHS.usual,
  tab: "files",
  ...recall("view"),
};

export const isFolded = () => look.isFolded;

function arrange() {
  document.body.classList.toggle("folded", look.isFolded);
  document.body.classList.toggle("without-sidebar", !look.hasSidebar);
  document.documentElement.dataset.scheme = look.scheme ?? "";
  part("show-editor").ariaPressed = String(!look.isFolded);
  part("show-sidebar").ariaExpanded = String(look.hasSidebar);
  part("editor").style.setProperty("--editor-width", `${look.width}%`);
  part("divider").ariaValueNow = String(Math.round(look.width));
  for (const tab of tabs) {
    const isChosen = panelOf(tab) === look.tab;
    Object.assign(tab, { ariaSelected: String(isChosen), tabIndex: isChosen ? 0 : -1 });
    part(panelOf(tab)).hidden = !isChosen;
  }
}

/** @param {Partial<EditorLook>} choice */
function change(choice) {
  Object.assign(look, choice);
  remember("view", { ...recall("view"), ...choice });
  arrange();
}

export const unfold = () => look.isFolded && change({ isFolded: false });

/** @param {string} tab */
export function showTab(tab) {
  unfold();
  change({ tab, hasSidebar: true });
  dispatchEvent(new CustomEvent("tab-shown", { detail: tab }));
}

/** @param {number} width */
const resize = (width) => change({ width: Math.min(WIDTHS.most, Math.max(WIDTHS.least, width)) });
/** @param {KeyboardEvent} event */
const stepOf = ({ key }) => ({ ArrowLeft: -1, ArrowRight: 1 })[key] ?? 0;

for (const [index, tab] of tabs.entries()) {
  tab.onclick = () => showTab(panelOf(tab));
  tab.onkeydown = (event) => {
    if (!stepOf(event)) return;
    const next = tabs[(index + stepOf(event) + tabs.length) % tabs.length];
    next.click();
    next.focus();
  };
}
part("show-editor").onclick = () => change({ isFolded: !look.isFolded });
part("show-sidebar").onclick = () => change({ hasSidebar: !look.hasSidebar });
part("switch-scheme").onclick = () => {
  const isDark = look.scheme ? look.scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  change({ scheme: isDark ? "light" : "dark" });
};
part("divider").onpointerdown = (event) => {
  event.preventDefault();
  part("divider").setPointerCapture(event.pointerId);
};
part("divider").onpointermove = ({ pointerId, clientX }) => {
  if (part("divider").hasPointerCapture(pointerId)) resize((100 * clientX) / innerWidth);
};
part("divider").onkeydown = (event) => {
  if (stepOf(event)) resize(look.width + 2 * stepOf(event));
};
arrange();

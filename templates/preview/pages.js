// A PDF as pictures of its pages: their arrangement, and the loading of those in sight.

import { desk, file, GAP, indexOf, pages, pixelsOf, setFile } from "./desk.js";
import { addressOf, made, part, swapPicture } from "./dom.js";
import { recall, remember } from "./memory.js";
import { goTo, recallPlace, restorePlace } from "./place.js";
import { forgetBlocks } from "./pointing.js";
import { guidesOf } from "./server.js";
import { loadThumbnails, setThumbnails } from "./thumbnails.js";

const ACTUAL_SIZE = 96 / 72;
const ZOOMS = [0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4];
const LARGEST_FIT = 1.6 * ACTUAL_SIZE;
// Cards are for comparing, so more of them is better than larger ones.
const SMALL_PAGE = 260;
const LARGEST_FIT_OF_SMALL = 1.1 * ACTUAL_SIZE;
// Facing pages are shown only while they can be this large.
const SMALLEST_FACING = 0.75 * ACTUAL_SIZE;
// The height of the bars above and below the pages.
const BARS = 116;

/** @type {Set<HTMLElement>} */
const inSight = new Set();
let isBound = false;
// Turns points into CSS pixels.
let scale = 1;
/** @type {Guides | null} */
let guides = null;

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) {
      if (target instanceof HTMLElement) inSight[isIntersecting ? "add" : "delete"](target);
    }
    loadPictures();
  },
  { root: desk, rootMargin: "60% 0px" },
);

/** @type {(next: Pdf, bound: boolean) => void} */
export function showPages(next, bound) {
  const isOtherFile = next.path !== file.path;
  const isSame = !isOtherFile && next.stamp === file.stamp && bound === isBound;
  // An edit can move the lines of the source and leave the pages as they were.
  forgetBlocks();
  if (isSame) return void loadPictures();
  setFile(next);
  isBound = bound;
  const kept = isOtherFile ? 0 : file.pages.length;
  for (const page of [...pages].slice(kept)) {
    watcher.unobserve(page);
    inSight.delete(page);
    page.remove();
  }
  for (let index = pages.length; index < file.pages.length; index++) {
    const picture = made("img", { className: "picture", alt: `Page ${index + 1}` });
    const page = made("div", { className: "page" }, picture, made("div", { className: "guides" }));
    page.dataset.index = String(index);
    desk.append(page);
    watcher.observe(page);
  }
  if (isOtherFile) {
    recallPlace();
    guides = null;
  }
  part("page-count").textContent = String(file.pages.length);
  setThumbnails(kept, isBound, goTo);
  arrange();
  if (recall("guides")) showGuides();
}

// Arrangement

function arrange() {
  if (!file.path || !desk.clientWidth) return;
  // The commonest width, so that one landscape page does not shrink a whole book.
  const width = file.pages.map(([across]) => across).sort((a, b) => a - b)[Math.floor(file.pages.length / 2)];
  const across = width + 2 * (guides?.bleed ?? 0);
  const room = desk.clientWidth - 2 * GAP - 1;
  const zoom = recall("zoom");
  const fitted =
    isBound && room / (2 * across) >= SMALLEST_FACING ? scaleOfSpread(room / (2 * across)) : room / across;
  scale = zoom
    ? zoom * ACTUAL_SIZE
    : Math.min(width < SMALL_PAGE && !isBound ? LARGEST_FIT_OF_SMALL : LARGEST_FIT, fitted);
  const isFacing = isBound && 2 * across * scale <= room + 0.5;
  const columns = isBound ? (isFacing ? 2 : 1) : Math.floor((room + GAP) / (across * scale + GAP));
  desk.style.setProperty(
    "--columns",
    String(Math.max(1, Math.min(columns, isBound ? 2 : file.pages.length))),
  );
  // Whole pixels of the screen, or the picture would be blurred to fit.
  /** @param {number} points */
  const snapped = (points) => `${Math.floor(points * scale * devicePixelRatio) / devicePixelRatio}px`;
  for (const name of /** @type {const} */ (["bleed", "safe", "gutter"]))
    desk.style.setProperty(`--${name}-width`, snapped(guides?.[name] ?? 0));
  desk.classList.toggle("bound", isBound);
  desk.classList.toggle("facing", isFacing);
  desk.classList.toggle("guided", Boolean(guides));
  file.pages.forEach(([pageWidth, pageHeight], index) => {
    const fit = zoom ? 1 : Math.min(1, width / pageWidth);
    Object.assign(pages[index].style, { width: snapped(pageWidth * fit), height: snapped(pageHeight * fit) });
  });
  part("zoom-fit").textContent = zoom ? `${Math.round(zoom * 100)}%` : "Fit";
  restorePlace();
  loadPictures();
}

// A spread that is nearly all in sight is shown whole. It goes by the window, so that messages do not resize it.
/** @param {number} byWidth */
function scaleOfSpread(byWidth) {
  const byHeight = (innerHeight - BARS - 2 * GAP) / (file.pages[0][1] + 2 * (guides?.bleed ?? 0));
  return byHeight > 0.8 * byWidth ? Math.min(byWidth, byHeight) : byWidth;
}

/** @param {number} step */
export function zoomBy(step) {
  const now = scale / ACTUAL_SIZE;
  const next =
    step > 0 ? ZOOMS.find((zoom) => zoom > now + 0.01) : ZOOMS.findLast((zoom) => zoom < now - 0.01);
  remember("zoom", step ? (next ?? now) : 0);
  arrange();
  desk.scrollLeft = (desk.scrollWidth - desk.clientWidth) / 2;
}

export async function showGuides() {
  const asked = file;
  const found =
    recall("guides") && asked.path.endsWith(".pdf") ? await guidesOf(asked).catch(() => null) : null;
  if (asked !== file) return;
  guides = recall("guides") ? found : null;
  /** @param {number} points */
  const millimetres = (points) => `${Number(((points * 25.4) / 72).toFixed(1))} mm`;
  part("legend").hidden = !guides || desk.hidden;
  if (guides) {
    part("bleed-legend").textContent = guides.bleed ? `bleed ${millimetres(guides.bleed)}` : "no bleed";
    part("safe-legend").textContent =
      `safe ${millimetres(guides.safe)}${guides.shop ? ` (${guides.shop})` : ""}`;
  }
  arrange();
}

// Pictures

let isLoading = false;
let mustLoadAgain = false;

// One at a time and the nearest first, so that a fast scroll or a resize leaves no queue behind it.
async function loadPictures() {
  mustLoadAgain = true;
  if (isLoading) return;
  isLoading = true;
  while (mustLoadAgain) {
    mustLoadAgain = false;
    await null;
    const middle = desk.scrollTop + desk.clientHeight / 2;
    /** @param {HTMLElement} page */
    const distance = (page) =>
      page.querySelector(".flash, .cursor") ? 0 : Math.abs(page.offsetTop + page.offsetHeight / 2 - middle);
    for (const page of [...inSight].sort((a, b) => distance(a) - distance(b))) {
      if (mustLoadAgain || desk.hidden) break;
      await loadPicture(page);
    }
  }
  isLoading = false;
  loadThumbnails();
}

/** @param {HTMLElement} page */
async function loadPicture(page) {
  const { path, stamp } = file;
  const address = `${addressOf(path)}?page=${indexOf(page)}&pixels=${pixelsOf(page)}&stamp=${stamp}${guides ? "&bleed=1" : ""}`;
  if (await swapPicture(page.getElementsByTagName("img")[0], address)) page.dataset.stamp = stamp;
}

new ResizeObserver(arrange).observe(desk);

// A window that is dragged to another screen keeps its size, but needs other pictures.
function watchResolution() {
  const changed = () => {
    arrange();
    watchResolution();
  };
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", changed, { once: true });
}
watchResolution();

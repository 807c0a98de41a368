// A PDF as pictures of its pages: their arrangement, the reader's place, and what is drawn over them.
// Lengths from the server are in points, and `scale` turns them into CSS pixels.

import { addressOf, made, part, swapPicture } from "./dom.js";
import { recall, remember } from "./memory.js";
import { ask } from "./server.js";
import { edit, pointAt } from "./source.js";
import { loadThumbnails, markThumbnail, setThumbnails } from "./thumbnails.js";

const ACTUAL_SIZE = 96 / 72;
const ZOOMS = [0.25, 0.33, 0.5, 0.67, 0.8, 1, 1.25, 1.5, 2, 3, 4];
const LARGEST_FIT = 1.6 * ACTUAL_SIZE;
// Cards are for comparing, so more of them is better than larger ones.
const SMALL_PAGE = 260;
const LARGEST_FIT_OF_SMALL = 1.1 * ACTUAL_SIZE;
// Facing pages are shown only while they can be this large.
const SMALLEST_FACING = 0.75 * ACTUAL_SIZE;
const GAP = 16;
// The height of the header and the footer together.
const BARS = 74;
const MOST_PIXELS = 5000;

const desk = part("pages");
const inSight = new Set();
let file = null;
let isBound = false;
let scale = 1;
let guides = null;
let place = { page: 0, share: 0 };
let restoredTo = null;
let blocksByPage = new Map();
let sketchStamp = "";

const pageAt = (index) => desk.children[Math.max(0, Math.min(index, desk.children.length - 1))];
const margin = () => desk.firstChild.offsetTop;
const indexOf = (page) => Number(page.dataset.index);

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
    loadPictures();
  },
  { root: desk, rootMargin: "60% 0px" },
);

export function showPages(next, bound) {
  const isOtherFile = next.path !== file?.path;
  const isSame = !isOtherFile && next.stamp === file.stamp && bound === isBound;
  // An edit can move the lines of the source and leave the pages as they were.
  blocksByPage = new Map();
  if (isSame) return void loadPictures();
  [file, isBound] = [next, bound];
  for (const page of [...desk.children].slice(isOtherFile ? 0 : file.pages.length)) {
    watcher.unobserve(page);
    inSight.delete(page);
    page.remove();
  }
  for (let index = desk.children.length; index < file.pages.length; index++) {
    const picture = made("img", { className: "picture", alt: `Page ${index + 1}` });
    desk.append(made("div", { className: "page" }, picture, made("div", { className: "guides" })));
    desk.lastChild.dataset.index = index;
    watcher.observe(desk.lastChild);
  }
  if (isOtherFile) [place, guides] = [recall(`place ${file.path}`) ?? { page: 0, share: 0 }, null];
  part("page-count").textContent = file.pages.length;
  setThumbnails(file, isBound, goTo);
  arrange();
  if (recall("guides")) showGuides();
}

// Arrangement

function arrange() {
  if (!file || !desk.clientWidth) return;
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
  desk.style.setProperty("--columns", Math.max(1, Math.min(columns, isBound ? 2 : file.pages.length)));
  // Whole pixels of the screen, or the picture would be blurred to fit.
  const snapped = (points) => `${Math.floor(points * scale * devicePixelRatio) / devicePixelRatio}px`;
  for (const name of ["bleed", "safe", "gutter"])
    desk.style.setProperty(`--${name}-width`, snapped(guides?.[name] ?? 0));
  desk.classList.toggle("bound", isBound);
  desk.classList.toggle("facing", isFacing);
  desk.classList.toggle("guided", Boolean(guides));
  file.pages.forEach(([pageWidth, pageHeight], index) => {
    const fit = zoom ? 1 : Math.min(1, width / pageWidth);
    Object.assign(desk.children[index].style, {
      width: snapped(pageWidth * fit),
      height: snapped(pageHeight * fit),
    });
  });
  part("zoom-fit").textContent = zoom ? `${Math.round(zoom * 100)}%` : "Fit";
  restorePlace();
  loadPictures();
}

// A spread that is nearly all in sight is shown whole. It goes by the window, so that messages do not resize it.
function scaleOfSpread(byWidth) {
  const byHeight = (innerHeight - BARS - 2 * GAP) / (file.pages[0][1] + 2 * (guides?.bleed ?? 0));
  return byHeight > 0.8 * byWidth ? Math.min(byWidth, byHeight) : byWidth;
}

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
    recall("guides") && asked ? await ask(addressOf(asked.path), { guides: 1 }).catch(() => null) : null;
  if (asked !== file) return;
  guides = recall("guides") ? found : null;
  const millimetres = (points) => `${Number(((points * 25.4) / 72).toFixed(1))} mm`;
  const legend = part("legend");
  legend.hidden = !guides || desk.hidden;
  if (guides) {
    legend.firstChild.textContent = guides.bleed ? `bleed ${millimetres(guides.bleed)}` : "no bleed";
    legend.lastChild.textContent = `safe ${millimetres(guides.safe)}${guides.shop ? ` (${guides.shop})` : ""}`;
  }
  arrange();
}

// Pictures

const pixelsOf = (page) =>
  Math.min(
    MOST_PIXELS,
    Math.round(Math.max(parseFloat(page.style.width), parseFloat(page.style.height)) * devicePixelRatio),
  );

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
    const distance = (page) =>
      page.querySelector(".patch, .flash") ? 0 : Math.abs(page.offsetTop + page.offsetHeight / 2 - middle);
    for (const page of [...inSight].sort((a, b) => distance(a) - distance(b))) {
      if (mustLoadAgain || desk.hidden) break;
      await loadPicture(page);
    }
  }
  isLoading = false;
  loadThumbnails();
}

async function loadPicture(page) {
  const { path, stamp } = file;
  const address = `${addressOf(path)}?page=${indexOf(page)}&pixels=${pixelsOf(page)}&stamp=${stamp}${guides ? "&bleed=1" : ""}`;
  if (await swapPicture(page.firstChild, address)) page.dataset.stamp = stamp;
  dropOldPatches(page);
}

// Drawn over the pages

function covering(element, index, [left, top, right, bottom]) {
  const [width, height] = file.pages[index];
  const share = (length, whole) => `${(100 * length) / whole}%`;
  Object.assign(element.style, {
    left: share(left, width),
    top: share(top, height),
    width: share(right - left, width),
    height: share(bottom - top, height),
  });
  return element;
}

// A patch stays until the true page has arrived beneath it.
function dropOldPatches(page) {
  for (const patch of page.querySelectorAll(".patch")) {
    const isOutdated = !sketchStamp || patch.dataset.over !== file.stamp;
    if (isOutdated && page.dataset.stamp === file.stamp) patch.remove();
  }
}

export async function showSketch(name, sketch) {
  if ((sketch?.stamp ?? "") === sketchStamp) return;
  const stamp = (sketchStamp = sketch?.stamp ?? "");
  if (!sketch) return void [...desk.children].forEach(dropOldPatches);
  const over = file.stamp;
  for (const [index, { page, area }] of sketch.patches.entries()) {
    const query = new URLSearchParams({ name, index, pixels: pixelsOf(pageAt(page)), stamp });
    const patch = made("img", { className: "patch", alt: "", src: `/.patch?${query}` });
    const hasArrived = await patch.decode().then(
      () => true,
      () => false,
    );
    if (!hasArrived || stamp !== sketchStamp || over !== file.stamp) return;
    if (!index) for (const old of desk.querySelectorAll(".patch")) old.remove();
    patch.dataset.over = over;
    pageAt(page).append(covering(patch, page, area));
  }
}

// The place is a page and how far down it the window starts, which outlasts any change of size.

function restorePlace() {
  const page = pageAt(place.page);
  desk.scrollTop = page.offsetTop - margin() + place.share * page.offsetHeight;
  restoredTo = desk.scrollTop;
  showPageNumber();
}

function notePlace() {
  const top = desk.scrollTop + margin();
  const page = [...desk.children].find((page) => page.offsetTop + page.offsetHeight > top) ?? desk.lastChild;
  const noted = pageAt(place.page);
  const index = indexOf(noted.offsetTop === page.offsetTop ? noted : page);
  setPlace({ page: index, share: (top - page.offsetTop) / page.offsetHeight });
}

function setPlace(next) {
  place = next;
  remember(`place ${file.path}`, place);
  showPageNumber();
}

function showPageNumber() {
  const page = pageAt(place.page);
  const isLeaving =
    page.offsetTop + page.offsetHeight - desk.scrollTop < Math.min(desk.clientHeight, page.offsetHeight) / 3;
  const below = isLeaving && [...desk.children].find((other) => other.offsetTop > page.offsetTop);
  const index = indexOf(below || page);
  if (document.activeElement !== part("page-number")) part("page-number").value = index + 1;
  markThumbnail(index);
}

export function goTo(index) {
  setPlace({ page: indexOf(pageAt(index)), share: 0 });
  restorePlace();
}

// It scrolls only if it must, since pages that jump at every save would be tiring.
export function reveal({ page: index, area }, scrolls) {
  const page = desk.children[index];
  if (!page) return;
  const [top, bottom] = [area[1], area[3]].map(
    (down) => page.offsetTop + (down / file.pages[index][1]) * page.offsetHeight,
  );
  const fits = bottom - top < desk.clientHeight;
  const isInSight = fits
    ? top >= desk.scrollTop && bottom <= desk.scrollTop + desk.clientHeight
    : top < desk.scrollTop + desk.clientHeight && bottom > desk.scrollTop;
  if (scrolls && !isInSight) {
    const showsWholePage = page.offsetHeight + 2 * GAP <= desk.clientHeight;
    const start = top - Math.max(GAP, (desk.clientHeight - (bottom - top)) / 3);
    setPlace({
      page: index,
      share: showsWholePage ? 0 : Math.max(0, (start - page.offsetTop) / page.offsetHeight),
    });
    restorePlace();
  }
  const isSideways =
    page.offsetLeft + page.offsetWidth < desk.scrollLeft ||
    page.offsetLeft > desk.scrollLeft + desk.clientWidth;
  if (scrolls && isSideways) desk.scrollLeft = page.offsetLeft - GAP;
  desk.querySelector(".flash")?.remove();
  page.append(
    covering(
      made("div", { className: "flash", onanimationend: ({ target }) => target.remove() }),
      index,
      area,
    ),
  );
}

// Pointing and clicking

async function blockUnder(event) {
  const page = event.target.closest(".page");
  if (!page) return null;
  const index = indexOf(page);
  const box = page.getBoundingClientRect();
  const [width, height] = file.pages[index];
  const [x, y] = [
    ((event.clientX - box.left) / box.width) * width,
    ((event.clientY - box.top) / box.height) * height,
  ];
  if (!blocksByPage.has(index))
    blocksByPage.set(
      index,
      ask(addressOf(file.path), { blocks: index }).catch(() => []),
    );
  const slack = 3;
  const distance = ({ area: [left, top, right, bottom] }) =>
    Math.max(0, left - x, x - right, top - y, y - bottom);
  const size = ({ area: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const near = (await blocksByPage.get(index)).filter((block) => distance(block) <= slack);
  return near.sort((a, b) => size(a) - size(b))[0] ?? null;
}

function outline(block) {
  desk.querySelector(".hover")?.remove();
  desk.querySelector(".points")?.classList.remove("points");
  pointAt(block);
  const page = block && desk.children[block.page];
  page?.append(covering(made("div", { className: "hover" }), block.page, block.area));
  page?.classList.add("points");
}

desk.onpointermove = async (event) => outline(await blockUnder(event));
desk.onpointerleave = () => outline(null);
desk.onclick = async (event) => {
  const block = await blockUnder(event);
  if (block) edit(block);
};
desk.onscroll = () => {
  outline(null);
  if (file && desk.clientWidth && desk.scrollTop !== restoredTo) {
    restoredTo = null;
    notePlace();
  }
};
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

// The reader's place among the pages.

import { covering, desk, file, GAP, indexOf, pageAt, pages } from "./desk.js";
import { made, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { markThumbnail } from "./thumbnails.js";

/** @type {PagePlace} */
let place = { page: 0, share: 0 };
/** @type {number | null} */
let restoredTo = null;

const numberBox = part("page-number");
let isTyping = false;

const margin = () => pages[0].offsetTop;

export function recallPlace() {
  const kept = recall(`place ${file.path}`);
  place = kept && "page" in kept ? kept : { page: 0, share: 0 };
}

export function restorePlace() {
  const page = pageAt(place.page);
  desk.scrollTop = page.offsetTop - margin() + place.share * page.offsetHeight;
  restoredTo = desk.scrollTop;
  showPageNumber();
}

function notePlace() {
  const top = desk.scrollTop + margin();
  const page = [...pages].find((page) => page.offsetTop + page.offsetHeight > top) ?? pages[pages.length - 1];
  const noted = pageAt(place.page);
  const index = indexOf(noted.offsetTop === page.offsetTop ? noted : page);
  setPlace({ page: index, share: (top - page.offsetTop) / page.offsetHeight });
}

/** @param {PagePlace} next */
function setPlace(next) {
  place = next;
  remember(`place ${file.path}`, place);
  showPageNumber();
}

function showPageNumber() {
  const page = pageAt(place.page);
  const isLeaving =
    page.offsetTop + page.offsetHeight - desk.scrollTop < Math.min(desk.clientHeight, page.offsetHeight) / 3;
  const below = isLeaving && [...pages].find((other) => other.offsetTop > page.offsetTop);
  // The last pages may never reach the top of the window.
  const isAtEnd =
    restoredTo === null && desk.scrollTop > 0 && desk.scrollTop + desk.clientHeight >= desk.scrollHeight - 1;
  const index = isAtEnd ? pages.length - 1 : indexOf(below || page);
  if (!isTyping && numberBox.value !== String(index + 1)) {
    numberBox.value = String(index + 1);
    if (document.activeElement === numberBox) numberBox.select();
  }
  markThumbnail(index);
}

/** @param {number} index */
export function goTo(index) {
  setPlace({ page: indexOf(pageAt(index)), share: 0 });
  restorePlace();
}

// It scrolls only if it must, since pages that jump at every save would be tiring.
/** @param {PageFocus} block */
export function scrollToBlock({ page: index, area, down }) {
  const page = pages[index];
  if (!page) return;
  const scale = page.offsetHeight / file.pages[index][1];
  // Of a block that is taller than the window, the part around `down`.
  const reach = desk.clientHeight / 4 / scale;
  const fits = (area[3] - area[1]) * scale + 2 * GAP < desk.clientHeight;
  const wanted = fits
    ? [area[1], area[3]]
    : [Math.max(area[1], down - reach), Math.min(area[3], down + reach)];
  const [top, bottom] = wanted.map((points) => page.offsetTop + points * scale);
  if (top < desk.scrollTop || bottom > desk.scrollTop + desk.clientHeight) {
    const showsWholePage = page.offsetHeight + 2 * GAP <= desk.clientHeight;
    const start = top - Math.max(GAP, (desk.clientHeight - (bottom - top)) / 3);
    setPlace({
      page: index,
      share: showsWholePage ? 0 : Math.max(0, (start - page.offsetTop) / page.offsetHeight),
    });
    restorePlace();
  }
  // Of a block that is wider than the window, any part that fills it will do.
  const [left, right] = [area[0], area[2]].map((points) => page.offsetLeft + points * scale);
  const inSight = Math.min(right, desk.scrollLeft + desk.clientWidth) - Math.max(left, desk.scrollLeft);
  if (inSight < Math.min(right - left, desk.clientWidth - GAP) - 1) {
    desk.scrollLeft = left - Math.max(GAP, (desk.clientWidth - (right - left)) / 2);
  }
}

/** @type {(block: PageArea | null, look: Look) => void} */
export function mark(block, look) {
  desk.querySelector(".cursor")?.remove();
  if (!block || !pages[block.page] || look === "none") return;
  if (look === "flash") desk.querySelector(".flash")?.remove();
  const marker = made("div", { className: look === "flash" ? "flash" : "cursor" });
  marker.onanimationend = () => marker.remove();
  pages[block.page].append(covering(marker, block.page, block.area));
}

/** @param {boolean} obeys */
function endTyping(obeys) {
  const number = Number.parseInt(numberBox.value, 10);
  isTyping = false;
  if (obeys && !Number.isNaN(number)) goTo(number - 1);
  else showPageNumber();
}

numberBox.onfocus = () => numberBox.select();
numberBox.oninput = () => {
  isTyping = true;
};
numberBox.onblur = () => endTyping(isTyping);
numberBox.onkeydown = ({ key }) => {
  if (key !== "Enter" && key !== "Escape") return;
  endTyping(key === "Enter");
  desk.focus();
};

desk.addEventListener("scroll", () => {
  if (file.path && desk.clientWidth && desk.scrollTop !== restoredTo) {
    restoredTo = null;
    isTyping = false;
    notePlace();
  }
});

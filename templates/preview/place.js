// The reader's place among the pages.

import { covering, desk, file, GAP, indexOf, pageAt, pages } from "./desk.js";
import { made, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { markThumbnail } from "./thumbnails.js";

/** @type {PagePlace} */
let place = { page: 0, share: 0 };
/** @type {number | null} */
let restoredTo = null;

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
  const index = indexOf(below || page);
  if (document.activeElement !== part("page-number")) part("page-number").value = String(index + 1);
  markThumbnail(index);
}

/** @param {number} index */
export function goTo(index) {
  setPlace({ page: indexOf(pageAt(index)), share: 0 });
  restorePlace();
}

// It scrolls only if it must, since pages that jump at every save would be tiring.
/** @type {(block: PageArea, scrolls: boolean) => void} */
export function reveal({ page: index, area }, scrolls) {
  const page = pages[index];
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
  const flash = made("div", { className: "flash" });
  flash.onanimationend = () => flash.remove();
  page.append(covering(flash, index, area));
}

desk.addEventListener("scroll", () => {
  if (file.path && desk.clientWidth && desk.scrollTop !== restoredTo) {
    restoredTo = null;
    notePlace();
  }
});

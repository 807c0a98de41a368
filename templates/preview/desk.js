// The PDF that is on show, and the element of each of its pages. Lengths from the server are in points.

import { part } from "./dom.js";

export const GAP = 16;
const MOST_PIXELS = 5000;
export const desk = part("pages");
export const pages = /** @type {HTMLCollectionOf<HTMLElement>} */ (desk.children);

// It has no path until there is one to show.
/** @type {Pdf} */
export let file = { path: "", stamp: "", pages: [] };

/** @param {Pdf} next */
export function setFile(next) {
  file = next;
}

/** @param {number} index */
export const pageAt = (index) => pages[Math.max(0, Math.min(index, pages.length - 1))];
/** @param {HTMLElement} page */
export const indexOf = (page) => Number(page.dataset.index);

/** @type {(element: HTMLElement, index: number, area: Area) => HTMLElement} */
export function covering(element, index, [left, top, right, bottom]) {
  const [width, height] = file.pages[index];
  /** @type {(length: number, whole: number) => string} */
  const share = (length, whole) => `${(100 * length) / whole}%`;
  Object.assign(element.style, {
    left: share(left, width),
    top: share(top, height),
    width: share(right - left, width),
    height: share(bottom - top, height),
  });
  return element;
}

/** @param {HTMLElement} page */
export const pixelsOf = (page) =>
  Math.min(
    MOST_PIXELS,
    Math.round(Math.max(parseFloat(page.style.width), parseFloat(page.style.height)) * devicePixelRatio),
  );

// The strip of small pages.

import { file } from "./desk.js";
import { addressOf, made, part, swapPicture } from "./dom.js";

const strip = part("thumbnails");
const thumbnails = strip.getElementsByTagName("button");
const frames = strip.getElementsByTagName("span");
const pictures = strip.getElementsByTagName("img");
/** @type {Set<Element>} */
const inSight = new Set();

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
    loadThumbnails();
  },
  { root: strip, rootMargin: "100px" },
);

export function loadThumbnails() {
  for (const thumbnail of inSight) {
    const page = Number(thumbnail.getAttribute("data-page"));
    if (!thumbnail.isConnected || strip.hidden) continue;
    const [width, height] = file.pages[page];
    const pixels = Math.round(Math.max(1, height / width) * thumbnail.clientWidth * devicePixelRatio * 1.5);
    swapPicture(pictures[page], `${addressOf(file.path)}?page=${page}&pixels=${pixels}&stamp=${file.stamp}`);
  }
}

// The first `kept` stay, with their pictures.
/** @type {(kept: number, isBound: boolean, goTo: (page: number) => void) => void} */
export function setThumbnails(kept, isBound, goTo) {
  for (const thumbnail of [...thumbnails].slice(kept)) {
    watcher.unobserve(thumbnail);
    inSight.delete(thumbnail);
    thumbnail.remove();
  }
  strip.classList.toggle("bound", isBound);
  file.pages.forEach(([width, height], page) => {
    if (!thumbnails[page]) {
      const picture = made("span", {}, made("img", { alt: "" }));
      const thumbnail = made(
        "button",
        { className: "thumbnail", ariaLabel: `Page ${page + 1}`, onclick: () => goTo(page) },
        picture,
        String(page + 1),
      );
      thumbnail.dataset.page = String(page);
      strip.append(thumbnail);
      watcher.observe(thumbnail);
    }
    frames[page].style.aspectRatio = `${width} / ${height}`;
  });
}

/** @param {number} page */
export function markThumbnail(page) {
  strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
  thumbnails[page]?.setAttribute("aria-current", "page");
  if (!strip.hidden) thumbnails[page]?.scrollIntoView({ block: "nearest" });
}

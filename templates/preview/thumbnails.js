// The strip of small pages.

import { addressOf, made, part, swapPicture } from "./dom.js";

const strip = part("thumbnails");
const inSight = new Set();
let file = null;

const watcher = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
    loadThumbnails();
  },
  { root: strip, rootMargin: "100px" },
);

export function loadThumbnails() {
  for (const thumbnail of inSight) {
    const page = Number(thumbnail.dataset.page);
    if (!thumbnail.isConnected || strip.hidden) continue;
    const [width, height] = file.pages[page];
    const pixels = Math.round(Math.max(1, height / width) * thumbnail.clientWidth * devicePixelRatio * 1.5);
    swapPicture(
      thumbnail.querySelector("img"),
      `${addressOf(file.path)}?page=${page}&pixels=${pixels}&stamp=${file.stamp}`,
    );
  }
}

export function setThumbnails(next, isBound, goTo) {
  const kept = next.path === file?.path ? next.pages.length : 0;
  file = next;
  for (const thumbnail of [...strip.children].slice(kept)) {
    watcher.unobserve(thumbnail);
    inSight.delete(thumbnail);
    thumbnail.remove();
  }
  strip.classList.toggle("bound", isBound);
  file.pages.forEach(([width, height], page) => {
    if (!strip.children[page]) {
      const picture = made("span", {}, made("img", { alt: "" }));
      strip.append(
        made(
          "button",
          { className: "thumbnail", ariaLabel: `Page ${page + 1}`, onclick: () => goTo(page) },
          picture,
          page + 1,
        ),
      );
      strip.lastChild.dataset.page = page;
      watcher.observe(strip.lastChild);
    }
    strip.children[page].firstChild.style.aspectRatio = `${width} / ${height}`;
  });
}

export function markThumbnail(page) {
  strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
  strip.children[page]?.setAttribute("aria-current", "page");
  if (!strip.hidden) strip.children[page]?.scrollIntoView({ block: "nearest" });
}

// The quick setting of an edit, laid in patches over the last true pages.

import { covering, desk, file, pageAt, pages, pixelsOf } from "./desk.js";
import { made } from "./dom.js";

let sketchStamp = "";

// A patch stays until the true page has arrived beneath it.
/** @param {HTMLElement} page */
export function dropOldPatches(page) {
  for (const patch of page.querySelectorAll(".patch")) {
    const isOutdated = !sketchStamp || patch.getAttribute("data-over") !== file.stamp;
    if (isOutdated && page.dataset.stamp === file.stamp) patch.remove();
  }
}

/** @type {(name: string, sketch: Sketch | null) => Promise<void>} */
export async function showSketch(name, sketch) {
  if ((sketch?.stamp ?? "") === sketchStamp) return;
  const stamp = sketch?.stamp ?? "";
  sketchStamp = stamp;
  if (!sketch) return void [...pages].forEach(dropOldPatches);
  const over = file.stamp;
  for (const [index, { page, area }] of sketch.patches.entries()) {
    const query = new URLSearchParams({
      name,
      index: String(index),
      pixels: String(pixelsOf(pageAt(page))),
      stamp,
    });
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

// Outlines the block under the pointer, or else the nearest, and opens its source on a click.

import { covering, desk, file, indexOf, pages } from "./desk.js";
import { made } from "./dom.js";
import { blocksOn } from "./server.js";
import { edit, pointAt } from "./source.js";

// In points.
const SLACK = 3;
/** @type {Map<number, Promise<PlacedBlock[]>>} */
const blocksByPage = new Map();

export const forgetBlocks = () => blocksByPage.clear();

/** @type {(outer: PageArea, inner: PageArea) => boolean} */
const holds = ({ area: outer }, { area: inner }) =>
  [0, 1].every((axis) => outer[axis] <= inner[axis] + 1 && inner[axis + 2] <= outer[axis + 2] + 1);

/** @type {(event: MouseEvent) => Promise<PlacedBlock | null>} */
async function blockUnder(event) {
  const page = event.target instanceof Element && event.target.closest(".page");
  if (!(page instanceof HTMLElement)) return null;
  const index = indexOf(page);
  const box = page.getBoundingClientRect();
  const [width, height] = file.pages[index];
  const [x, y] = [
    ((event.clientX - box.left) / box.width) * width,
    ((event.clientY - box.top) / box.height) * height,
  ];
  const blocks = blocksByPage.get(index) ?? blocksOn(file, index).catch(() => []);
  blocksByPage.set(index, blocks);
  /** @param {PageArea} block */
  const distance = ({ area: [left, top, right, bottom] }) =>
    Math.hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom));
  /** @param {PageArea} block */
  const size = ({ area: [left, top, right, bottom] }) => (right - left) * (bottom - top);
  const nearest = Math.min(...(await blocks).map(distance));
  const near = (await blocks).filter((block) => distance(block) <= nearest + SLACK);
  // Of those that hold one another, the innermost; of neighbours, the nearer.
  const inner = near.filter(
    (block) => !near.some((other) => size(other) < size(block) && holds(block, other)),
  );
  return inner.sort((a, b) => distance(a) - distance(b) || size(a) - size(b))[0] ?? null;
}

/** @param {PlacedBlock | null} block */
function outline(block) {
  desk.querySelector(".hover")?.remove();
  desk.querySelector(".points")?.classList.remove("points");
  pointAt(block);
  if (!block) return;
  const page = pages[block.page];
  page?.append(covering(made("div", { className: "hover" }), block.page, block.area));
  page?.classList.add("points");
}

export function watchPointer() {
  desk.onpointermove = async (event) => outline(await blockUnder(event));
  desk.onpointerleave = () => outline(null);
  desk.onclick = async (event) => {
    const block = await blockUnder(event);
    if (block) edit({ file: block.file, line: block.line, offset: block.offset, isInSight: true });
  };
  desk.addEventListener("scroll", () => outline(null));
}

// Takes the pages to the cursor, or to the last edit, whichever came later.

import { recall } from "./memory.js";
import { mark, scrollToBlock } from "./place.js";
import { findIn } from "./server.js";
import { markOnSite, webPageInView } from "./site.js";
import { hasEditor, note } from "./source.js";

/** @type {BuildState | null} */
let state = null;
/** @type {BuiltFile | null} */
let file = null;
// Whether the reader had a place in this file before it came into view.
let hadPlace = false;
/** @type {TextPoint | null} */
let lastCursor = null;
/** @type {SourceLine | null} */
let clicked = null;
/** @type {Goal | null} */
let goal = null;
let searches = 0;

/** @type {(next: BuildState, inView: BuiltFile | null) => void} */
export function follow(next, inView) {
  // An edit from before this tab looked is not followed, nor one that the cursor has since left.
  const isEdited = state?.token === next.token && state.change !== next.change;
  if (inView?.path !== file?.path) {
    hadPlace = Boolean(inView && recall(`place ${inView.path}`));
    goal = lastCursor && { cursor: lastCursor, edit: next.edit, yields: file ? true : goal?.yields };
    note("");
  } else if (isEdited && !(goal?.cursor && goal.edit >= next.change)) {
    goal = { cursor: null, edit: next.change };
  }
  [state, file] = [next, inView];
  seek();
}

async function seek() {
  const search = ++searches;
  if (!goal || !state || !file) return;
  const [{ cursor }, { name, edit, building }, isQuiet] = [goal, state, hasEditor()];
  const version = `${file.stamp} ${edit} ${building}`;
  // A web page is about to be loaded again, which would cut a flash short.
  if (goal.version === version || (!isQuiet && (cursor || (building && file.webPages)))) return;
  const found = cursor
    ? await findIn(file.path, cursor, webPageInView()).catch(() => null)
    : { focus: state.focus, isLeftOut: false };
  if (search !== searches || !found) return;
  if (found.isLeftOut) note(`${cursor?.file} is not in “${name}”`);
  else if (!goal.isReached && (cursor || found.focus)) note("");
  show(goal, found.focus, isQuiet);
  // Until the pages have caught up with the text, the block may yet move.
  Object.assign(goal, { version, focus: found.focus, isReached: goal.isReached || !building });
}

/** @param {Focus | null | undefined} focus */
const pageOf = (focus) => focus && ("page" in focus ? focus.page : focus.path);

/** @type {(goal: Goal, focus: Focus | null, isQuiet: boolean) => void} */
function show({ focus: earlier, isReached, yields }, focus, isQuiet) {
  const follows = recall("follow") ?? true;
  const hasMoved = !isReached && JSON.stringify(focus) !== JSON.stringify(earlier);
  const scrolls = follows && hasMoved && !(yields && hadPlace);
  const flashes = !isQuiet && !isReached && pageOf(focus) !== pageOf(earlier);
  /** @type {Look} */
  const look = flashes ? "flash" : isQuiet && follows ? "quiet" : "none";
  if (file?.webPages) {
    markOnSite(focus && "source" in focus ? focus : null, look, scrolls);
  } else {
    const block = focus && "page" in focus ? focus : null;
    if (block && scrolls) scrollToBlock(block);
    mark(block, look);
  }
}

/** @type {(cursor: TextPoint, how?: Partial<Goal>) => void} */
function goToCursor(cursor, how = {}) {
  lastCursor = cursor;
  goal = { cursor, edit: state?.edit ?? 0, ...how };
  seek();
}

// For when Follow is turned on or off.
export function followAgain() {
  goal &&= { cursor: goal.cursor, edit: goal.edit };
  seek();
}

addEventListener("cursor-moved", ({ detail }) => {
  const isReached = clicked?.file === detail.file && clicked.line === detail.line;
  clicked = null;
  // The first is only the editor opening.
  goToCursor(detail, { yields: !lastCursor, isReached });
});
// A block that has been clicked is in sight, though it may start on another page.
addEventListener("source-picked", ({ detail }) => {
  clicked = detail.isInSight ? detail : null;
  if (hasEditor()) goToCursor(detail, { isReached: detail.isInSight });
});

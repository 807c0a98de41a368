// A web page of the project, in a frame. It has another origin, so all goes through messages to bridge.js.

import { addressOf, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { findIn, lineNow } from "./server.js";
import { offerToEdit } from "./source.js";

const frame = part("site");
/** @type {{ path: string, stamp: string, origin: string } | null} */
let shown = null;
// Where the page that is loading should scroll to; until it has, what it says of its place is not kept.
/** @type {ScrollRequest | null} */
let arrival = null;
let inView = "";

export const webPageInView = () => inView;

/** @type {(source?: string) => SourceLine | null} */
function blockAt(source = "") {
  const [, file, line] = /^(.+):(\d+)$/.exec(source) ?? [];
  return file ? { file, line: Number(line) } : null;
}

export function leaveSite() {
  shown = null;
}

/** @type {(path: string, request: ScrollRequest) => void} */
function load(path, request) {
  if (!shown) return;
  [inView, arrival] = [path, request];
  part("open").href = shown.origin + addressOf(path);
  frame.contentWindow?.location.replace(part("open").href);
}

/** @type {(state: BuildState, file: BuiltFile) => Promise<void>} */
export async function showSite(state, file) {
  const next = { path: file.path, stamp: file.stamp, origin: state.filesOrigin };
  if (JSON.stringify(next) === JSON.stringify(shown)) return;
  // A page that is still loading has not yet said that it is the reader's place.
  const unfinished = shown?.path === next.path && arrival && { path: inView, top: 0, ...arrival };
  shown = next;
  const kept = recall(`place ${file.path}`);
  /** @type {WebPlace} */
  let place = unfinished || (kept && "top" in kept ? kept : { path: file.path, top: 0 });
  if (!file.webPages?.includes(place.path)) {
    // A page takes its address from its title, so a retitled one is found again by its source.
    const block = blockAt(place.source);
    const found = block && (await findIn(file.path, block).catch(() => null))?.focus;
    if (shown !== next) return;
    place = found ? { ...place, path: found.path } : { path: file.path, top: 0 };
  }
  load(place.path, { ...(unfinished || {}), top: place.top });
}

/** @type {(block: WebBlock | null, look: Look, scrolls: boolean) => void} */
export function markOnSite(block, look, scrolls) {
  const request = { reveals: block?.source, look, scrolls };
  if (block && block.path !== inView && scrolls) load(block.path, { ...request, top: 0 });
  else if (arrival) arrival = { ...arrival, ...request, scrolls: scrolls || arrival.scrolls };
  else if (shown) frame.contentWindow?.postMessage(request, shown.origin);
}

addEventListener("message", async (/** @type {MessageEvent<BridgeReport>} */ { source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== shown?.origin) return;
  if (data.says === "picked") {
    const printed = blockAt(data.source);
    const block = printed && (await lineNow(shown.path, printed).catch(() => null));
    if (block) offerToEdit(block);
  } else if (data.says === "leaves") {
    const [path, name] = [String(data.path), String(data.path).split("/")[0]];
    remember(`place ${name}/index.html`, { path, top: 0 });
    location.hash = String(new URLSearchParams({ name }));
  } else if (data.says === "loaded" && arrival) {
    frame.contentWindow?.postMessage(arrival, origin);
    arrival = null;
  } else if (["loaded", "moved"].includes(data.says) && !arrival) {
    inView = String(data.path);
    remember(`place ${shown.path}`, {
      path: inView,
      top: Number(data.top),
      source: String(data.source ?? ""),
    });
    part("open").href = origin + addressOf(inView);
  }
});

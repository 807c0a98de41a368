// A web page of the project, in a frame. It has another origin, so all goes through messages to bridge.js.

import { addressOf, part } from "./dom.js";
import { recall, remember } from "./memory.js";
import { findOnSite } from "./server.js";
import { offerToEdit } from "./source.js";

const frame = part("site");
/** @type {{ path: string, stamp: string, origin: string } | null} */
let shown = null;
// Where the page that is loading should scroll to; until it has, what it says of its place is not kept.
/** @type {WebPlace | null} */
let arrival = null;

/** @type {(source?: string) => SourceLine | null} */
function blockAt(source = "") {
  const [, file, line] = /^(.+):(\d+)$/.exec(source) ?? [];
  return file ? { file, line: Number(line) } : null;
}

export function leaveSite() {
  if (shown) offerToEdit(null);
  shown = null;
}

/** @type {(state: BuildState, file: BuiltFile, focus: WebBlock | null) => Promise<void>} */
export async function showSite(state, file, focus) {
  const next = { path: file.path, stamp: file.stamp, origin: state.filesOrigin };
  if (JSON.stringify(next) === JSON.stringify(shown) && !focus) return;
  shown = next;
  const kept = recall(`place ${file.path}`);
  let place = kept && "top" in kept ? kept : { path: file.path, top: 0 };
  if (focus) {
    place = { path: focus.path, top: focus.path === place.path ? place.top : 0, reveals: focus.source };
  } else if (!file.webPages?.includes(place.path)) {
    // A page takes its address from its title, so a retitled one is found again by its source.
    const block = blockAt(place.source);
    const found = block && (await findOnSite(state.name, block).catch(() => null));
    if (shown !== next) return;
    place = found ? { ...place, path: found.path } : { path: file.path, top: 0 };
  }
  arrival = place;
  part("open").href = next.origin + addressOf(place.path);
  frame.contentWindow?.location.replace(part("open").href);
}

addEventListener("message", (/** @type {MessageEvent<BridgeReport>} */ { source, origin, data }) => {
  if (source !== frame.contentWindow || origin !== shown?.origin) return;
  const path = String(data.path);
  if (data.says === "picked") offerToEdit(blockAt(data.source));
  if (data.says === "loaded" && arrival) {
    /** @type {ScrollRequest} */
    const request = { top: arrival.top, reveals: arrival.reveals };
    frame.contentWindow?.postMessage(request, origin);
    arrival = null;
  } else if (["loaded", "moved"].includes(data.says) && !arrival) {
    remember(`place ${shown.path}`, { path, top: Number(data.top), source: String(data.source ?? "") });
    part("open").href = origin + addressOf(path);
  }
});

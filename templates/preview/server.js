// Everything that the page asks of the server.

import { addressOf } from "./dom.js";

let token = "";

/** @type {<Answer>(path: string, query?: Record<string, string>) => Promise<Answer>} */
async function ask(path, query = {}) {
  const answer = await fetch(`${path}?${new URLSearchParams(query)}`);
  if (!answer.ok) throw new Error(`${path}: ${answer.status}`);
  return answer.json();
}

/** @type {<Answer>(path: string, request: object) => Promise<Answer>} */
async function tell(path, request) {
  const options = {
    method: "POST",
    headers: { "X-Preview-Token": token },
    body: JSON.stringify(request),
    keepalive: true,
  };
  return (await fetch(path, options)).json();
}

/** @type {(name: string, path: string) => Promise<BuildState>} */
export async function stateOf(name, path) {
  /** @type {BuildState} */
  const state = await ask("/.state", { name, path });
  token = state.token;
  return state;
}

/** @type {(pdf: Pdf) => Promise<Guides>} */
export const guidesOf = (pdf) => ask(addressOf(pdf.path), { guides: "1" });

/** @type {(pdf: Pdf, page: number) => Promise<PlacedBlock[]>} */
export const blocksOn = (pdf, page) => ask(addressOf(pdf.path), { blocks: String(page) });

// Where the built file at `path` prints a place in the text. Of a site's pages, `webPage` is preferred.
/** @type {(path: string, place: TextPoint, webPage?: string) => Promise<Found>} */
export const findIn = (path, { file, line, offset = 0 }, webPage = "") =>
  ask("/.find", { path, file, line: String(line), offset: String(offset), webPage });

// Where a line that the site at `path` was made from is now.
/** @type {(path: string, printed: SourceLine) => Promise<TextPoint | null>} */
export const lineNow = (path, { file, line }) => ask("/.line", { path, file, line: String(line) });

// What a reader of a publication's proof means by a place such as "p. 12, l. 30".
/** @type {(name: string, place: string) => Promise<CitedPlace>} */
export const citedPlace = (name, place) => ask("/.cited", { name, place });

export const forgetSettings = () => tell("/.forget-settings", {});

/** @type {() => Promise<{ project: string, places: Remembered }>} */
export const loadPlaces = () => ask("/.places");

/** @type {(places: Remembered) => Promise<unknown>} */
export const savePlaces = (places) => tell("/.places", places);

/** @type {(block: SourceLine) => Promise<{ problem: string }>} */
export const openEditor = ({ file, line }) => tell("/.edit", { file, line });

// A browser opens only six connections to one server, so one tab waits for news and passes it to the others.
// A tab out of sight may be put to sleep, so it gives up that job, and catches up when it is seen again.
/** @param {() => void} refresh */
export function onNews(refresh) {
  const channel = new BroadcastChannel("news");
  /** @type {AbortController | undefined} */
  let listening;

  /** @param {AbortSignal} signal */
  async function listen(signal) {
    let known = "";
    while (!signal.aborted) {
      try {
        known = (await (await fetch(`/.news?known=${known}`, { signal })).json()).version;
      } catch {
        if (signal.aborted) return;
        known = "";
        await new Promise((resume) => setTimeout(resume, 500));
      }
      channel.postMessage("");
      refresh();
    }
  }

  function applyForTheJob() {
    listening?.abort();
    if (document.hidden) return;
    listening = new AbortController();
    const { signal } = listening;
    navigator.locks.request("news", { signal }, () => listen(signal)).catch(() => {});
    refresh();
  }

  channel.onmessage = () => document.hidden || refresh();
  document.addEventListener("visibilitychange", applyForTheJob);
  applyForTheJob();
}

// Places and preferences. Each tab has its own, and a new tab starts from the last that any tab told the server.

import { loadPlaces, savePlaces } from "./server.js";

const { project, places } = await loadPlaces();
/** @type {Remembered} */
const ofTab = JSON.parse(sessionStorage.getItem(project) ?? "{}");
/** @type {Remembered} */
let untold = {};
/** @type {number | undefined} */
let timer;

export { project };

/** @type {<Key extends keyof Remembered>(key: Key) => Remembered[Key]} */
export const recall = (key) => ofTab[key] ?? places[key];

/** @type {<Key extends keyof Remembered>(key: Key, value: Remembered[Key]) => void} */
export function remember(key, value) {
  if (JSON.stringify(ofTab[key]) === JSON.stringify(value)) return;
  ofTab[key] = untold[key] = value;
  sessionStorage.setItem(project, JSON.stringify(ofTab));
  clearTimeout(timer);
  timer = setTimeout(tellServer, 200);
}

function tellServer() {
  const told = untold;
  untold = {};
  if (!Object.keys(told).length) return;
  savePlaces(told).catch(() => {
    untold = { ...told, ...untold };
  });
}

addEventListener("pagehide", tellServer);

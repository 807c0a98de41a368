// What stands in for settings or a publication that have gone, and the line above the pages that says so.

import { made, part } from "./dom.js";
import { recall } from "./memory.js";
import { forgetSettings } from "./server.js";

const TROUBLES = {
  broken: "dicepress.yaml has an error",
  emptied: "dicepress.yaml no longer names a publication",
  deleted: "dicepress.yaml has been deleted or moved",
};
/** @type {{ from: string, to: string, edit: number } | null} */
let turn = null;
let drawn = "";

/** @param {BuildState} state */
const isGone = ({ name, publications }) =>
  publications.length > 0 && !publications.some((one) => one.name === name);

// The likest to the one in view, if that has gone. Players may be looking, so only the referee's gives way to the referee's.
/** @type {(state: BuildState, before: BuildState | null) => string} */
export function successorOf(state, before) {
  if (!state.name || !isGone(state)) return "";
  const gone = state.publication ?? recall(`about ${state.name}`);
  const allowed = state.publications.filter(
    (one) => one.audience !== "referee" || gone?.audience === "referee",
  );
  /** @param {Described} one */
  const likeness = (one) =>
    4 * Number(one.format === gone?.format) +
    2 * Number(one.audience === gone?.audience) +
    Number(!before?.publications.some(({ name }) => name === one.name));
  const to = allowed.toSorted((a, b) => likeness(b) - likeness(a))[0]?.name ?? "";
  turn = { from: state.name, to, edit: state.edit };
  return to;
}

/** @param {BuildState} state */
function wordsFor(state) {
  if (state.oldSettings) return `${TROUBLES[state.oldSettings]}, so the last good settings are in use.`;
  if (state.name && isGone(state)) {
    return `There is no publication called “${state.name}” now, and all the others are for the referee. Choose one above.`;
  }
  return turn?.to === state.name && turn.edit === state.edit
    ? `There is no publication called “${turn.from}” now, so this is “${turn.to}”.`
    : "";
}

/** @param {BuildState} state */
export function showNotice(state) {
  const words = wordsFor(state);
  if (words === drawn) return;
  drawn = words;
  const button = made(
    "button",
    {
      title:
        "A booklet for the referee and a site for players. Files listed under secret: are no longer hidden.",
      // If the server has stopped, the status says so.
      onclick: () => forgetSettings().catch(() => {}),
    },
    "Use the default settings",
  );
  const mayBeMeant = state.oldSettings === "deleted" || state.oldSettings === "emptied";
  part("notice").replaceChildren(made("span", {}, words), mayBeMeant ? button : "");
  part("notice").hidden = !words;
}

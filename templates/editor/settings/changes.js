// Asks about the settings, and makes the server's changes to their text as if they had been typed.

import { attempt, toast } from "../dialogs.js";
import { ask, Refusal, Stopped, session } from "../requests.js";
import { openFile, openFiles } from "../text/documents.js";

/** @param {string} name */
export const isSettings = (name) => /(^|\/)dicepress\.yaml$/.test(name);

/** @type {Promise<unknown>} */
let turn = Promise.resolve();

// Each change must start from the text that the last one left.
/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} */
function inTurn(work) {
  const result = turn.then(work);
  turn = result.catch(() => {});
  return result;
}

export const changesMade = () => turn;

/** @type {<Name extends keyof SettingsRequests>(name: Name, request: SettingsRequests[Name][0]) => Promise<SettingsAnswer<Name>>} */
export function consult(name, request) {
  const open = openFiles().filter((file) => isSettings(file.name) && (file.stamp || file.text));
  const texts = Object.fromEntries(open.map((file) => [file.name, file.text]));
  return /** @type {Promise<any>} */ (ask(name, { ...request, texts }));
}

// What is typed in the form is in no file yet, so it waits for a server that has stopped.
/** @type {<Result>(work: () => Promise<Result>) => Promise<Result>} */
async function whenRunning(work) {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    toast(`${error.message} Keep this tab open, and your change will be made then.`);
    const waiting = new AbortController();
    addEventListener("beforeunload", (event) => event.preventDefault(), waiting);
    await new Promise((resume) => addEventListener("state-shown", resume, { once: true }));
    waiting.abort();
    return whenRunning(work);
  }
}

// The tab keeps them over a reload, too. To set a value twice does no harm, unlike the other changes.
const UNMADE = `unmade settings ${session.project}`;
/** @type {object[]} */
let unmade = [];

/** @param {object[]} requests */
function keepUnmade(requests) {
  unmade = requests;
  sessionStorage.setItem(UNMADE, JSON.stringify(requests));
}

export function resumeChanges() {
  for (const request of JSON.parse(sessionStorage.getItem(UNMADE) ?? "[]"))
    attempt(async () =>
      tell("What you last changed in Settings was kept.", await change("change_setting", request)),
    );
}

// False, with nothing changed, if a text is no longer the one that its change was made from.
/** @param {{ name: string, before: string, after: string }[]} edits */
async function apply(edits) {
  const files = await Promise.all(edits.map(({ name }) => openFile(name)));
  if (files.some((file, index) => file.text !== edits[index].before)) return false;
  for (const [index, file] of files.entries()) file.replace(edits[index].after);
  await Promise.all(files.map((file) => file.save()));
  return true;
}

/**
 * `isWanted` may look at the answer first, and decline it.
 * @type {<Name extends keyof SettingsRequests>(name: Name, request: SettingsRequests[Name][0], isWanted?: (answer: SettingsAnswer<Name>) => boolean) => Promise<SettingsAnswer<Name>>}
 */
export function change(name, request, isWanted = () => true) {
  if (name === "change_setting") keepUnmade([...unmade, request]);
  return inTurn(async () => {
    for (let tries = 0; tries < 3; tries++) {
      const answer = await whenRunning(() => consult(name, request));
      if (!isWanted(answer) || (await apply(answer.edits))) return answer;
    }
    throw new Refusal("The settings are being changed elsewhere, so nothing was changed here. Try again.");
  }).finally(() => keepUnmade(unmade.filter((other) => other !== request)));
}

// Says what was done and what came of it, with a way to take it back.
/** @type {(words: string, answer: SettingsEdits, undone?: () => unknown) => void} */
export function tell(words, { edits, notes }, undone) {
  const back = edits.map(({ name, after, undone }) => ({ name, before: after, after: undone }));
  async function run() {
    if (!(await inTurn(() => apply(back))))
      throw new Refusal(
        `${back[0].name} has changed since, so nothing was undone. Open it, and undo there step by step.`,
      );
    await undone?.();
  }
  const whole = [words, ...notes].join(" ").trim();
  if (whole && edits.length) toast(whole, { action: { label: "Undo", run } });
}

// For what redraws itself from the server: calls that come while it is at work are answered by one more round.
/** @type {(work: () => Promise<void>) => () => Promise<void>} */
export function oneAtATime(work) {
  let running = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return running;
    isWaiting = true;
    const start = () => {
      isWaiting = false;
      return work();
    };
    running = running.then(start, start);
    return running;
  };
}

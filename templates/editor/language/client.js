// The connection to the language server, and its way of naming files and places.

import { hoverTooltips, isolateHistory, LSPClient, serverCompletion } from "../libraries/bundle.js";
import { Refusal, renewSession, session } from "../requests.js";
import { openFile, openFiles, saveAll } from "../text/documents.js";
import { addFeature, isMarkdown, isYaml } from "../text/setup.js";

/** @import { Position, Range, WorkspaceEdit } from "vscode-languageserver-protocol" */
/** @import { Text } from "@codemirror/state" */

const RECONNECT_MS = 1000;
const INTERRUPTED =
  "The checking of your text was interrupted, and is starting again. Try again in a moment.";
const SHOWN_TAGS = "p, pre, code, br, hr, strong, em, ul, ol, li, table, thead, tbody, tr, th, td";

/** @param {string} name */
export const uriOf = (name) => session.root + name.split("/").map(encodeURIComponent).join("/");

// Nothing, if it is outside the project.
/** @param {string} uri */
export function nameOf(uri) {
  const [root, path] = [session.root, uri].map((one) => decodeURIComponent(one).normalize());
  return path.toLowerCase().startsWith(root.toLowerCase()) ? path.slice(root.length) : "";
}

/** @type {(doc: Text, position: Position) => number} */
function offsetOf(doc, { line, character }) {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(line + 1);
  return Math.min(to, from + character);
}

/** @type {(doc: Text, range: Range) => { from: number, to: number }} */
export const spanOf = (doc, { start, end }) => ({ from: offsetOf(doc, start), to: offsetOf(doc, end) });

/** @type {(range: Range) => TextPlace} */
export const placeOf = ({ start }) => ({ line: start.line + 1, offset: start.character });

// The server escapes the author's words. Should it ever fail to, only bare formatting gets through.
/** @param {string} html */
function sanitizeHTML(html) {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const element of body.querySelectorAll("*")) {
    if (!element.matches(SHOWN_TAGS)) element.replaceWith(element.textContent);
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
  }
  return body.innerHTML;
}

/** @type {Record<string, (client: LSPClient, params: any) => boolean>} */
export const notificationHandlers = {};

export const client = new LSPClient({
  rootUri: session.root,
  timeout: 60_000,
  sanitizeHTML,
  notificationHandlers,
  extensions: [serverCompletion(), hoverTooltips()],
});

/** @param {string} name */
export const isChecked = (name) => isMarkdown(name) || isYaml(name) || /\.[ct]sv$/i.test(name);

// The open texts as they were when each answer was asked for. Its places hold only for those.
/** @type {WeakMap<object, Map<string, Text>>} */
const askedOf = new WeakMap();
/** @type {Set<(error: Error) => void>} */
const waiting = new Set();

/** @type {<Answer>(method: string, params: object) => Promise<Answer>} */
export async function request(method, params) {
  const docs = new Map(openFiles().map(({ name, view }) => [name, view.state.doc]));
  await connected;
  client.sync();
  /** @type {any} */
  const answer = await new Promise((resolve, reject) => {
    waiting.add(reject);
    client
      .request(method, params)
      .then(resolve, reject)
      .finally(() => waiting.delete(reject));
  });
  if (answer instanceof Object) askedOf.set(answer, docs);
  return answer;
}

// Makes the changes, without waiting for them to be saved. It gives the texts before and after, and a way back.
/** @param {WorkspaceEdit | null} edit */
export async function makeEdit(edit) {
  const changes = Object.entries(edit?.changes ?? {});
  // All are opened first, so that one which cannot be read stops the whole change.
  const files = await Promise.all(changes.map(([uri]) => openFile(nameOf(uri))));
  const docs = edit && askedOf.get(edit);
  const stale = files.find(({ name, view }) => docs?.get(name)?.eq(view.state.doc) === false);
  if (stale) throw new Refusal(`${stale.name} changed in the meantime, so nothing was done. Try again.`);
  const versions = files.map((file, index) => {
    const before = file.text;
    const { doc } = file.view.state;
    file.view.dispatch({
      changes: changes[index][1].map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText })),
      annotations: isolateHistory.of("full"),
    });
    return { file, before, after: file.text };
  });
  async function undo() {
    const edited = versions.find(({ file, after }) => file.text !== after || !openFiles().includes(file));
    if (edited) throw new Refusal(`${edited.file.name} has changed since, so nothing was undone.`);
    for (const { file, before } of versions) file.replace(before);
    await saveAll();
  }
  return { names: files.map(({ name }) => name), versions, undo };
}

/** @param {WorkspaceEdit | null} edit */
export async function applyEdit(edit) {
  const applied = await makeEdit(edit);
  await saveAll();
  return applied;
}

/** @type {Promise<unknown>} */
let connected;

function connect() {
  const socket = new WebSocket(session.languageServer);
  connected = new Promise((resolve, reject) => {
    socket.onopen = () => {
      client.connect({
        send: (message) => socket.readyState === WebSocket.OPEN && socket.send(message),
        subscribe(handler) {
          socket.onmessage = ({ data }) => handler(data);
        },
        unsubscribe() {
          socket.onmessage = null;
        },
      });
      // Typing may have gone on while there was no server.
      client.initializing.then(() => resolve(client.sync()), reject);
    };
    socket.onclose = async () => {
      client.disconnect();
      // Its process may have died alone, and then a new one is a moment away.
      const why = renewSession().then(() => Promise.reject(new Refusal(INTERRUPTED)));
      for (const fail of [reject, ...waiting]) why.catch(fail);
      connected = why;
      connected.catch(() => {});
      do await new Promise((resume) => setTimeout(resume, RECONNECT_MS));
      while (await renewSession().catch(() => true));
      connect();
    };
  });
  connected.catch(() => {});
}

addFeature((name) => (isChecked(name) ? client.plugin(uriOf(name), isYaml(name) ? "yaml" : "markdown") : []));
connect();

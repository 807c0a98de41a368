// The connection to the language server, and its way of naming files and places.

import { hoverTooltips, isolateHistory, LSPClient, serverCompletion } from "../libraries/bundle.js";
import { renewSession, Stopped, session } from "../requests.js";
import { openFile, saveAll } from "../text/documents.js";
import { addFeature, isMarkdown, isYaml } from "../text/setup.js";

/** @import { Position, Range, WorkspaceEdit } from "vscode-languageserver-protocol" */
/** @import { Text } from "@codemirror/state" */

const RECONNECT_MS = 1000;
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
export const isChecked = (name) => isMarkdown(name) || isYaml(name);

/** @type {<Answer>(method: string, params: object) => Promise<Answer>} */
export async function request(method, params) {
  await connected;
  client.sync();
  return client.request(method, params);
}

// Makes the changes and saves them. It gives the names of the files, and a way to take the changes back.
/** @param {WorkspaceEdit | null} edit */
export async function applyEdit(edit) {
  const changes = Object.entries(edit?.changes ?? {});
  // All are opened first, so that one which cannot be read stops the whole change.
  const files = await Promise.all(changes.map(([uri]) => openFile(nameOf(uri))));
  const versions = files.map((file, index) => {
    const before = file.text;
    const { doc } = file.view.state;
    file.view.dispatch({
      changes: changes[index][1].map(({ range, newText }) => ({ ...spanOf(doc, range), insert: newText })),
      annotations: isolateHistory.of("full"),
    });
    return { file, before, after: file.text };
  });
  await saveAll();
  async function undo() {
    const edited = versions.find(({ file, after }) => file.text !== after);
    if (edited) throw new Error(`${edited.file.name} has changed since, so nothing was undone.`);
    for (const { file, before } of versions) file.replace(before);
    await saveAll();
  }
  return { names: files.map(({ name }) => name), undo };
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
      resolve(client.initializing);
    };
    socket.onclose = async () => {
      client.disconnect();
      reject(new Stopped());
      connected = Promise.reject(new Stopped());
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

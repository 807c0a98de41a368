// The open files. Each saves itself, and follows the disk unless that would lose what was typed.

import { diff, EditorState, EditorView, isolateHistory } from "../libraries/bundle.js";
import { ask, Refusal } from "../requests.js";
import { dropDraft, keepDraft } from "./drafts.js";
import { toWrite } from "./setup.js";

const QUIET_MS = 400;
const RETRY_MS = 2000;

/** @type {Map<string, OpenFile>} */
const byName = new Map();
const announce = () => dispatchEvent(new Event("saving-changed"));

/** @type {(old: string, text: string) => { from: number, to: number, insert: string }[]} */
const changesBetween = (old, text) =>
  diff(old, text, { scanLimit: 2000 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: text.slice(fromB, toB),
  }));

/** @param {string} text */
const digestOf = async (text) =>
  new Uint32Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text)), 0, 2).join();

export class OpenFile {
  // The file on the disk, if it has changed while there was unsaved text here. Nothing is saved until the writer chooses.
  /** @type {Version | null} */
  conflict = null;
  /** @type {Error | null} */
  failure = null;
  isKeptInBrowser = true;
  // What the text here was made from.
  #base;
  // The digests of the texts sent since. A save can reach the disk though its answer never comes.
  /** @type {Set<string>} */
  #sent = new Set();
  #saving = Promise.resolve();
  #timer = 0;

  /** @param {string} name @param {Version} version */
  constructor(name, version) {
    this.name = name;
    const listener = EditorView.updateListener.of((update) => update.docChanged && this.#changed());
    this.view = new EditorView({ doc: version.text, extensions: [toWrite(name), listener] });
    this.#base = version;
  }

  get text() {
    return this.view.state.doc.toString();
  }

  get stamp() {
    return this.#base.stamp;
  }

  get isSaved() {
    return !this.conflict && this.text === this.#base.text;
  }

  // Only what differs is changed, so that the cursor stays where it is. It is one step to undo.
  /** @param {string} text */
  replace(text) {
    this.view.dispatch({ changes: changesBetween(this.text, text), annotations: isolateHistory.of("full") });
  }

  // Reverses an earlier change, and leaves whatever has been typed since.
  /** @param {string} before @param {string} after */
  takeBack(before, after) {
    const then = EditorState.create({ doc: after });
    const [back, since] = [before, this.text].map((text) => then.changes(changesBetween(after, text)));
    this.view.dispatch({ changes: back.map(since), annotations: isolateHistory.of("full") });
  }

  // Go on from another version of the file, with this text.
  /** @param {Version} base @param {string} text */
  rebase(base, text) {
    this.#setBase(base);
    this.replace(text);
    this.#changed();
  }

  // Take up unsaved text from another page. It keeps that page's stamp, so a save finds out if the file has changed.
  /** @param {import("./drafts.js").Unsaved} draft */
  resume({ text, stamp, sent }) {
    this.#base = { text: this.#base.text, stamp };
    this.#sent = new Set(sent);
    this.replace(text);
  }

  // It never throws: afterwards, see `isSaved`.
  save() {
    return this.#inTurn(() => this.#send());
  }

  reload() {
    return this.#inTurn(async () => {
      const onDisk = await ask("read", { name: this.name });
      const isOwn = await this.#wasSent(onDisk);
      if (this.isSaved && !onDisk.stamp) this.close();
      else if (isOwn || onDisk.stamp === this.stamp) this.#setBase(onDisk);
      else if (this.isSaved || (onDisk.stamp && onDisk.text === this.text)) this.rebase(onDisk, onDisk.text);
      else this.conflict = onDisk;
    });
  }

  close() {
    clearTimeout(this.#timer);
    byName.delete(this.name);
    dropDraft(this.name);
    this.view.destroy();
    announce();
  }

  async #send() {
    while (!this.isSaved && !this.conflict) {
      const { name, text, stamp } = this;
      // The request goes first, since a page that is closing will not wait for a digest.
      const [answer] = await Promise.all([
        ask("save", { name, text, stamp }),
        digestOf(text).then((digest) => this.#sent.add(digest)),
      ]);
      if ("stamp" in answer) return this.#setBase({ text, stamp: answer.stamp });
      if (await this.#wasSent(answer.conflict)) this.#setBase(answer.conflict);
      else this.conflict = answer.conflict;
    }
  }

  /** @param {Version} version */
  async #wasSent({ text }) {
    return this.#sent.has(await digestOf(text));
  }

  /** @param {Version} base */
  #setBase(base) {
    this.#base = base;
    this.#sent.clear();
    this.conflict = null;
  }

  // One request at a time, or a save could be taken for someone else's change.
  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    this.#saving = this.#saving.then(async () => {
      if (byName.get(this.name) !== this) return;
      this.failure = await work().then(
        () => null,
        (error) => error,
      );
      if (byName.get(this.name) === this) this.#saveAfter(this.failure ? RETRY_MS : QUIET_MS);
    });
    return this.#saving;
  }

  #changed() {
    this.#saveAfter(QUIET_MS);
    dispatchEvent(new CustomEvent("text-changed", { detail: this.name }));
  }

  /** @param {number} delay */
  #saveAfter(delay) {
    clearTimeout(this.#timer);
    if (this.isSaved) {
      dropDraft(this.name);
    } else {
      this.isKeptInBrowser = keepDraft(this.name, {
        text: this.text,
        stamp: this.stamp,
        sent: [...this.#sent],
      });
      if (!this.conflict) this.#timer = setTimeout(() => this.save(), delay);
    }
    announce();
  }
}

export const openFiles = () => [...byName.values()];

// A file that is not on the disk opens empty, and is made when it is first changed.
/** @type {(name: string) => Promise<OpenFile>} */
export async function openFile(name) {
  const open = byName.get(name);
  if (open) return open;
  const version = await ask("read", { name });
  const file = byName.get(name) ?? new OpenFile(name, version);
  byName.set(name, file);
  return file;
}

export async function saveAll() {
  await Promise.all(openFiles().map((file) => file.save()));
  const stuck = openFiles().find((file) => !file.isSaved && (file.conflict || file.failure));
  if (stuck) throw new Refusal(`${stuck.name} is not saved yet. See the message at the top of the window.`);
}

// Reloads each open file that has changed on the disk, and closes each that has gone.
export async function followDisk() {
  const stamps = await ask("stamps", { names: [...byName.keys()] });
  const changed = openFiles().filter((file) => stamps[file.name] !== (file.conflict ?? file).stamp);
  await Promise.all(changed.map((file) => file.reload()));
}

// Small helpers that every part of the page uses.

/** @template {keyof Parts} Id @param {Id} id */
export const part = (id) => /** @type {Parts[Id]} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function made(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} path */
export const addressOf = (path) => `/${path.split("/").map(encodeURIComponent).join("/")}`;

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

export const IS_MAC = /Mac|iP/.test(navigator.platform);

// A message or a hint, with its `code` set as such.
/** @param {string} words */
export const asSentence = (words) =>
  words
    .replace(/^[a-z](?=[a-z]*,? )/gm, (letter) => letter.toUpperCase())
    .split(/`([^`]+)`/)
    .map((run, index) => (index % 2 ? made("code", {}, run) : run));

// The server takes a request of up to half as much again, which allows for base 64.
export const MOST_MEGABYTES = 100;

// `unreadable` is what to tell the writer if it cannot be read, as a folder cannot.
/** @type {(file: File, unreadable: string) => Promise<string>} */
export const base64Of = (file, unreadable) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(unreadable));
    reader.readAsDataURL(file);
  });

// An open menu would close if its options were replaced for nothing.
/** @type {(select: HTMLSelectElement, names: string[], chosen: string) => void} */
export function offer(select, names, chosen) {
  const offered = [...select.options].map((option) => option.value);
  if (String(offered) !== String(names))
    select.replaceChildren(...names.map((name) => new Option(name, name)));
  select.value = chosen;
}

// The old picture stays until the new one can be drawn, so nothing flickers. False if it did not arrive.
/** @type {(image: HTMLImageElement, address: string) => Promise<boolean>} */
export async function swapPicture(image, address) {
  if (image.dataset.wanted === address) return false;
  image.dataset.wanted = address;
  try {
    await made("img", { src: address }).decode();
  } catch {
    if (image.dataset.wanted === address) delete image.dataset.wanted;
    return false;
  }
  if (image.dataset.wanted !== address) return false;
  image.src = address;
  return true;
}

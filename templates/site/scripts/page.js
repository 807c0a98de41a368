// What the other scripts share. They are plain scripts, since a browser loads no modules from file://.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(key.slice(2), value);
    else if (value !== undefined) made.setAttribute(key, String(value));
  }
  made.append(...children);
  return made;
}

/** @type {<Selector extends string>(selector: Selector, within?: ParentNode) => Selected<Selector> | null} */
const one = (selector, within = document) => within.querySelector(selector);
/** @type {<Selector extends string>(selector: Selector, within?: ParentNode) => Selected<Selector>[]} */
const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

// A project's own template may lack the element, so the error names it.
/** @type {<Selector extends string>(selector: Selector, within?: ParentNode) => Selected<Selector>} */
function oneOrFail(selector, within = document) {
  const found = one(selector, within);
  if (!found) throw new Error(`this page has no '${selector}'`);
  return found;
}

/** @param {() => void} start */
const whenReady = (start) => document.addEventListener("DOMContentLoaded", start);
const SITE = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

// Several sites may share a host. An embedded frame may refuse storage, and then this page alone remembers.
/** @type {Partial<Remembered>} */
const unsaved = {};
/** @type {<Key extends keyof Remembered>(key: Key) => Remembered[Key] | null} */
function recall(key) {
  try {
    return unsaved[key] ?? JSON.parse(localStorage.getItem(SITE.pathname + key) ?? "null");
  } catch {
    return null;
  }
}
/** @type {<Key extends keyof Remembered>(key: Key, value: Remembered[Key]) => void} */
function remember(key, value) {
  try {
    localStorage.setItem(SITE.pathname + key, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

// Shows what is remembered: now, when another tab changes it, and when Back brings this page out of the browser's cache.
/** @type {(key: keyof Remembered, show: () => void) => void} */
function follow(key, show) {
  addEventListener("storage", (event) => [null, SITE.pathname + key].includes(event.key) && show());
  addEventListener("pageshow", (event) => event.persisted && show());
  show();
}

// What belongs to this visit to this page, such as a list's filters. Back and reload keep it; a new visit starts afresh.
/** @type {<Key extends keyof Noted>(key: Key) => Noted[Key] | undefined} */
const noted = (key) => history.state?.[key];
/** @type {<Key extends keyof Noted>(key: Key, value: Noted[Key]) => void} */
function note(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

// titles.js and each file in rolls/ hand over their data by calling `arrived`.
/** @type {{ titles: Title[], rolls: Map<string, PackedRollData> }} */
const arrivals = { titles: [], rolls: new Map() };
/** @type {(name: string, data: Title[] | PackedRollData) => void} */
function arrived(name, data) {
  if (Array.isArray(data)) arrivals.titles = data;
  else arrivals.rolls.set(name, data);
}

/** @type {Map<string, Promise<Event>>} */
const loading = new Map();
/** @param {string} path */
function load(path) {
  if (!loading.has(path)) {
    loading.set(
      path,
      new Promise((resolve, reject) => {
        const onerror = () => {
          loading.delete(path);
          reject(new Error(WORDS.not_loaded));
        };
        document.head.append(
          element("script", { src: new URL(encodeURI(path), SITE), onload: resolve, onerror }),
        );
      }),
    );
  }
  return loading.get(path);
}

function targetOfAddress() {
  try {
    return document.getElementById(decodeURIComponent(location.hash.slice(1)));
  } catch {
    return null;
  }
}

// A new node each time, so that a screen reader repeats a result that is the same as the last.
/** @param {string} words */
function announce(words) {
  oneOrFail(".spoken").replaceChildren(element("span", {}, words));
}

document.documentElement.classList.add("has-scripts");
function showScheme() {
  const { style, dataset } = document.documentElement;
  style.colorScheme = dataset.scheme = recall("scheme") ?? "";
}
follow("scheme", showScheme);
whenReady(() =>
  one(".scheme")?.addEventListener("click", () => {
    const { colorScheme } = getComputedStyle(document.documentElement);
    const isDark =
      colorScheme === "dark" ||
      (colorScheme !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
    remember("scheme", isDark ? "light" : "dark");
    showScheme();
  }),
);

// In a copy of the output folder the other languages lie beside this one, whatever their addresses on the web.
whenReady(() => {
  const { site, url } = one(".languages")?.dataset ?? {};
  const isCopy =
    decodeURIComponent(SITE.pathname).endsWith(`/${site}/`) && SITE.href !== (url && new URL(url).href);
  for (const link of isCopy ? all(".languages a") : []) link.setAttribute("href", link.dataset.beside ?? "");
});

// The address is left alone, since a generator keeps its seed there.
whenReady(() =>
  one(".skip")?.addEventListener("click", (event) => {
    event.preventDefault();
    const main = oneOrFail("main");
    main.tabIndex = -1;
    main.focus();
  }),
);

// A number box drops a typographer's minus, and so would turn a pasted −4 into 4.
document.addEventListener("beforeinput", (event) => {
  const typed = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
  const isNumberBox = event.target instanceof HTMLInputElement && event.target.type === "number";
  if (!isNumberBox || !/[−–—‐‑﹣－]/.test(typed)) return;
  event.preventDefault();
  document.execCommand("insertText", false, typed.replace(/[−–—‐‑﹣－]\s*/g, "-"));
});

// A page in a frame is being previewed, or shown by a shop, and is not kept for use offline.
addEventListener("load", () => {
  if (window.top !== window || location.protocol === "file:") return;
  navigator.serviceWorker?.register(new URL("offline.js", SITE)).catch(() => {});
  // A new build has taken over, and the rest of the old one's index has gone.
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    pagefind = undefined;
  });
});

// A table that scrolls sideways must be reachable by keyboard.
function markScrolling() {
  for (const box of all(".table, pre")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", markScrolling);
addEventListener("resize", markScrolling);

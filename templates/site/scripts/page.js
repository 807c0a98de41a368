// What the other scripts share. They are plain scripts, since a browser loads no modules from file://.

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made.addEventListener(key.slice(2), value);
    else if (value !== undefined) made.setAttribute(key, value);
  }
  made.append(...children);
  return made;
}

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const whenReady = (start) => document.addEventListener("DOMContentLoaded", start);
const SITE = new URL(".", document.currentScript.src);

// Several sites may share a host. An embedded frame may refuse storage, and then this page alone remembers.
const unsaved = new Map();
function recall(key) {
  try {
    return unsaved.has(key) ? unsaved.get(key) : JSON.parse(localStorage.getItem(SITE.pathname + key));
  } catch {
    return null;
  }
}
function remember(key, value) {
  try {
    localStorage.setItem(SITE.pathname + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

// Shows what is remembered: now, when another tab changes it, and when Back brings this page out of the browser's cache.
function follow(key, show) {
  addEventListener("storage", (event) => [null, SITE.pathname + key].includes(event.key) && show());
  addEventListener("pageshow", (event) => event.persisted && show());
  show();
}

// What belongs to this visit to this page, such as a list's filters. Back and reload keep it; a new visit starts afresh.
const noted = (key) => history.state?.[key];
function note(key, value) {
  history.replaceState({ ...history.state, [key]: value }, "");
}

const loading = new Map(),
  arrivals = new Map();
const arrived = (name, data) => arrivals.set(name, data);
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
function announce(words) {
  one(".spoken").replaceChildren(element("span", {}, words));
}

document.documentElement.classList.add("has-scripts");
function showScheme() {
  const { style, dataset } = document.documentElement;
  style.colorScheme = dataset.scheme = recall("scheme") ?? "";
}
follow("scheme", showScheme);
whenReady(() =>
  one(".scheme")?.addEventListener("click", () => {
    const { style } = document.documentElement;
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    remember("scheme", isDark ? "light" : "dark");
    showScheme();
  }),
);

// The address is left alone, since a generator keeps its seed there.
whenReady(() =>
  one(".skip")?.addEventListener("click", (event) => {
    event.preventDefault();
    one("main").tabIndex = -1;
    one("main").focus();
  }),
);

// A number box drops a typographer's minus, and so would turn a pasted −4 into 4.
document.addEventListener("beforeinput", (event) => {
  const typed = event.data ?? event.dataTransfer?.getData("text/plain") ?? "";
  if (event.target.type !== "number" || !/[−–—‐‑﹣－]/.test(typed)) return;
  event.preventDefault();
  document.execCommand("insertText", false, typed.replace(/[−–—‐‑﹣－]\s*/g, "-"));
});

// A page in a frame is being previewed, or shown by a shop, and is not kept for use offline.
addEventListener("load", () => {
  if (window.top !== window || location.protocol === "file:") return;
  navigator.serviceWorker?.register(new URL("offline.js", SITE)).catch(() => {});
});

// A table that scrolls sideways must be reachable by keyboard.
function markScrolling() {
  for (const box of all(".table, pre")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", markScrolling);
addEventListener("resize", markScrolling);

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
const remembered = new Map();
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(SITE.pathname + key));
  } catch {
    return remembered.get(key) ?? null;
  }
}
function remember(key, value) {
  remembered.set(key, value);
  try {
    localStorage.setItem(SITE.pathname + key, JSON.stringify(value));
  } catch {}
}

const loading = new Map(), arrivals = new Map();
const arrived = (name, data) => arrivals.set(name, data);
function load(path) {
  if (!loading.has(path)) {
    loading.set(path, new Promise((resolve, reject) => {
      const onerror = () => {
        loading.delete(path);
        reject(new Error("This could not be loaded. Check the connection, and try again."));
      };
      document.head.append(element("script", { src: new URL(encodeURI(path), SITE), onload: resolve, onerror }));
    }));
  }
  return loading.get(path);
}

// A new node each time, so that a screen reader repeats a result that is the same as the last.
function announce(words) {
  one(".spoken").replaceChildren(element("span", {}, words));
}

document.documentElement.classList.add("has-scripts");
document.documentElement.style.colorScheme = recall("scheme") ?? "";
whenReady(() => one(".scheme")?.addEventListener("click", () => {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("scheme", (style.colorScheme = isDark ? "light" : "dark"));
}));

// A table that scrolls sideways must be reachable by keyboard.
function markScrolling() {
  for (const box of all(".table, pre")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("load", markScrolling);
addEventListener("resize", markScrolling);

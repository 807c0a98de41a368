// The search box: titles first, then Pagefind's full text wherever it can load.

const MOST_TITLES = 6, MOST_PAGES = 8;
const folded = (words) => words.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

async function titlesLike(words) {
  await load("titles.js");
  const wanted = folded(words);
  const rank = ([title]) => (folded(title) === wanted ? 0 : folded(title).startsWith(wanted) ? 1 : 2);
  return arrivals.get("titles")
    .filter(([title]) => wanted.split(/\s+/).every((word) => folded(title).includes(word)))
    .sort((first, second) => rank(first) - rank(second))
    .map(([title, note, href]) => ({ title, note, href }));
}

let pagefind;
async function pagesWith(words) {
  if (location.protocol === "file:") return [];
  pagefind ??= import(new URL("pagefind/pagefind.js", SITE)).then(async (engine) => {
    await engine.options({ baseUrl: SITE.pathname, excerptLength: 16 });
    return engine;
  });
  const { results } = await (await pagefind).search(words);
  return Promise.all(results.slice(0, MOST_PAGES).map(async (result) => {
    const { meta, sub_results: sections } = await result.data();
    const best = sections.reduce((most, next) => (next.locations.length > most.locations.length ? next : most));
    const isTop = !best.anchor || best.anchor.element === "h1";
    return { title: isTop ? meta.title : best.title, note: isTop ? meta.book : meta.title, href: best.url, excerpt: best.excerpt };
  }));
}

function foundItem({ title, note, href, excerpt }) {
  const link = element("a", { href }, element("b", {}, title), note ? element("i", {}, ` ${note}`) : "");
  // The excerpt is taken apart as text, so that nothing in it can be markup.
  const parts = excerpt?.split(/<\/?mark>/).map((part) => new DOMParser().parseFromString(`<pre>${part.replaceAll("<", "&lt;")}`, "text/html").body.textContent);
  if (parts) link.append(element("span", {}, ...parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part))));
  return element("li", {}, link);
}

whenReady(() => {
  const form = one(".search");
  if (!form) return;
  const box = one("input", form), list = one(".found", form);
  let searching = Promise.resolve();
  async function search() {
    const words = box.value.trim();
    if (!words) return void (list.hidden = true);
    const [titles, pages] = await Promise.all([titlesLike, pagesWith].map((find) => find(words).catch(() => [])));
    if (words !== box.value.trim()) return;
    const found = [...titles.slice(0, pages.length ? MOST_TITLES : MOST_TITLES + MOST_PAGES), ...pages];
    list.replaceChildren(...(found.length ? found.map(foundItem) : [element("li", { class: "none" }, WORDS.nothing_found)]));
    list.hidden = false;
    announce(found.length ? `${WORDS.search}: ${found.length}` : WORDS.nothing_found);
  }
  box.addEventListener("input", () => (searching = search()));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await searching;
    if (box.value.trim()) one("a", list)?.click();
  });
  form.addEventListener("keydown", (event) => {
    const stops = [box, ...all("a", list)], step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(document.activeElement) + step]?.focus();
    } else if (event.key === "Escape") {
      list.hidden = true;
      box.focus();
    }
  });
  document.addEventListener("click", (event) => (list.hidden ||= event.target !== box));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
    event.preventDefault();
    box.focus();
  });
});

// The search box: titles first, then Pagefind's full text.

// What is listed until the reader asks for all.
const MOST_TITLES = 5;
const MOST_PAGES = 6;
const MOST_SECTIONS = 3;
const IS_ON_DISK = location.protocol === "file:";
/** @type {Record<string, string>} */
const PLAIN_LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", ʼ: "'" };
/** @param {string} words */
const folded = (words) =>
  words
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter);
/** @type {(words: string) => string[]} */
const termsIn = (words) => folded(words).match(/[\p{L}\p{N}]+/gu) ?? [];
// Chinese and Japanese have no spaces, so the index has each of their characters as a word.
const UNSPACED = /[\p{sc=Han}\u3000-\u30ff\uff01-\uff60]/u;
const BESIDE_UNSPACED = new RegExp(
  `(?<=${UNSPACED.source}(?:</mark>)?) (?!·)|(?<!·) (?=(?:<mark>)?${UNSPACED.source})`,
  "gu",
);
/** @param {string} words */
const asPrinted = (words) =>
  words
    .replace(/ +/g, " ")
    .replace(BESIDE_UNSPACED, "")
    .replace(/(?:'|&#39;|&#x27;)(?=\p{L})/gu, "’")
    .trim();
/** @param {string} word */
const asPhrase = (word) => `"${word.replace(new RegExp(UNSPACED, "gu"), " $& ").replace(/ +/g, " ").trim()}"`;

// Whether each term starts a word of the text. "Ghast’s" answers to "ghast's" and "ghasts", and "l’épée" to "epee".
/** @type {(text: string, terms: string[]) => boolean} */
function hasTerms(text, terms) {
  const words = ` ${termsIn(`${text} ${text.replace(/['‘’ʼ]/g, "")}`).join(" ")}`;
  // A language that is written without spaces has no word starts to go by.
  return terms.every((term) =>
    words.includes(/^[\d\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}]/u.test(term) ? ` ${term}` : term),
  );
}

/** @type {(href: string, terms: string[]) => string} */
function addressToMark(href, terms) {
  const address = new URL(href, SITE);
  address.searchParams.set("find", [...new Set(terms)].join(" "));
  return address.href;
}
/** @param {Found} found */
const placeOf = ({ href }) => Object.assign(new URL(href, SITE), { search: "" }).href;

// Those that are exactly the words come first. The bold words that open a paragraph count only then.
/** @type {(words: string) => Promise<Named[]>} */
async function titlesLike(words) {
  await load("titles.js");
  const terms = termsIn(words);
  const wanted = terms.join("");
  const named = arrivals.titles
    .filter(({ title, keywords }) => wanted && hasTerms(`${title} ${keywords}`, terms))
    .map(({ role, title, note, href, keywords }) => {
      const names = [title, keywords].map((name) => termsIn(name).join(""));
      const rank = names.includes(wanted) ? 0 : names.some((name) => name.startsWith(wanted)) ? 1 : 2;
      const address = ["rule", "lead"].includes(role) ? addressToMark(href, termsIn(title)) : href;
      return { role, title, note, rank, href: new URL(address, SITE).href };
    })
    .filter(({ role, rank }) => role !== "lead" || rank === 0);
  const roles = ["rule", "lead", "tool", "form"];
  /** @param {Named} title */
  const order = ({ role, rank }) => (rank ? 100 : 0) + 10 * roles.indexOf(role) + rank;
  return named.sort((first, second) => order(first) - order(second));
}

// From a folder on disk a browser fetches nothing and imports no module, so one plain script brings all Pagefind's files.
/** @type {() => Promise<Pagefind>} */
async function pagefindOnDisk() {
  await load("pagefind/on-disk.js");
  /** @param {string} address */
  const read = (address) => {
    const name = address.replace(/^.*\/pagefind\/|\?.*/g, "");
    return fetch(`data:application/octet-stream;base64,${PAGEFIND_FILES[name]}`);
  };
  Object.assign(window, { readPagefindFile: read });
  const source = await (await read("pagefind.js")).text();
  const module = new Blob(["const fetch = readPagefindFile;", source], { type: "text/javascript" });
  return import(URL.createObjectURL(module));
}

/** @type {(start: number) => Promise<Pagefind>} */
async function startedPagefind(start) {
  const address = new URL(`pagefind/pagefind.js?start=${start}`, SITE);
  /** @type {Pagefind} */
  const engine = await (IS_ON_DISK ? pagefindOnDisk() : import(address.href));
  await engine.options({
    baseUrl: SITE.pathname,
    basePath: `${SITE.pathname}pagefind/`,
    excerptLength: /^(ja|zh)/.test(document.documentElement.lang) ? 40 : 16,
    noWorker: IS_ON_DISK,
  });
  return engine;
}

// A browser never tries a failed import again, and Pagefind keeps a failed part of its index as empty.
// So after any failure the next search starts anew, from an address of its own.
/** @type {Promise<Pagefind> | undefined} */
let pagefind;
let pagefindStarts = 0;
// Each page's sections, best first. A page beyond the `most` is not fetched, and has none.
/** @type {(words: string, most: number) => Promise<Found[][]>} */
async function pagesWith(words, most) {
  try {
    pagefind ??= startedPagefind(pagefindStarts++);
    const engine = await pagefind;
    const queries = UNSPACED.test(words)
      ? (words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).map(asPhrase)
      : [words.replaceAll("’", "'")];
    const [first, ...others] = await Promise.all(queries.map((query) => engine.search(query)));
    const results = (first?.results ?? []).filter(({ id }) =>
      others.every((other) => other.results.some((result) => result.id === id)),
    );
    if (!results.length && !IS_ON_DISK)
      await fetch(new URL("pagefind/pagefind-entry.json", SITE), { cache: "no-store" });
    return await Promise.all(
      results.map(async (result, index) => (index < most ? sectionsOf(await result.data(), words) : [])),
    );
  } catch (error) {
    pagefind = undefined;
    throw error;
  }
}

// The excerpt is taken apart as text, so that nothing in it can be markup. Every second part is a match.
/** @param {string} excerpt */
const partsOf = (excerpt) =>
  asPrinted(excerpt)
    .replaceAll("</mark><mark>", "")
    .replace(/^(· )+|( ·)+(?= ·|$)/g, "")
    .split(/<\/?mark>/)
    .map(
      (part) =>
        new DOMParser().parseFromString(`<pre>${part.replaceAll("<", "&lt;")}`, "text/html").body.textContent,
    );

/** @type {(page: PagefindPage, words: string) => Found[]} */
function sectionsOf({ meta, sub_results: sections }, words) {
  const phrase = termsIn(words).join(" ");
  const found = sections.map((section) => {
    const parts = partsOf(section.excerpt);
    const isTop = !section.anchor || section.anchor.element === "h1";
    const matched = parts.filter((_, index) => index % 2).flatMap(termsIn);
    const weight =
      100 * Number(termsIn(parts.join("")).join(" ").includes(phrase)) + section.locations.length;
    return {
      title: asPrinted(isTop ? meta.title : section.title),
      note: asPrinted(isTop ? meta.book : `${meta.title} · ${meta.book}`),
      href: addressToMark(section.url, [...termsIn(words), ...matched]),
      parts,
      weight,
    };
  });
  return found.sort((first, second) => second.weight - first.weight);
}

// `first` are listed at once. A section that is found by both its title and its text is offered once, in the title's place.
/** @type {(titles: Named[], pages: Found[][]) => { first: Found[], rest: Found[] }} */
function ordered(titles, pages) {
  const sections = new Map(pages.flat().map((section) => [placeOf(section), section]));
  const named = titles.map((title) => ({ ...title, parts: sections.get(placeOf(title))?.parts }));
  /** @param {string} role */
  const few = (role) =>
    named.filter((title) => title.role === role).filter(({ rank }, index) => !rank || index < MOST_TITLES);
  const chosen = new Set(["rule", "lead", "tool"].flatMap(few));
  const places = new Set();
  /** @param {Found} found */
  const isNew = (found) => !places.has(placeOf(found)) && places.add(placeOf(found));
  const best = pages.slice(0, MOST_PAGES).flatMap((page) => page.slice(0, MOST_SECTIONS));
  // A rule comes before a form of the same name.
  const first = [...named.filter((title) => chosen.has(title)), ...best, ...few("form")].filter(isNew);
  return { first, rest: [...named, ...sections.values()].filter(isNew) };
}

/** @param {Found} found */
function foundItem({ title, note, href, parts }) {
  const link = element("a", { href }, element("b", {}, title), note ? element("i", {}, ` ${note}`) : "");
  if (parts)
    link.append(
      element("span", {}, ...parts.map((part, index) => (index % 2 ? element("mark", {}, part) : part))),
    );
  return element("li", {}, link);
}

function clearLanding() {
  for (const mark of all("mark.hit")) mark.replaceWith(...mark.childNodes);
  for (const block of all(".sought")) {
    block.classList.remove("sought");
    block.normalize();
  }
}

// Marks the paragraph, item or row that best holds the address's terms, in the section that it names.
function land() {
  clearLanding();
  const terms = termsIn(new URLSearchParams(location.search).get("find") ?? "");
  if (!terms.length) return;
  const start = targetOfAddress();
  const blocks = all("article :is(h1, h2, h3, h4, h5, h6, p, li, tr, figcaption, .fact, .table-note)");
  const onward = blocks.filter(
    (block) =>
      !start ||
      block.contains(start) ||
      start.compareDocumentPosition(block) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const end = onward.findIndex((block, index) => index && block.matches(":is(h1, h2, h3, h4, h5, h6)[id]"));
  /** @param {string} word */
  const isHit = (word) => terms.some((term) => word === term || (term.length > 2 && word.startsWith(term)));
  /** @type {(text: string) => string[]} */
  const piecesOf = (text) => {
    const runs = terms.filter((term) => UNSPACED.test(term));
    if (!runs.length) return text.split(/([\p{L}\p{M}\p{N}]+)/u);
    // A term has lost its voicing marks.
    const spellings = runs.map((run) => [...run].map((letter) => `${letter}\\p{M}*`).join(""));
    const pieces = text.normalize("NFD").split(new RegExp(`(${spellings.join("|")})`, "iu"));
    return pieces.map((piece) => piece.normalize());
  };
  /** @param {HTMLElement} block */
  const weight = (block) => {
    // biome-ignore lint/performance/useDomNodeTextContent: textContent would run a row's cells together.
    const words = piecesOf(block.innerText ?? "").flatMap(termsIn);
    const bold = (block === start ? [block] : all("strong, b", block)).flatMap((lead) =>
      termsIn(lead.textContent),
    );
    const hasPhrase = ` ${words.join(" ")}`.includes(` ${terms.join(" ")}`);
    return 4 * new Set(words.filter(isHit)).size + 2 * Number(hasPhrase) + Number(bold.some(isHit));
  };
  const best = onward
    .slice(0, end < 0 ? undefined : end)
    .filter((block) => !one("p, li", block) || block.matches("tr"))
    .reduce(
      (most, block) => (weight(block) > (most ? weight(most) : 0) ? block : most),
      /** @type {HTMLElement | null} */ (null),
    );
  if (!best) return;
  const walker = document.createTreeWalker(best, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode())
    if (!walker.currentNode.parentElement?.closest("svg"))
      texts.push(/** @type {Text} */ (walker.currentNode));
  for (const text of texts) {
    text.replaceWith(
      ...piecesOf(text.data).map((part) =>
        isHit(folded(part)) ? element("mark", { class: "hit" }, part) : part,
      ),
    );
  }
  best.classList.add("sought");
  // Back and reload return to where the reader had scrolled.
  if (noted("landed")) return;
  note("landed", true);
  const reveal = () => best.scrollIntoView({ block: "center" });
  reveal();
  addEventListener("load", () => document.fonts.ready.then(() => requestAnimationFrame(reveal)));
}

/** @param {HTMLElement} form */
function offerSearch(form) {
  const box = oneOrFail("input", form);
  const list = oneOrFail(".found", form);
  const stops = () => all("a, button", list);
  const focused = () => stops().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  let searching = Promise.resolve();
  let searches = 0;
  let showsAll = false;

  /** @type {(found: Found[], last: Child) => void} */
  function show(found, last) {
    const place = focused();
    list.replaceChildren(...found.map(foundItem), last);
    if (place >= 0) (stops()[place] ?? stops().at(-1) ?? box).focus();
  }
  /** @param {string} words */
  const remark = (words) => element("li", { class: "none" }, words);
  async function search() {
    const words = box.value.trim();
    const turn = ++searches;
    list.hidden = !words;
    list.ariaBusy = String(Boolean(words));
    if (!showsAll) show([], "");
    if (!words) return;
    let hasFailed = false;
    const nothing = () => {
      hasFailed = true;
      return [];
    };
    const text = pagesWith(words, showsAll ? Number.POSITIVE_INFINITY : MOST_PAGES).catch(nothing);
    const titles = await titlesLike(words).catch(nothing);
    // The full text may be slow to come. Forms wait for it, since they follow it.
    const early = titles.filter(({ role }) => role !== "form");
    if (turn === searches && !showsAll) show(ordered(early, []).first, "");
    const pages = await text;
    if (turn !== searches) return;
    const { first, rest } = ordered(titles, pages);
    const found = showsAll ? [...first, ...rest] : first;
    const fault = hasFailed ? WORDS.not_loaded : found.length ? "" : WORDS.nothing_found;
    const hasMore = !showsAll && (rest.length > 0 || pages.length > MOST_PAGES);
    const more = element("button", { type: "button", onclick: () => searchAnew(true) }, WORDS.all_results);
    show(found, fault ? remark(fault) : hasMore ? element("li", {}, more) : "");
    list.ariaBusy = "false";
    announce(fault || `${WORDS.search}: ${found.length}${hasMore ? "+" : ""}`);
  }
  function searchAnew(wantsAll = false) {
    showsAll = wantsAll;
    searching = search();
    return searching;
  }
  // Back opens the list again at the result that was `chosen`, and otherwise only fills the box.
  /** @param {number | null} chosen */
  function close(chosen = null) {
    if (!list.hidden) note("search", { words: box.value, showsAll, chosen });
    list.hidden = true;
  }
  async function restore() {
    const before = noted("search");
    if (!before) return;
    box.value = before.words;
    if (before.chosen === null) return;
    await searchAnew(before.showsAll);
    if (document.activeElement !== box) stops()[before.chosen]?.focus();
  }
  const reopen = () => list.hidden && searchAnew();

  box.addEventListener("input", () => searchAnew());
  box.addEventListener("click", reopen);
  addEventListener("online", () => list.hidden || searchAnew(showsAll));
  list.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    close(stops().indexOf(link));
    if (!link.hash || link.pathname !== location.pathname || link.search !== location.search) return;
    // The browser stays on this page, so nothing else would mark the new place.
    event.preventDefault();
    location.assign(link.href);
    note("landed", false);
    land();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const words = box.value;
    if (list.hidden || one(".none", list)) searchAnew();
    await searching;
    if (words === box.value) one("a", list)?.click();
  });
  form.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (!reopen()) [box, ...stops()][focused() + 1 + step]?.focus();
    } else if (event.key === "Escape" && !list.hidden) {
      // A second press is left to the browser, which may empty the box.
      event.preventDefault();
      close();
      box.focus();
    }
  });
  for (const type of ["click", "focusin"])
    document.addEventListener(type, (event) => event.composedPath().includes(form) || close());
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    box.select();
    box.focus();
  });
  addEventListener("popstate", () => {
    list.hidden = true;
    // The browser has yet to move the focus to the address's anchor.
    setTimeout(restore);
  });
  addEventListener("pageshow", (event) => event.persisted && restore());
  restore();
}

whenReady(() => {
  land();
  // A link to another part of the page keeps the terms in the address, but is no result.
  addEventListener("popstate", () => (noted("landed") ? land() : clearLanding()));
  const form = one(".search");
  if (form) offerSearch(form);
});

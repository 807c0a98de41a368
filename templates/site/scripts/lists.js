// Sorting and filtering, for the list of a kind.

const MOST_CHOICES = 12;

/** @param {HTMLElement} list */
function offerList(list) {
  const heads = all("th", list);
  const body = oneOrFail("tbody", list);
  const rows = [...body.rows];
  // biome-ignore-start lint/performance/useDomNodeTextContent: textContent has words that are not shown, such as an icon's name.
  const texts = new Map(rows.map((row) => [row, [...row.cells].map((cell) => cell.innerText.trim())]));
  const names = new Map(rows.map((row) => [row, (one(".title", row) ?? row.cells[0]).innerText.trim()]));
  // biome-ignore-end lint/performance/useDomNodeTextContent: the rest may use it.
  /** @type {(row: HTMLTableRowElement, column: number) => string} */
  const words = (row, column) => (column ? texts.get(row)?.[column] : names.get(row)) ?? "";
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  // Amounts, then other words, then blanks, whichever way the column runs.
  /** @type {(column: number, sign: number) => HTMLTableRowElement[]} */
  function inOrder(column, sign) {
    /** @param {HTMLTableRowElement} row */
    const group = ({ cells }) => (cells[column].matches(".none") ? 2 : cells[column].dataset.order ? 0 : 1);
    /** @param {HTMLTableRowElement} row */
    const order = (row) => Number(row.cells[column].dataset.order);
    /** @param {HTMLTableRowElement} row */
    const name = (row) => row.cells[column].dataset.sortsAs ?? words(row, column);
    return [...rows].sort(
      (first, second) =>
        group(first) - group(second) ||
        sign * (order(first) - order(second) || collator.compare(name(first), name(second))),
    );
  }
  const view = noted("list") ?? { text: "", chosen: [], column: null, sign: 1, opened: null };
  const box = element("input", { type: "search" });
  const count = element("span", { class: "count" });
  const choices = heads.map((_, column) => {
    const options = [...new Set(inOrder(column, 1).map((row) => words(row, column)))];
    if (options.length < 2 || options.length > Math.min(MOST_CHOICES, rows.length / 2)) return null;
    if (rows.filter((row) => words(row, column) === "—").length > rows.length / 2) return null;
    return element(
      "select",
      {},
      element("option", { value: "" }, WORDS.any),
      ...options.map((option) => element("option", { value: option }, option)),
    );
  });
  function show() {
    const terms = termsIn(view.text);
    for (const [index, row] of rows.entries()) {
      row.hidden =
        !hasTerms(texts.get(row)?.join(" ") ?? "", terms) ||
        choices.some((choice, column) => choice?.value && choice.value !== words(row, column));
      row.classList.toggle("landed", index === view.opened);
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`;
    note("list", view);
  }
  function sort() {
    const { column, sign } = view;
    if (column === null || !heads[column]) return;
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(...inOrder(column, sign));
  }
  function filter() {
    Object.assign(view, { text: box.value, chosen: choices.map((choice) => choice?.value) });
    show();
    announce(count.textContent);
  }
  box.value = view.text;
  for (const [column, choice] of choices.entries()) if (choice) choice.value = view.chosen[column] ?? "";
  const labelled = choices.flatMap((choice, column) =>
    choice ? element("label", {}, heads[column].textContent, choice) : [],
  );
  // With autocomplete on, Back would fill the boxes in by itself, and tell nobody.
  /** @type {Attributes} */
  const attributes = {
    class: "fields",
    autocomplete: "off",
    oninput: filter,
    onsubmit: (event) => event.preventDefault(),
  };
  list.before(element("form", attributes, element("label", {}, WORDS.filter, box), ...labelled, count));
  heads.forEach((head, column) => {
    const onclick = () => {
      Object.assign(view, { column, sign: view.column === column ? -view.sign : 1 });
      sort();
      show();
    };
    head.replaceChildren(element("button", { type: "button", onclick }, ...head.childNodes));
  });
  body.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("a"))) return;
    view.opened = rows.findIndex((row) => row.contains(target));
    show();
  });
  sort();
  show();
}

whenReady(() => all(".listed").forEach(offerList));

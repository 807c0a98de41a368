// Sorting and filtering, for the list of a kind.

const MOST_CHOICES = 12;

/** @param {HTMLElement} list */
function offerList(list) {
  const heads = all("th", list);
  const body = oneOrFail("tbody", list);
  const rows = [...body.rows];
  /** @type {(row: HTMLTableRowElement, column: number) => string} */
  const words = (row, column) =>
    (one(":scope > .title", row.cells[column]) ?? row.cells[column]).textContent.trim();
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const view = noted("list") ?? { text: "", chosen: [], column: null, sign: 1, opened: null };
  const box = element("input", { type: "search" });
  const count = element("span", { class: "count" });
  const choices = heads.map((_, column) => {
    const options = [...new Set(rows.map((row) => words(row, column)))].sort(collator.compare);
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
    for (const [index, row] of rows.entries()) {
      const text = folded([...row.cells].map((cell) => cell.textContent).join(" "));
      row.hidden =
        !folded(view.text)
          .split(/\s+/)
          .every((word) => text.includes(word)) ||
        choices.some((choice, column) => choice?.value && choice.value !== words(row, column));
      row.classList.toggle("landed", index === view.opened);
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`;
    note("list", view);
  }
  function sort() {
    const { column, sign } = view;
    if (column === null || !heads[column]) return;
    /** @param {HTMLTableRowElement} row */
    const order = (row) => Number(row.cells[column].dataset.order);
    /** @param {HTMLTableRowElement} row */
    const name = (row) => row.cells[column].dataset.sortsAs ?? words(row, column);
    for (const head of heads) head.removeAttribute("aria-sort");
    heads[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    body.append(
      ...[...rows].sort(
        (first, second) =>
          sign * (order(first) - order(second) || collator.compare(name(first), name(second))),
      ),
    );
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

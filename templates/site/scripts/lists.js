// Sorting and filtering, for the list of a kind.

const MOST_CHOICES = 12;

whenReady(() => all(".listed").forEach((list) => {
  const heads = all("th", list), body = one("tbody", list), rows = [...body.rows];
  const words = (row, column) => row.cells[column].textContent.trim();
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const box = element("input", { type: "search" }), count = element("span", { class: "count" });
  const choices = heads.map((head, column) => {
    const options = [...new Set(rows.map((row) => words(row, column)))].sort(collator.compare);
    if (options.length < 2 || options.length > Math.min(MOST_CHOICES, rows.length / 2)) return null;
    if (rows.filter((row) => words(row, column) === "—").length > rows.length / 2) return null;
    return element("select", {}, element("option", { value: "" }, WORDS.any), ...options.map((own) => element("option", { value: own }, own)));
  });
  function filter() {
    for (const row of rows) {
      const text = folded([...row.cells].map((cell) => cell.textContent).join(" "));
      row.hidden = !folded(box.value).split(/\s+/).every((word) => text.includes(word))
        || choices.some((choice, column) => choice?.value && choice.value !== words(row, column));
    }
    announce((count.textContent = `${rows.filter((row) => !row.hidden).length} / ${rows.length}`));
  }
  const labelled = choices.flatMap((choice, column) => (choice ? element("label", {}, heads[column].textContent, choice) : []));
  list.before(element("div", { class: "fields", oninput: filter }, element("label", {}, WORDS.filter, box), ...labelled, count));

  heads.forEach((head, column) => {
    function sort() {
      const sign = head.ariaSort === "ascending" ? -1 : 1;
      heads.forEach((own) => own.removeAttribute("aria-sort"));
      head.ariaSort = sign > 0 ? "ascending" : "descending";
      const order = (row) => Number(row.cells[column].dataset.order);
      body.append(...[...rows].sort((first, second) => sign * (order(first) - order(second) || collator.compare(words(first, column), words(second, column)))));
    }
    head.replaceChildren(element("button", { type: "button", onclick: sort }, ...head.childNodes));
  });
}));

// Shows a roll: its dice, its value or row, and the sub-tables and inline dice that follow from it.

const MAX_SUB_ROLLS = 50;
const pickAtRandom = (count) => Math.floor(Math.random() * count);
const spaced = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
const wordsOf = (node) => node.textContent.replace(/\s+/g, " ").trim();

function facesOf(events) {
  const shown = events.flatMap(({ dice, key }, index) => {
    if (key !== undefined) return events[index - 1]?.dice ? `→ ${printed(key)} ` : [];
    return (dice ?? []).flatMap(({ throws, isKept }, place) => [
      element(isKept ? "b" : "s", { class: "face" }, isKept ? "" : element("span", { class: "spoken-only" }, "dropped "), throws.join("+")),
      place < dice.length - 1 ? element("span", { class: "spoken-only" }, ",") : "",
      " ",
    ]);
  });
  return element("span", { class: "faces" }, ...shown);
}

class Teller {
  constructor(data, pick = pickAtRandom) {
    Object.assign(this, { data, pick, subRolls: 0 });
  }

  // HTML that the build wrote. With `rolls`, each of its dice is followed by a roll of it.
  markup(html, rolls) {
    const made = element("span");
    made.innerHTML = html;
    for (const span of rolls ? all("[data-dice]", made) : []) {
      const value = new Roller(this.pick).see(unpack({ things: [], expr: JSON.parse(span.dataset.dice) }).expr, new Map());
      span.append(" ", element("b", { class: "rolled" }, `(${printed(value)})`));
    }
    return made;
  }

  value(value, rolls = false) {
    if (value instanceof Made) return this.value(value.values.get(value.procedure.result), rolls);
    if (value?.cells) return rolls ? this.row(value) : value.cells.length ? this.markup(value.cells[0][1]) : value.label;
    if (Array.isArray(value)) {
      const items = value.flatMap((item, index) => [index ? ", " : "", this.value(item)]);
      return element("span", {}, ...(items.length ? items : ["none"]));
    }
    const html = isText(value) ? this.data.html.get(value) : value?.html;
    return html ? this.markup(html, rolls) : printed(look(value, PLAIN[0]));
  }

  row(row) {
    const cells = row.cells.map(([name, html], index) =>
      index ? element("span", { class: "cell" }, " ", name ? element("i", {}, `${name}: `) : "", this.markup(html, true)) : this.markup(html, true));
    const followed = row.subTables.filter(() => this.subRolls++ < MAX_SUB_ROLLS).map((table) => {
      const { line } = this.table(table, 0);
      return element("span", { class: "sub-roll" }, " ", element("i", {}, `${table.label}: `), line);
    });
    return element("span", {}, ...cells, ...followed);
  }

  // A total beyond either end of the table takes the row at that end.
  table(table, amount) {
    const roller = new Roller(this.pick);
    const key = (table.dice ? whole(roller.show(table.dice, PLAIN)) : 0) + amount;
    const ends = table.rows.flatMap((row) => row.covers.flatMap(([low, high]) => [low ?? -Infinity, high ?? Infinity]));
    const held = Math.min(Math.max(key, ends.reduce((a, b) => Math.min(a, b))), ends.reduce((a, b) => Math.max(a, b)));
    const row = rowFor(table, new Ratio(held)) ?? fail(`'${table.label}' has no row for ${key}`);
    const [signed, sum] = [FUNCTIONS.signed(new Ratio(amount)), printed(new Ratio(key))];
    const isOneDie = !amount && roller.events.length === 1 && String(roller.events[0].dice.map((die) => die.throws)) === sum;
    const working = !table.dice ? sum : isOneDie ? "" : `${amount ? `${signed} ` : ""}= ${sum}`;
    const read = held === key ? "" : `, read as ${printed(new Ratio(held))}`;
    return { row, line: element("span", {}, facesOf(roller.events), `${working}${read} → `, this.row(row)) };
  }

  // A line for each step of the procedure itself; the dice of any that it uses go to the step that used them.
  steps(events, made) {
    let since = [];
    return element("dl", { class: "steps" }, ...events.flatMap((event) => {
      since.push(event);
      if (event.depth !== 1) return [];
      const faces = facesOf(since), isResult = event.step === made.procedure.result;
      const isRolled = since.some((own) => own.key !== undefined);
      const value = this.value(event.value, isResult || isRolled);
      since = [];
      const role = isResult ? "outcome" : undefined;
      return element("div", { class: role }, element("dt", {}, spaced(event.step)), " ", element("dd", {}, faces, faces.textContent && !isRolled ? "= " : "", value));
    }));
  }
}

function rollInProse(span, result) {
  const roller = new Roller(pickAtRandom);
  const value = printed(roller.see(unpack({ things: [], expr: JSON.parse(span.dataset.dice) }).expr, new Map()));
  result.textContent = `\u00a0(${value})`;
  log(`${one("button", span).textContent}: ${wordsOf(facesOf(roller.events))} = ${value}`);
}

function rollOnTable(data, table, amount, result) {
  const { row, line } = new Teller(data).table(data.root, amount);
  const printedRows = all(":scope > table > tbody > tr", table);
  printedRows.forEach((own, index) => own.classList.toggle("landed", data.root.rows[index] === row));
  result.replaceChildren(line);
  log(`${table.dataset.title}: ${wordsOf(line)}`);
}

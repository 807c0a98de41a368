// Shows a roll: its dice, its value or row, and the sub-tables and inline dice that follow from it.
// One roll is told once, by the same rules as in dicepress/terminal/rolls.py.

const MAX_SUB_ROLLS = 50;
const MOST_FACES_IN_PROSE = 4;
/** @type {Picker} */
const pickAtRandom = (count) => Math.floor(Math.random() * count);
/** @param {string} words */
const capitalised = (words) => words.charAt(0).toUpperCase() + words.slice(1);
/** @param {string} name */
const spaced = (name) => capitalised(name.replaceAll("_", " "));
/** @param {Element} node */
const wordsOf = (node) => node.textContent.replace(/\s+/g, " ").trim();
/** @type {(value: Value) => Value} */
const resultOf = (value) => (value instanceof Made ? resultOf(value.result) : value);
/** @param {RollEvent[]} events */
const diceIn = (events) => events.flatMap((event) => ("dice" in event ? event.dice : []));
/** @param {RollEvent[]} events */
const rowDiceIn = (events) => events.filter((event) => "printed" in event);
/** @param {HTMLElement} span */
const diceOf = (span) =>
  /** @type {Expr} */ (unpack({ things: [], root: JSON.parse(definite(span.dataset.dice)) }).root);

/** @type {(node: Node, within: Node) => string} */
function wordsAfter(node, within) {
  const range = new Range();
  range.selectNodeContents(within);
  range.setStartAfter(node);
  return String(range);
}

/** @param {Die[]} dice */
function facesOf(dice) {
  return element(
    "span",
    { class: "faces" },
    ...dice.flatMap(({ throws, isKept, card }, place) => [
      element(
        isKept ? "b" : "s",
        { class: "face" },
        isKept ? "" : element("span", { class: "spoken-only" }, "dropped "),
        card ?? throws.join("+"),
      ),
      place < dice.length - 1 ? element("span", { class: "spoken-only" }, ",") : "",
      " ",
    ]),
  );
}

class Teller {
  subRolls = 0;
  // The rows that a procedure has landed on, by table, and those of them that the reader is shown.
  /** @type {Map<Table, Row>} */
  landed = new Map();
  /** @type {Set<Row>} */
  shownRows = new Set();
  // The rows that were rolled here, on a table and its sub-tables.
  /** @type {Set<Row>} */
  rolledRows = new Set();
  // Text whose dice have been rolled, by its HTML, so that a second showing gives the same numbers.
  /** @type {Map<string, Node>} */
  rolledText = new Map();
  // Rows' dice that the procedure has rolled. A row is told with these, so that its words agree with the state.
  /** @type {RowDiceRolled[]} */
  rowDice = [];

  /** @param {RollData} data */
  constructor(data, pick = pickAtRandom) {
    this.data = data;
    this.pick = pick;
  }

  // HTML that the build wrote. With `rolls`, each of its dice is followed by a roll of it, unless it is `known`.
  /** @type {(html: string, rolls: boolean, known?: RowDiceRolled[]) => HTMLElement} */
  markup(html, rolls, known = []) {
    const made = element("span");
    made.innerHTML = html;
    for (const span of rolls ? all("[data-dice]", made) : []) {
      const rest = nameKey(wordsAfter(span, made));
      const totals = known
        .filter((one) => rest.startsWith(nameKey(one.printed.before.trim())))
        .map((one) => one.total);
      const value = totals.length ? totals : new Roller(this.pick).see(diceOf(span), new Map());
      span.append(" ", element("b", { class: "rolled" }, `(${printed(value)})`));
    }
    if (rolls) this.rolledText.set(html, made.cloneNode(true));
    return made;
  }

  // With `inFull`, a row is given whole and the dice in it are rolled.
  /** @type {(value: Value, inFull?: boolean) => Child} */
  value(value, inFull = false) {
    value = resultOf(value);
    if (isRow(value)) return inFull ? this.row(value) : this.brief(value);
    if (Array.isArray(value)) {
      const items = value.flatMap((item, index) => [index ? separatorOf(value) : "", this.value(item)]);
      return element("span", {}, ...(items.length ? items : ["—"]));
    }
    const html = isText(value) ? this.data.html.get(value) : value instanceof Thing && value.html;
    if (!html) return printed(look(value, PLAIN[0]));
    return this.rolledText.get(html)?.cloneNode(true) ?? this.markup(html, inFull);
  }

  // The bold words that open a row, or else its first cell.
  /** @type {(row: Row) => Child} */
  brief(row) {
    if (!row.cells.length) return row.label;
    const html = row.cells[0][1];
    const cell = this.rolledText.get(html)?.cloneNode(true) ?? this.markup(html, false);
    return cell.firstChild?.nodeName === "STRONG" ? row.label : cell;
  }

  // `skipped` are the columns for other suits than that of the card drawn.
  /** @type {(row: Row, skipped?: string[]) => HTMLElement} */
  row(row, skipped = []) {
    const cells = row.cells
      .filter(([name]) => !skipped.includes(name))
      .map(([name, html], index) => {
        const known = this.rowDice.filter(({ printed }) => printed.row === row && printed.column === name);
        const cell = this.markup(html, true, known);
        const label = name ? element("i", {}, `${name}${marks.colon} `) : "";
        return index ? element("span", { class: "cell" }, " ", label, cell) : cell;
      });
    const followed = row.subTables.flatMap((table) => {
      const landed = table === row.table ? undefined : this.landed.get(table);
      if ((landed && this.shownRows.has(landed)) || this.subRolls++ >= MAX_SUB_ROLLS) return [];
      return element(
        "span",
        { class: "sub-roll" },
        " ",
        element("i", {}, `${table.label}${marks.colon} `),
        landed ? this.row(landed) : this.table(table, null),
      );
    });
    return element("span", {}, ...cells, ...followed);
  }

  // A total beyond either end of the table takes the row at that end.
  /** @type {(table: Table, given: number | null) => HTMLElement} */
  table(table, given) {
    const roller = new Roller(this.pick);
    const amount = given ?? table.usualModifier;
    const key = (table.dice ? whole(roller.show(table.dice, PLAIN)) : 0) + amount;
    const ends = table.rows.flatMap((row) =>
      row.covers.flatMap(([low, high]) => [low ?? -Infinity, high ?? Infinity]),
    );
    const held = Math.min(
      Math.max(
        key,
        ends.reduce((a, b) => Math.min(a, b)),
      ),
      ends.reduce((a, b) => Math.max(a, b)),
    );
    const row = rowFor(table, new Ratio(held)) ?? fail(`'${table.label}' has no row for ${key}`);
    this.rolledRows.add(row);
    const [signed, sum] = [FUNCTIONS.signed(new Ratio(amount)), printed(new Ratio(key))];
    const dice = diceIn(roller.events);
    const card = roller.nameCard(table, key);
    const isOneDie = !amount && String(dice.map((die) => die.throws)) === sum;
    const working = !table.dice ? sum : isOneDie ? "" : `${amount ? `${signed} ` : ""}= ${sum}`;
    const read = held === key ? "" : `, read as ${printed(new Ratio(held))}`;
    return element("span", {}, facesOf(dice), `${working}${read} → `, this.row(row, card?.skips));
  }

  // A sentence's words and values, or nothing if its condition is not met.
  /** @type {(sentence: Sentence, names: Names) => SentencePart[]} */
  filled({ parts, when }, names) {
    const roller = new Roller(this.pick);
    if (when !== null && !truth(roller.see(when, names))) return [];
    const filled = parts.map((part) =>
      isText(part) ? part : { value: resultOf(roller.see(part, names, HELD)) },
    );
    this.rowDice.push(...rowDiceIn(roller.events));
    return filled;
  }

  /** @param {SentencePart[]} parts */
  sentence(parts) {
    return element(
      "p",
      {},
      ...parts.map((part) => {
        if (isText(part)) return part;
        const told = this.value(part.value, !isRow(part.value) || parts.length === 1);
        return part.value instanceof Ratio || part.value instanceof Pool ? element("b", {}, told) : told;
      }),
    );
  }

  // One use of a procedure: a line for each step that its form shows, and then the outcome.
  /** @type {(events: RollEvent[], made: Made, form: Form) => { steps: HTMLElement, outcome: HTMLElement }} */
  use(events, made, form) {
    for (const event of events) if ("row" in event) this.landed.set(event.row.table, event.row);
    this.rowDice.push(...rowDiceIn(events));
    const sentences = form.outcome
      .map((line) => this.filled(line, made.values))
      .filter((parts) => parts.length);
    const steps = this.shownSteps(stepsIn(events), made, form);
    for (const part of [...steps, ...sentences.flat()]) {
      if (!isText(part) && isRow(part.value)) this.shownRows.add(part.value);
    }
    const lines = steps.map((step, index) => {
      const isResult = step.name === made.procedure.result && !form.outcome.length;
      const isToldLater = steps.slice(index + 1).some((later) => retells(later, step, form));
      const inFull = !form.outcome.length && (isRow(step.value) ? !isToldLater : isResult || step.hasLanded);
      return this.line(step, form, inFull, isResult);
    });
    const outcome = sentences.flatMap((parts) => [this.sentence(parts), " "]);
    return {
      steps: element("dl", { class: "steps" }, ...lines),
      outcome: element("div", { class: "said" }, ...outcome),
    };
  }

  // The steps of a use that has stopped part of the way. A step's `when` may read a later one, so it counts as unmet.
  /** @type {(events: RollEvent[], form: Form) => HTMLElement} */
  soFar(events, form) {
    const steps = stepsIn(events).filter((step) =>
      form.show ? form.show.get(step.name)?.when === null && !isEmpty(step) : step.dice.length,
    );
    return element("dl", { class: "steps" }, ...steps.map((step) => this.line(step, form, false, false)));
  }

  /** @type {(step: RolledStep, form: Form, inFull: boolean, isResult: boolean) => HTMLElement} */
  line(step, form, inFull, isResult) {
    return element(
      "div",
      { class: isResult ? "outcome" : undefined },
      element("dt", {}, form.show?.get(step.name)?.label || spaced(step.name)),
      " ",
      element("dd", {}, ...this.step(step, inFull, isResult || !form.neverTotalled.includes(step.name))),
    );
  }

  // Unless the author chooses, a step that says nothing is left out; with an outcome, so is each that threw no dice.
  /** @type {(steps: RolledStep[], made: Made, form: Form) => RolledStep[]} */
  shownSteps(steps, made, form) {
    if (form.show) {
      /** @param {Expr | null} when */
      const isMet = (when) => when === null || truth(new Roller(this.pick).see(when, made.values));
      return [...form.show]
        .filter(([, { when }]) => isMet(when))
        .map(([name]) => definite(steps.find((step) => step.name === name)))
        .filter((step) => !isEmpty(step));
    }
    if (form.outcome.length) return steps.filter((step) => step.dice.length);
    /** @param {RolledStep} step */
    const saysNothing = (step) =>
      isEmpty(step) || step.value === false || (Array.isArray(step.value) && !step.value.length);
    return steps.filter(
      (step) => step.name === made.procedure.result || step.dice.length || !saysNothing(step),
    );
  }

  // Dice lead to their sum with "=". Any other value comes first, and the dice that gave it follow.
  /** @type {(step: RolledStep, inFull: boolean, showsSum: boolean) => Child[]} */
  step({ value, dice }, inFull, showsSum) {
    if (value instanceof Pool && !dice.length)
      dice = value.faces.map((face) => ({ throws: [face], sum: face, isKept: true }));
    const kept = dice.filter((die) => die.isKept);
    const sum = new Ratio(kept.reduce((sum, die) => sum + die.sum, 0));
    const isSum =
      dice.length && (value instanceof Pool || value instanceof Ratio) && !number(value).compare(sum);
    const isOneThrow = kept.length === 1 && kept[0].throws.length === 1;
    if (isSum)
      return [
        facesOf(dice),
        isOneThrow || (value instanceof Pool && !showsSum) ? "" : `=\u00a0${printed(sum)}`,
      ];
    const told = this.value(value, inFull);
    return [
      told,
      dice.length ? element("span", { class: "thrown" }, ` · ${WORDS.rolled}\u00a0`, facesOf(dice)) : "",
    ];
  }
}

/** @param {RolledStep} step */
function isEmpty({ value }) {
  return value === null || value === "" || (value instanceof Pool && !value.faces.length);
}

// The steps of the procedure itself. The dice of any that it uses go to the step that used them.
/** @type {(events: RollEvent[]) => RolledStep[]} */
function stepsIn(events) {
  /** @type {RollEvent[]} */
  let since = [];
  return events.flatMap((event) => {
    since.push(event);
    if (!("step" in event) || event.depth !== 1) return [];
    const step = {
      name: event.step,
      value: resultOf(event.value),
      dice: diceIn(since),
      hasLanded: since.some((met) => "row" in met),
    };
    since = [];
    return step;
  });
}

// Whether a later step only repeats a row, or puts another row of the same table in its place.
/** @type {(later: RolledStep, step: RolledStep, form: Form) => boolean} */
function retells(later, step, form) {
  if (
    !isRow(later.value) ||
    later.dice.length ||
    !isRow(step.value) ||
    later.value.table !== step.value.table
  )
    return false;
  return later.value === step.value || definite(form.reads.get(later.name)).includes(step.name);
}

/** @type {(span: HTMLElement, result: HTMLElement) => void} */
function rollInProse(span, result) {
  const roller = new Roller(pickAtRandom);
  const value = printed(roller.see(diceOf(span), new Map()));
  const dice = diceIn(roller.events);
  const faces = wordsOf(facesOf(dice));
  const working = faces === value ? value : `${faces} → ${value}`;
  // The sentence may go on "and keep the higher", for which a total is of no use.
  const showsFaces = dice.length > 1 && dice.length <= MOST_FACES_IN_PROSE;
  result.textContent = `\u00a0(${showsFaces ? working : value})`;
  log(`${oneOrFail("button", span).textContent}${marks.colon} ${working}`);
}

// A table, and each to which any of its rows may lead.
/** @param {Table} table */
function tablesFrom(table) {
  const tables = new Set([table]);
  for (const { rows } of tables) for (const next of rows.flatMap((row) => row.subTables)) tables.add(next);
  return tables;
}

// A roll takes the place of all that its table and sub-tables showed.
/** @type {(table: Table, rolled: Set<Row>) => void} */
function markRows(table, rolled) {
  for (const { roller, rows } of tablesFrom(table)) {
    for (const place of all(`[data-roller="${roller}"]`)) {
      place.previousElementSibling?.querySelector(":scope > .result")?.replaceChildren();
      for (const [index, printedRow] of all(":scope > table > tbody > tr", place).entries())
        printedRow.classList.toggle("landed", rolled.has(rows[index]));
    }
  }
}

/** @type {(data: RollData<Table>, table: HTMLElement, amount: number | null, result: HTMLElement) => void} */
function rollOnTable(data, table, amount, result) {
  const teller = new Teller(data);
  const line = teller.table(data.root, amount);
  markRows(data.root, teller.rolledRows);
  result.replaceChildren(line);
  log(`${table.dataset.title}${marks.colon} ${wordsOf(line)}`);
}

// Runs the expressions that Python parsed. It draws dice in the same order as dicepress/dice/roller.py.

const MAX_WORK = 3e6,
  MAX_DICE = 1000,
  MAX_SIDES = 1e5,
  MAX_USES = 1000,
  MAX_NESTING = 120;

// A procedure's `require` was not met by these settings.
class Refusal extends DiceError {
  constructor(procedure, settings) {
    super(`this can only be used while ${procedure.requirement}`);
    Object.assign(this, { procedure, settings });
  }
}

// Each different way to keep `count` of `faces`. Both they and the ways run from highest to lowest.
function selections(faces, count, kept = []) {
  if (!count || count >= faces.length) return [new Pool([...kept, ...faces.slice(0, count)])];
  const alike = faces.lastIndexOf(faces[0]) + 1,
    others = faces.slice(alike),
    ways = [];
  for (let taken = Math.min(alike, count); taken >= Math.max(0, count - others.length); taken--) {
    ways.push(...selections(others, count - taken, [...kept, ...faces.slice(0, taken)]));
  }
  return ways;
}

class Roller {
  // `pick(n)` gives a whole number from 0 to n - 1. `events` gathers each throw, row and step.
  constructor(pick, budget = { left: MAX_WORK }) {
    Object.assign(this, { pick, budget, events: [], depth: 0, nesting: 0 });
  }

  spend() {
    if (--this.budget.left < 0) fail("this is too much to work out here");
  }

  see(expr, names, view = PLAIN) {
    this.spend();
    if (typeof expr === "number") return this.show(new Ratio(expr), view);
    if (++this.nesting > MAX_NESTING) fail("this goes too deep");
    const value = this.evaluate(expr, names, view);
    this.nesting--;
    return value;
  }

  evaluate([form, ...parts], names, view) {
    const [first, second, third] = parts;
    switch (form) {
      case "value":
        return this.show(first, view);
      case "fail":
        return fail(first);
      case "name":
        return this.show(names.get(first), view);
      case "dice":
        return this.show(this.throw(this.handful(parts, names)), view);
      case "field":
        return this.see(first, names, [["field", second], ...view]);
      case "if":
        return this.see(truth(this.see(first, names)) ? second : third, names, view);
      case "count":
        return this.see(first, names, [["count", this.see(second, names)], ...view]);
      case "use":
        return this.show(this.use(first, second, names, whole(this.see(third, names))), view);
    }
    if (STEPS.includes(form) && parts.length === 1) return this.see(first, names, [[form], ...view]);
    return this.show(this.apply(form, parts, names), view);
  }

  apply(form, parts, names) {
    const [first, second] = parts,
      plain = (expr) => this.see(expr, names);
    const exact = () => this.outcomes((roller) => roller.see(first, names));
    const withIt = (item) => this.see(second, new Map([...names, ["it", item]]));
    switch (form) {
      case "list":
        return parts.map(plain);
      case "not":
        return !truth(plain(first));
      case "and":
        return truth(plain(first)) && truth(plain(second));
      case "or":
        return truth(plain(first)) || truth(plain(second));
      case "each":
        return members(this.see(first, names, WHOLE)).map(withIt);
      case "where":
        return members(this.see(first, names, WHOLE)).filter((item) => truth(withIt(item)));
      case "keep_best": {
        const faces = members(this.see(first, names, WHOLE))
          .map(whole)
          .sort((one, other) => other - one);
        const judge = new Roller(() => fail("this depends on a roll, so it has no one value"), this.budget);
        const scored = selections(faces, Math.max(0, whole(plain(second)))).map((kept) => [
          kept,
          number(judge.see(parts[2], new Map([...names, ["it", kept]]))),
        ]);
        return scored.reduce((best, next) => (next[1].compare(best[1]) > 0 ? next : best))[0];
      }
      case "lookup":
      case "roll":
        return this.row(form, parts, names);
      case "reroll":
        return this.reroll(parts, names);
      case "odds": {
        const chance = total(
          exact()
            .filter(([value]) => truth(value))
            .map(([, weight]) => weight),
        );
        return new Ratio(chance.top, chance.bottom, true);
      }
      case "mean":
        return total(exact().map(([value, weight]) => number(value).times(weight)));
      case "most":
      case "least":
        return extreme(
          form === "most" ? 1 : -1,
          exact().map(([value]) => value),
        );
      case "settled": {
        const [[value], ...others] = exact();
        return others.length ? fail("this depends on a roll, so it has no one value") : value;
      }
    }
    if (form in OPERATORS)
      return OPERATORS[form](plain(first), this.see(second, names, form.endsWith("in") ? WHOLE : PLAIN));
    return FUNCTIONS[form](
      ...parts.map((expr) => this.see(expr, names, TAKE_LISTS.includes(form) ? WHOLE : PLAIN)),
    );
  }

  // Dice that are kept in a field are rolled here.
  show(value, view) {
    if (value instanceof Made && view[0]?.[0] !== "held") {
      if (view[0]?.[0] !== "field") return this.show(value.values.get(value.procedure.result), view);
      const name = [...value.values.keys()].find((step) => nameKey(step) === nameKey(view[0][1]));
      return this.show(value.values.get(name ?? fail(`there is no step '${view[0][1]}'`)), view.slice(1));
    }
    if (!view.length) return value;
    if (value instanceof Formula) return this.see(value.expr, new Map(), view);
    return view.length === 1 ? look(value, view[0]) : this.show(look(value, view[0]), view.slice(1));
  }

  handful([count, sides, explosions, mode, keep], names) {
    count = whole(this.see(count, names));
    if (!Array.isArray(sides.faces)) sides = whole(this.see(sides, names));
    const named = mode ? Math.max(0, whole(this.see(keep, names))) : count;
    if (count < 0 || count > MAX_DICE) fail(`cannot roll ${count} dice`);
    if (sides < 1 || sides > MAX_SIDES) fail(`a die cannot have ${sides} sides`);
    const faces = sides.faces ?? Array.from({ length: sides }, (_, index) => index + 1);
    const kept = mode[0] === "d" ? Math.max(0, count - named) : named;
    return { count, faces, explosions, kept, keepsLowest: mode === "kl" || mode === "dh" };
  }

  throw({ count, faces, explosions, kept, keepsLowest }, unwanted = null, times = null) {
    if (unwanted !== null && faces.every((face) => contains(unwanted, new Ratio(face))))
      fail("every face would be rolled again");
    const dice = Array.from({ length: count }, () => {
      const throws = [];
      do
        throws.push(
          whole(this.untilWanted((roller) => new Ratio(faces[roller.pick(faces.length)]), unwanted, times)),
        );
      while (throws.at(-1) === faces.at(-1) && throws.length <= explosions);
      return { throws, sum: throws.reduce((sum, next) => sum + next) };
    });
    const chosen = [...dice]
      .sort((one, other) => (one.sum - other.sum) * (keepsLowest ? 1 : -1))
      .slice(0, kept);
    this.events.push({ dice: dice.map((die) => ({ ...die, isKept: chosen.includes(die) })) });
    return new Pool(chosen.map((die) => die.sum).sort((one, other) => other - one));
  }

  untilWanted(roll, unwanted, times) {
    if (this.choose && unwanted !== null && times === null) {
      // Rolling again without limit has no end of cases to list, so the odds leave the unwanted ones out.
      const wanted = this.outcomes(roll).filter(([value]) => !contains(unwanted, value));
      return wanted.length
        ? wanted[this.choose(wanted.map(([, weight]) => weight))][0]
        : fail("every result would be rolled again");
    }
    for (let again = 0; ; again++) {
      this.spend();
      const result = roll(this);
      if (!contains(unwanted, result) || again >= (times ?? Infinity)) return result;
    }
  }

  reroll([rolled, unwanted, limit], names) {
    unwanted = this.see(unwanted, names);
    const times = limit === undefined ? null : whole(this.see(limit, names));
    if (rolled[0] === "dice") return this.throw(this.handful(rolled.slice(1), names), unwanted, times);
    return this.untilWanted((roller) => roller.see(rolled, names), unwanted, times);
  }

  // `tables` is for a table that is given by its name in text.
  row(form, [table, key, tables], names) {
    table = this.see(table, names);
    if (isText(table)) table = tables.get(nameKey(table)) ?? table;
    if (!table?.rows) fail(`'${describe(table)}' is not a table`);
    key = this.see(key, names);
    if (form === "roll")
      key = number(this.show(table.dice ?? fail(`'${table.label}' has no dice`), PLAIN)).plus(number(key));
    const row = rowFor(table, key) ?? fail(`'${table.label}' has no row for ${describe(key)}`);
    this.events.push({ key, row });
    return row;
  }

  // Every result of `roll` with its chance, found by trying each fall of the dice.
  outcomes(roll) {
    const found = new Map(),
      script = [];
    do {
      let drawn = 0,
        chance = ONE;
      const roller = new Roller(null, this.budget);
      const next = (count) => (script[drawn++] ??= { index: 0, count }).index;
      roller.nesting = this.nesting;
      roller.pick = (count) => {
        chance = chance.over(new Ratio(count));
        return next(count);
      };
      roller.choose = (weights) => {
        const index = next(weights.length);
        chance = chance.times(weights[index]).over(total(weights));
        return index;
      };
      const value = roll(roller);
      found.set(identity(value), [value, chance.plus(found.get(identity(value))?.[1] ?? ZERO)]);
      while (script.length && ++script.at(-1).index === script.at(-1).count) script.pop();
    } while (script.length);
    return [...found.values()];
  }

  // The last of up to `times` uses. `given` holds expressions for inputs, state, or what a step rolled.
  use(entry, given, names, times = 1) {
    const { procedure } = entry,
      { inputs, state, steps } = procedure;
    if (times < 1 || times > MAX_USES) fail(`cannot repeat ${times} times`);
    const allowed = (name) => (inputs.get(name) ?? state.get(name))?.allowed ?? null;
    const allows = ([name, value]) => allowed(name) === null || contains(allowed(name), value);
    const listed = (name, value) =>
      (Array.isArray(allowed(name)) && allowed(name).find((option) => contains(option, value))) || value;
    const admit = ([name, value]) =>
      allows([name, value])
        ? listed(name, value)
        : fail(`${name} would be ${describe(value)}, outside ${describe(allowed(name))}`);
    const bind = (settings, name) => {
      const held = [...settings].filter(([setting]) => state.has(setting));
      const value = given.has(name)
        ? this.see(given.get(name), new Map([...held, ...names]), steps.has(name) ? WHOLE : PLAIN)
        : this.see(
            (inputs.get(name) ?? state.get(name)).start ?? fail(`choose a value for ${name}`),
            settings,
          );
      return new Map([...settings, [name, state.has(name) ? admit([name, value]) : listed(name, value)]]);
    };
    let held = [...state.keys()].reduce(bind, new Map()),
      last,
      uses = 0;
    for (; uses < times; uses++) {
      const settings = [...inputs.keys(), ...[...steps.keys()].filter((name) => given.has(name))].reduce(
        bind,
        held,
      );
      if (
        ![...settings].every(allows) ||
        (procedure.require && !truth(this.see(procedure.require, settings)))
      ) {
        if (uses) break;
        [...settings].forEach(admit);
        throw new Refusal(procedure, settings);
      }
      last = this.once(steps, settings);
      held = new Map(
        [...state.keys()].map((name) => [
          name,
          admit([name, this.see(procedure.next.get(name) ?? ["name", name], last)]),
        ]),
      );
    }
    return new Made(procedure, new Map([...last, ...held, ["uses", new Ratio(uses)]]));
  }

  once(steps, names) {
    this.depth++;
    for (const [name, expr] of steps) {
      names.set(name, names.has(name) ? this.givenRoll(name, expr, names) : this.see(expr, names, HELD));
      this.events.push({ step: name, value: names.get(name), depth: this.depth });
    }
    this.depth--;
    return names;
  }

  givenRoll(name, expr, names) {
    const value = names.get(name),
      isList = Array.isArray(value);
    const possible = this.outcomes((roller) => roller.see(expr, names, isList ? WHOLE : PLAIN)).map(
      ([outcome]) => outcome,
    );
    const faces =
      isList && value.every(isNumeric) && new Pool(value.map(whole).sort((one, other) => other - one));
    return (
      possible.find((outcome) => equal(outcome, value) || (faces && equal(outcome, faces))) ??
      fail(`${name} cannot come to ${describe(value)}`)
    );
  }
}

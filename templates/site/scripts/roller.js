// Runs the expressions that Python parsed. It draws dice in the same order as dicepress/dice/roller.py.

const MAX_WORK = 3e6;
const MAX_DICE = 1000;
const MAX_SIDES = 1e5;
const MAX_USES = 1000;
const MAX_NESTING = 120;

// A procedure's `require` was not met by these settings.
class Refusal extends DiceError {
  /** @param {Procedure} procedure @param {Names} settings */
  constructor(procedure, settings) {
    super(`this can only be used while ${procedure.requirement}`);
    this.procedure = procedure;
    this.settings = settings;
  }
}

// Each different way to keep `count` of `faces`. Both they and the ways run from highest to lowest.
/** @type {(faces: number[], count: number, kept?: number[]) => Pool[]} */
function selections(faces, count, kept = []) {
  if (!count || count >= faces.length) return [new Pool([...kept, ...faces.slice(0, count)])];
  const alike = faces.lastIndexOf(faces[0]) + 1;
  const others = faces.slice(alike);
  const ways = [];
  for (let taken = Math.min(alike, count); taken >= Math.max(0, count - others.length); taken--) {
    ways.push(...selections(others, count - taken, [...kept, ...faces.slice(0, taken)]));
  }
  return ways;
}

class Roller {
  /** @type {RollEvent[]} */
  events = [];
  depth = 0;
  nesting = 0;
  // Set while the odds are being listed: it picks a place among unequal weights.
  /** @type {((weights: Ratio[]) => number) | null} */
  choose = null;
  // Set while a player is at hand to say which dice `keep_chosen` keeps.
  /** @type {((faces: number[], ways: Pool[], suggested: Pool) => Pool) | null} */
  ask = null;

  /** @param {Picker} pick */
  constructor(pick, budget = { left: MAX_WORK }) {
    this.pick = pick;
    this.budget = budget;
  }

  spend() {
    if (--this.budget.left < 0) fail("this is too much to work out here");
  }

  /** @type {(expr: Expr, names: Names, view?: View) => Value} */
  see(expr, names, view = PLAIN) {
    this.spend();
    if (typeof expr === "number") return this.show(new Ratio(expr), view);
    if (++this.nesting > MAX_NESTING) fail("this goes too deep");
    const value = this.evaluate(expr, names, view);
    this.nesting--;
    return value;
  }

  /** @type {(expr: Compound, names: Names, view: View) => Value} */
  evaluate(expr, names, view) {
    switch (expr[0]) {
      case "value":
        return this.show(expr[1], view);
      case "fail":
        return fail(expr[1]);
      case "name": {
        const value = names.get(expr[1]);
        return value === undefined ? fail(`choose a value for ${expr[1]}`) : this.show(value, view);
      }
      case "dice":
        return this.show(this.throw(this.handful(expr, names)), view);
      case "field":
        return this.see(expr[1], names, [["field", expr[2]], ...view]);
      case "if":
        return this.see(truth(this.see(expr[1], names)) ? expr[2] : expr[3], names, view);
      case "count":
        return this.see(expr[1], names, [["count", this.see(expr[2], names)], ...view]);
      case "use":
        return this.show(this.use(expr[1], expr[2], names, whole(this.see(expr[3], names))), view);
      case "lookup":
      case "roll":
        return this.show(this.row(expr, names), view);
      case "matched":
      case "unmatched":
      case "size":
        return this.see(expr[1], names, [[expr[0]], ...view]);
      case "sum":
      case "min":
      case "max":
        if (expr.length === 2) return this.see(expr[1], names, [[expr[0]], ...view]);
    }
    return this.show(this.apply(expr, names), view);
  }

  /** @type {(expr: Application, names: Names) => Value} */
  apply([form, ...parts], names) {
    const [first, second] = parts;
    /** @param {Expr} expr */
    const plain = (expr) => this.see(expr, names);
    const exact = () => this.outcomes((roller) => roller.see(first, names));
    /** @param {Value} item */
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
      case "keep_best":
      case "keep_chosen": {
        const faces = members(this.see(first, names, WHOLE))
          .map(whole)
          .sort((one, other) => other - one);
        const judge = new Roller(() => fail("this depends on a roll, so it has no one value"), this.budget);
        const ways = selections(faces, Math.max(0, whole(plain(second))));
        const scored = ways.map((kept) => ({
          kept,
          score: number(judge.see(parts[2], new Map([...names, ["it", kept]]))),
        }));
        const { kept } = scored.reduce((best, next) => (next.score.compare(best.score) > 0 ? next : best));
        return form === "keep_chosen" && this.ask && ways.length > 1 ? this.ask(faces, ways, kept) : kept;
      }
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
    if (isOperator(form))
      return OPERATORS[form](plain(first), this.see(second, names, form.endsWith("in") ? WHOLE : PLAIN));
    return FUNCTIONS[form](
      ...parts.map((expr) => this.see(expr, names, TAKE_LISTS.includes(form) ? WHOLE : PLAIN)),
    );
  }

  // Dice that are kept in a field are rolled here.
  /** @type {(value: Value, view: View) => Value} */
  show(value, view) {
    const step = view.at(0);
    if (value instanceof Made && step?.[0] !== "held") {
      if (step?.[0] !== "field") return this.show(value.result, view);
      const [, found] =
        [...value.values].find(([name]) => nameKey(name) === nameKey(step[1])) ??
        fail(`there is no step '${step[1]}'`);
      return this.show(found, view.slice(1));
    }
    if (!step) return value;
    if (value instanceof Formula) {
      if (!value.printed) return this.see(value.expr, new Map(), view);
      const rolled = this.see(value.expr, new Map(), HELD);
      this.events.push({ printed: value.printed, total: look(rolled, PLAIN[0]) });
      return this.show(rolled, view);
    }
    return view.length === 1 ? look(value, step) : this.show(look(value, step), view.slice(1));
  }

  /** @type {(expr: DiceExpr, names: Names) => Handful} */
  handful([, howMany, sides, explosions, mode, keep], names) {
    const count = whole(this.see(howMany, names));
    const die = typeof sides === "object" && "faces" in sides ? sides.faces : whole(this.see(sides, names));
    const named = mode ? Math.max(0, whole(this.see(keep, names))) : count;
    if (count < 0 || count > MAX_DICE) fail(`cannot roll ${count} dice`);
    if (typeof die === "number" && (die < 1 || die > MAX_SIDES)) fail(`a die cannot have ${die} sides`);
    const faces = typeof die === "number" ? Array.from({ length: die }, (_, index) => index + 1) : die;
    const kept = mode[0] === "d" ? Math.max(0, count - named) : named;
    return { count, faces, explosions, kept, keepsLowest: mode === "kl" || mode === "dh" };
  }

  /** @type {(handful: Handful, unwanted?: Value, times?: number | null) => Pool} */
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

  /** @type {(roll: (roller: Roller) => Value, unwanted: Value, times: number | null) => Value} */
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

  /** @type {(parts: Expr[], names: Names) => Value} */
  reroll([rolled, results, limit], names) {
    const unwanted = this.see(results, names);
    const times = limit === undefined ? null : whole(this.see(limit, names));
    if (Array.isArray(rolled) && rolled[0] === "dice")
      return this.throw(this.handful(rolled, names), unwanted, times);
    return this.untilWanted((roller) => roller.see(rolled, names), unwanted, times);
  }

  /** @type {(expr: RowExpr, names: Names) => Row} */
  row([form, which, keyOrModifier, tables], names) {
    const named = this.see(which, names);
    const table = (isText(named) && tables?.get(nameKey(named))) || named;
    if (!isTable(table)) fail(`'${describe(table)}' is not a table`);
    let key = keyOrModifier === null ? new Ratio(table.usualModifier) : this.see(keyOrModifier, names);
    if (form === "roll")
      key = number(this.show(table.dice ?? fail(`'${table.label}' has no dice`), PLAIN)).plus(number(key));
    const row = rowFor(table, key) ?? fail(`'${table.label}' has no row for ${describe(key)}`);
    if (form === "roll") this.nameCard(table, whole(key));
    this.events.push({ row });
    return row;
  }

  // A deck is rolled as one die, which is then shown as its card.
  /** @type {(table: Table, total: number) => Card | undefined} */
  nameCard(table, total) {
    const [card, thrown] = [table.cards?.get(String(total)), this.events.at(-1)];
    if (card && thrown && "dice" in thrown) thrown.dice[0].card = card.name;
    return card;
  }

  // Every result of `roll` with its chance, found by trying each fall of the dice.
  /** @type {(roll: (roller: Roller) => Value) => Outcome[]} */
  outcomes(roll) {
    /** @type {Map<string, Outcome>} */
    const found = new Map();
    /** @type {{ index: number, count: number }[]} */
    const script = [];
    do {
      let drawn = 0;
      let chance = ONE;
      /** @type {Picker} */
      const next = (count) => {
        script[drawn] ??= { index: 0, count };
        return script[drawn++].index;
      };
      const roller = new Roller((count) => {
        chance = chance.over(new Ratio(count));
        return next(count);
      }, this.budget);
      roller.nesting = this.nesting;
      roller.choose = (weights) => {
        const index = next(weights.length);
        chance = chance.times(weights[index]).over(total(weights));
        return index;
      };
      const value = roll(roller);
      found.set(identity(value), [value, chance.plus(found.get(identity(value))?.[1] ?? ZERO)]);
      for (let last = script.at(-1); last && ++last.index === last.count; last = script.at(-1)) script.pop();
    } while (script.length);
    return [...found.values()];
  }

  // The last of up to `times` uses. `given` holds expressions for inputs, state, or what a step rolled.
  /** @type {(entry: ProcedureEntry, given: Map<string, Expr>, names: Names, times?: number) => Made} */
  use(entry, given, names, times = 1) {
    const { procedure } = entry;
    const { inputs, state, steps } = procedure;
    if (times < 1 || times > MAX_USES) fail(`cannot repeat ${times} times`);
    /** @param {string} name */
    const allowed = (name) => (inputs.get(name) ?? state.get(name))?.allowed ?? null;
    /** @type {(setting: [string, Value]) => boolean} */
    const allows = ([name, value]) => allowed(name) === null || contains(allowed(name), value);
    /** @type {(name: string, value: Value) => Value} */
    const listed = (name, value) => {
      const options = allowed(name);
      return (Array.isArray(options) && options.find((option) => contains(option, value))) || value;
    };
    /** @type {(setting: [string, Value]) => Value} */
    const admit = ([name, value]) =>
      allows([name, value])
        ? listed(name, value)
        : fail(`${name} would be ${describe(value)}, outside ${describe(allowed(name))}`);
    /** @type {(settings: Names, name: string) => Names} */
    const bind = (settings, name) => {
      const held = [...settings].filter(([setting]) => state.has(setting));
      const value = given.has(name)
        ? this.see(definite(given.get(name)), new Map([...held, ...names]), steps.has(name) ? WHOLE : PLAIN)
        : this.see(
            (inputs.get(name) ?? state.get(name))?.start ?? fail(`choose a value for ${name}`),
            settings,
          );
      return new Map([...settings, [name, state.has(name) ? admit([name, value]) : listed(name, value)]]);
    };
    let held = [...state.keys()].reduce(bind, new Map());
    let last = held;
    let uses = 0;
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

  /** @type {(steps: Map<string, Expr>, names: Names) => Names} */
  once(steps, names) {
    this.depth++;
    for (const [name, expr] of steps) {
      const value = names.has(name) ? this.givenRoll(name, expr, names) : this.see(expr, names, HELD);
      names.set(name, value);
      this.events.push({ step: name, value, depth: this.depth });
    }
    this.depth--;
    return names;
  }

  /** @type {(name: string, expr: Expr, names: Names) => Value} */
  givenRoll(name, expr, names) {
    const value = definite(names.get(name));
    const isList = Array.isArray(value);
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

// Operators, functions and views of values already rolled, as in dicepress/dice/functions.py and views.py.

const MAX_RANGE = 1e6;
const MAX_BITS = 1e5;
/** @param {Ratio} value */
const bits = (value) => value.top.toString(2).length + value.bottom.toString(2).length;
/** @param {Ratio} value */
const checked = (value) => (bits(value) > MAX_BITS ? fail("a number here has grown too long") : value);
/** @type {(apply: (left: Ratio, right: Ratio) => Ratio) => Operator} */
const arithmetic = (apply) => (left, right) => checked(apply(number(left), number(right)));
/** @type {(...signs: number[]) => Operator} */
const ordering =
  (...signs) =>
  (left, right) =>
    signs.includes(number(left).compare(number(right)));
/** @type {(sign: number, values: Value[]) => Ratio} */
const extreme = (sign, values) =>
  values.map(number).reduce((best, next) => (next.compare(best) === sign ? next : best));

/** @type {Record<OperatorName, Operator>} */
const OPERATORS = {
  "+"(left, right) {
    if (!Array.isArray(left) || !Array.isArray(right)) return checked(number(left).plus(number(right)));
    return left.length + right.length > MAX_RANGE ? fail("this list is too long") : left.concat(right);
  },
  "-": arithmetic((left, right) => left.minus(right)),
  "*": arithmetic((left, right) => left.times(right)),
  "/": arithmetic((left, right) => left.over(right)),
  "//": arithmetic((left, right) => left.over(right).floor()),
  "<": ordering(-1),
  "<=": ordering(-1, 0),
  ">": ordering(1),
  ">=": ordering(1, 0),
  "==": equal,
  "!=": (left, right) => !equal(left, right),
  in: (item, group) => contains(group, item),
  "not in": (item, group) => !contains(group, item),
  "..": (low, high) =>
    whole(high) - whole(low) > MAX_RANGE
      ? fail("this range is too long")
      : new Interval(whole(low), whole(high)),
};

/** @param {Value} value */
function places(value) {
  return whole(value) >= 0 && whole(value) <= 20
    ? whole(value)
    : fail(`cannot round to ${whole(value)} places`);
}

/** @type {Record<FunctionName, (...values: Value[]) => Value>} */
const FUNCTIONS = {
  min: (...values) => extreme(-1, values),
  max: (...values) => extreme(1, values),
  sum: (...values) => total(values.map(number)),
  abs: (value) => number(value).abs(),
  floor: (value) => number(value).floor(),
  ceil: (value) => ZERO.minus(ZERO.minus(number(value)).floor()),
  round: (value, to = ZERO) => rounded(number(value), places(to)),
  power(base, exponent) {
    const { top, bottom } = number(base);
    const times = BigInt(Math.abs(whole(exponent)));
    if (Number(times) * bits(number(base)) > 2 * MAX_BITS) fail("a number here has grown too long");
    return whole(exponent) < 0
      ? new Ratio(bottom ** times, top ** times)
      : new Ratio(top ** times, bottom ** times);
  },
  all: (group) => members(group).every(truth),
  any: (group) => members(group).some(truth),
  unique(group) {
    /** @type {Set<string>} */
    const seen = new Set();
    return members(group).filter((item) => !seen.has(identity(item)) && seen.add(identity(item)));
  },
  flatten: (groups) => members(groups).flatMap(members),
  percent: (value, to = ZERO) => percent(number(value), places(to)),
  fraction: (value) => String(number(value)),
  signed: (value) => (number(value).top >= 0n ? "+" : "") + decimal(number(value)),
};
const TAKE_LISTS = ["all", "any", "unique", "flatten"];

/** @param {string} form @returns {form is OperatorName} */
const isOperator = (form) => form in OPERATORS;

/** @type {View} */
const WHOLE = [];
/** @type {View} */
const PLAIN = [["plain"]];
/** @type {View} */
const HELD = [["held"]];

/** @type {(value: Value, step: ViewStep) => Value} */
function look(value, [name, argument]) {
  if (name === "plain") return value instanceof Pool ? number(value) : value;
  if (name === "held") return value;
  if (name === "field") return fieldOf(value, argument);
  const items = members(value);
  if (name === "size") return new Ratio(items.length);
  if (name === "count") return new Ratio(items.filter((item) => contains(argument, item)).length);
  if (name === "sum") return total(items.map(number));
  if (name === "min" || name === "max") return items.length ? extreme(name === "max" ? 1 : -1, items) : ZERO;
  const keys = items.map(identity);
  const kept = items.filter(
    (_, index) => (keys.indexOf(keys[index]) !== keys.lastIndexOf(keys[index])) === (name === "matched"),
  );
  return value instanceof Pool ? new Pool(kept.map(whole)) : kept;
}

/** @type {(value: Value, name: string) => Value} */
function fieldOf(value, name) {
  if (Array.isArray(value)) return value.map((item) => fieldOf(item, name));
  if (value === null || value === "") return null;
  const field = value instanceof Thing ? value.fields.get(name) : undefined;
  return field === undefined ? fail(`'${describe(value)}' has no field '${name}'`) : field;
}

/** @type {(table: Table, key: Value) => Row | undefined} */
function rowFor(table, key) {
  const isName = isText(key) || key instanceof Thing;
  /** @param {Row["covers"][number]} span */
  const covers = ([low, high]) => (low ?? -Infinity) <= whole(key) && whole(key) <= (high ?? Infinity);
  return table.rows.find((row) =>
    isName ? row.names.includes(nameKey(describe(key))) : row.covers.some(covers),
  );
}

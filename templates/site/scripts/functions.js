// Operators, functions and views of values already rolled, as in dicepress/dice/functions.py and views.py.

const MAX_RANGE = 1e6,
  MAX_BITS = 1e5;
const bits = (value) => value.top.toString(2).length + value.bottom.toString(2).length;
const checked = (value) => (bits(value) > MAX_BITS ? fail("a number here has grown too long") : value);
const arithmetic = (apply) => (left, right) => checked(apply(number(left), number(right)));
const ordering =
  (...signs) =>
  (left, right) =>
    signs.includes(number(left).compare(number(right)));
const extreme = (sign, values) =>
  values.map(number).reduce((best, next) => (next.compare(best) === sign ? next : best));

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

function places(value) {
  return whole(value) >= 0 && whole(value) <= 20
    ? whole(value)
    : fail(`cannot round to ${whole(value)} places`);
}

const FUNCTIONS = {
  min: (...values) => extreme(-1, values),
  max: (...values) => extreme(1, values),
  sum: (...values) => total(values.map(number)),
  abs: (value) => number(value).abs(),
  floor: (value) => number(value).floor(),
  ceil: (value) => ZERO.minus(ZERO.minus(number(value)).floor()),
  round: (value, to = ZERO) => rounded(number(value), places(to)),
  power(base, exponent) {
    const { top, bottom } = number(base),
      times = BigInt(Math.abs(whole(exponent)));
    if (Number(times) * bits(number(base)) > 2 * MAX_BITS) fail("a number here has grown too long");
    return whole(exponent) < 0
      ? new Ratio(bottom ** times, top ** times)
      : new Ratio(top ** times, bottom ** times);
  },
  all: (group) => members(group).every(truth),
  any: (group) => members(group).some(truth),
  unique(group) {
    const seen = new Set();
    return members(group).filter((item) => !seen.has(identity(item)) && seen.add(identity(item)));
  },
  flatten: (groups) => members(groups).flatMap(members),
  percent: (value, to = ZERO) => percent(number(value), places(to)),
  fraction: (value) => String(number(value)),
  signed: (value) => (number(value).top >= 0n ? "+" : "") + decimal(number(value)),
};
const TAKE_LISTS = ["all", "any", "unique", "flatten"];

// A view is what is wanted from a value, as a list of steps: each is a name and, for some, an argument.
const WHOLE = [],
  PLAIN = [["plain"]],
  HELD = [["held"]];
const STEPS = ["matched", "unmatched", "sum", "size", "min", "max"];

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

function fieldOf(value, name) {
  if (Array.isArray(value)) return value.map((item) => fieldOf(item, name));
  if (value === null) return null;
  return value.fields?.has(name)
    ? value.fields.get(name)
    : fail(`'${describe(value)}' has no field '${name}'`);
}

function rowFor(table, key) {
  const isName = isText(key) || key instanceof Thing;
  const covers = ([low, high]) => (low ?? -Infinity) <= whole(key) && whole(key) <= (high ?? Infinity);
  return table.rows.find((row) =>
    isName ? row.names.includes(nameKey(describe(key))) : row.covers.some(covers),
  );
}

// The values of the dice language, as in dicepress/dice/values.py and numerals.py. Numbers are exact.

class DiceError extends Error {}

function fail(message) {
  throw new DiceError(message);
}

class Ratio {
  constructor(top, bottom = 1n, isChance = false) {
    [top, bottom] = [BigInt(top), BigInt(bottom)];
    if (!bottom) fail("this divides by zero");
    let [common, rest] = [top < 0n ? -top : top, bottom < 0n ? -bottom : bottom];
    while (rest) [common, rest] = [rest, common % rest];
    if (bottom < 0n) common = -common;
    Object.assign(this, { top: top / common, bottom: bottom / common, isChance });
  }
  plus(other) {
    return new Ratio(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }
  minus(other) {
    return this.plus(new Ratio(-other.top, other.bottom));
  }
  times(other) {
    return new Ratio(this.top * other.top, this.bottom * other.bottom);
  }
  over(other) {
    return new Ratio(this.top * other.bottom, this.bottom * other.top);
  }
  compare(other) {
    return Math.sign(Number(this.minus(other).top));
  }
  abs() {
    return this.top < 0n ? ZERO.minus(this) : this;
  }
  floor() {
    return new Ratio(this.top / this.bottom - (this.top % this.bottom < 0n ? 1n : 0n));
  }
  toString() {
    return this.bottom === 1n ? `${this.top}` : `${this.top}/${this.bottom}`;
  }
}
const ZERO = new Ratio(0),
  ONE = new Ratio(1),
  HUNDRED = new Ratio(100);

class Interval {
  constructor(low, high) {
    Object.assign(this, { low, high });
  }
}

class Pool {
  constructor(faces) {
    this.faces = faces;
  }
}

class Formula {
  constructor(text, expr) {
    Object.assign(this, { text, expr });
  }
}

// An entry, a row or a record. A table also has `rows`, and `dice` if it can be rolled.
class Thing {}

// All the named values of one use of a procedure.
class Made {
  constructor(procedure, values) {
    Object.assign(this, { procedure, values });
  }
}

const isText = (value) => typeof value === "string";
const isNumeric = (value) => value instanceof Ratio || typeof value === "boolean";
const total = (numbers) => numbers.reduce((sum, next) => sum.plus(next), ZERO);

function nameKey(name) {
  const folded = name.normalize("NFC").toUpperCase().toLowerCase().replaceAll("ς", "σ");
  return folded.replace(/[\s_\-–—'’.,:;!?()"“”]+/g, "") || folded;
}

function describe(value) {
  if (value === null) return "nothing";
  if (value instanceof Interval) return `${value.low}..${value.high}`;
  if (value instanceof Pool || Array.isArray(value)) return `[${members(value).map(describe).join(", ")}]`;
  if (value instanceof Formula) return value.text;
  if (value instanceof Made) return describe(value.values.get(value.procedure.result));
  return value instanceof Thing ? value.label : String(value);
}

function number(value) {
  if (value instanceof Ratio) return value.isChance ? value.plus(ZERO) : value;
  if (typeof value === "boolean") return value ? ONE : ZERO;
  if (value instanceof Pool) return total(members(value));
  return fail(`expected a number, but got ${describe(value)}`);
}

function whole(value) {
  const found = number(value);
  return found.bottom === 1n ? Number(found.top) : fail(`expected a whole number, but got ${found}`);
}

function truth(value) {
  return typeof value === "boolean" ? value : fail(`expected a condition, but got ${describe(value)}`);
}

function members(value) {
  if (value instanceof Pool) return value.faces.map((face) => new Ratio(face));
  if (value instanceof Interval) {
    return Array.from({ length: value.high - value.low + 1 }, (_, index) => new Ratio(value.low + index));
  }
  return Array.isArray(value) ? value : value === null ? [] : [value];
}

// The same for two values exactly when they are the same value; `equal` is looser.
function identity(value) {
  if (isNumeric(value)) return String(number(value));
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (value instanceof Interval && value.high < value.low) return "empty range";
  return value instanceof Thing
    ? `#${value.index}`
    : `${value?.constructor.name}${JSON.stringify(describe(value))}`;
}

function isCalled(thing, name) {
  const answers = (named) => named.names.includes(nameKey(name));
  if (thing.table && !thing.table.rows.some(answers))
    fail(`'${thing.table.label}' has no row called '${name}'`);
  return answers(thing);
}

function equal(left, right) {
  if (isText(left) && !isText(right)) [left, right] = [right, left];
  if (isText(right))
    return left instanceof Thing ? isCalled(left, right) : isText(left) && nameKey(left) === nameKey(right);
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equal(item, right[index]));
  }
  return identity(left) === identity(right);
}

function contains(group, item) {
  if (!(group instanceof Interval)) return members(group).some((member) => equal(member, item));
  return (
    isNumeric(item) &&
    number(item).compare(new Ratio(group.low)) >= 0 &&
    number(item).compare(new Ratio(group.high)) <= 0
  );
}

function rounded(value, places) {
  const scale = new Ratio(10n ** BigInt(places));
  const size = value.abs().times(scale).plus(new Ratio(1, 2)).floor().over(scale);
  return value.top < 0n ? ZERO.minus(size) : size;
}

function decimal(value, places = 2, trim = true) {
  const near = rounded(value, places);
  const digits = String(near.abs().times(new Ratio(10n ** BigInt(places)))).padStart(places + 1, "0");
  const units = digits.slice(0, digits.length - places);
  const part = digits.slice(units.length).replace(trim ? /0+$/ : /^$/, "");
  return `${near.top < 0n ? "−" : ""}${units}${part && "."}${part}`;
}

function percent(chance, places = 0) {
  const near = rounded(chance.times(HUNDRED), places),
    step = new Ratio(1, 10n ** BigInt(places));
  if (!near.top && chance.top > 0n) return `<${decimal(step, places)}%`;
  if (!near.compare(HUNDRED) && chance.compare(ONE) < 0) return `>${decimal(HUNDRED.minus(step), places)}%`;
  return `${decimal(near, places, false)}%`;
}

// A value as it stands in a book.
function printed(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null) return "—";
  if (value instanceof Ratio) {
    const places = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11].find((places) => rounded(value, places).top);
    return value.isChance ? percent(value) : decimal(value, places);
  }
  if (value instanceof Interval)
    return [value.low, value.high].map((end) => printed(new Ratio(end))).join(value.low < 0 ? " to " : "–");
  return value instanceof Pool || Array.isArray(value)
    ? members(value).map(printed).join(", ")
    : describe(value);
}

// Turns what render/roll_data.py wrote into values. Things refer to each other by their place in `things`.
function unpack(data) {
  const things = data.things.map((_, index) => Object.assign(new Thing(), { index }));
  const revive = (item) => {
    if (item === null || typeof item !== "object") return item;
    if (Array.isArray(item)) return item.map(revive);
    if ("$number" in item) return new Ratio(...item.$number);
    if ("$range" in item) return new Interval(...item.$range);
    if ("$pool" in item) return new Pool(item.$pool);
    if ("$formula" in item) return new Formula(...revive(item.$formula));
    if ("$thing" in item) return things[item.$thing];
    if ("$map" in item) return new Map(revive(item.$map));
    return Object.fromEntries(Object.entries(item).map(([key, part]) => [key, revive(part)]));
  };
  things.forEach((thing, index) => Object.assign(thing, revive(data.things[index])));
  return { ...revive({ ...data, things: null }), things };
}

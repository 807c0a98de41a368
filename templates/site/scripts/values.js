// The values of the dice language, as in dicepress/dice/values.py and numerals.py. Numbers are exact.

class DiceError extends Error {}

/** @param {string} message @returns {never} */
function fail(message) {
  throw new DiceError(message);
}

// For what the build, or an earlier step, is sure to have supplied.
/** @type {<Item>(item: Item | undefined) => Item} */
function definite(item) {
  if (item === undefined) throw new Error("a value is missing from this roller's data");
  return item;
}

class Ratio {
  /** @param {bigint | number | string} top @param {bigint | number | string} bottom */
  constructor(top, bottom = 1n, isChance = false) {
    [top, bottom] = [BigInt(top), BigInt(bottom)];
    if (!bottom) fail("this divides by zero");
    let [common, rest] = [top < 0n ? -top : top, bottom < 0n ? -bottom : bottom];
    while (rest) [common, rest] = [rest, common % rest];
    if (bottom < 0n) common = -common;
    this.top = top / common;
    this.bottom = bottom / common;
    this.isChance = isChance;
  }
  /** @param {Ratio} other */
  plus(other) {
    return new Ratio(this.top * other.bottom + other.top * this.bottom, this.bottom * other.bottom);
  }
  /** @param {Ratio} other */
  minus(other) {
    return this.plus(new Ratio(-other.top, other.bottom));
  }
  /** @param {Ratio} other */
  times(other) {
    return new Ratio(this.top * other.top, this.bottom * other.bottom);
  }
  /** @param {Ratio} other */
  over(other) {
    return new Ratio(this.top * other.bottom, this.bottom * other.top);
  }
  /** @param {Ratio} other */
  compare(other) {
    return Math.sign(Number(this.minus(other).top));
  }
  /** @returns {Ratio} */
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
const ZERO = new Ratio(0);
const ONE = new Ratio(1);
const HUNDRED = new Ratio(100);

class Interval {
  /** @param {number} low @param {number} high */
  constructor(low, high) {
    this.low = low;
    this.high = high;
  }
}

class Pool {
  /** @param {number[]} faces */
  constructor(faces) {
    this.faces = faces;
  }
}

class Formula {
  /** @param {string} text @param {Expr} expr @param {Printed | null} printed */
  constructor(text, expr, printed) {
    this.text = text;
    this.expr = expr;
    this.printed = printed;
  }
}

// An entry, a row or a record.
class Thing {}

// All the named values of one use of a procedure.
class Made {
  /** @param {Procedure} procedure @param {Names} values */
  constructor(procedure, values) {
    this.procedure = procedure;
    this.values = values;
  }
  /** @returns {Value} */
  get result() {
    return definite(this.values.get(this.procedure.result));
  }
}

/** @param {unknown} value */
const isText = (value) => typeof value === "string";
/** @param {Value} value */
const isNumeric = (value) => value instanceof Ratio || typeof value === "boolean";
/** @param {Value} value @returns {value is Table} */
const isTable = (value) => value instanceof Thing && "rows" in value;
/** @param {Value} value @returns {value is Row} */
const isRow = (value) => value instanceof Thing && "cells" in value;
/** @param {Ratio[]} numbers */
const total = (numbers) => numbers.reduce((sum, next) => sum.plus(next), ZERO);

/** @param {string} name */
function nameKey(name) {
  const folded = name.normalize("NFC").toUpperCase().toLowerCase().replaceAll("ς", "σ");
  return folded.replace(/[\s_\-–—'’.,:;!?()"“”„‘‚«»‹›「」『』]+/g, "") || folded;
}

/** @type {(value: Value) => string} */
function describe(value) {
  if (value === null) return "nothing";
  if (value instanceof Interval) return `${value.low}..${value.high}`;
  if (value instanceof Pool || Array.isArray(value)) return `[${members(value).map(describe).join(", ")}]`;
  if (value instanceof Formula) return value.text;
  if (value instanceof Made) return describe(value.result);
  return value instanceof Thing ? value.label : String(value);
}

/** @type {(value: Value) => Ratio} */
function number(value) {
  if (value instanceof Ratio) return value.isChance ? value.plus(ZERO) : value;
  if (typeof value === "boolean") return value ? ONE : ZERO;
  if (value instanceof Pool) return total(value.faces.map((face) => new Ratio(face)));
  return fail(`expected a number, but got ${describe(value)}`);
}

/** @type {(value: Value) => number} */
function whole(value) {
  const found = number(value);
  return found.bottom === 1n ? Number(found.top) : fail(`expected a whole number, but got ${found}`);
}

/** @type {(value: Value) => boolean} */
function truth(value) {
  return typeof value === "boolean" ? value : fail(`expected a condition, but got ${describe(value)}`);
}

/** @type {(value: Value) => Value[]} */
function members(value) {
  if (value instanceof Pool) return value.faces.map((face) => new Ratio(face));
  if (value instanceof Interval) {
    return Array.from({ length: value.high - value.low + 1 }, (_, index) => new Ratio(value.low + index));
  }
  return Array.isArray(value) ? value : value === null ? [] : [value];
}

// The same for two values exactly when they are the same value; `equal` is looser.
/** @type {(value: Value) => string} */
function identity(value) {
  if (isNumeric(value)) return String(number(value));
  if (Array.isArray(value)) return `[${value.map(identity)}]`;
  if (value instanceof Interval && value.high < value.low) return "empty range";
  return value instanceof Thing
    ? `#${value.index}`
    : `${value?.constructor.name}${JSON.stringify(describe(value))}`;
}

/** @type {(thing: Thing, name: string) => boolean} */
function isCalled(thing, name) {
  /** @param {Thing} named */
  const answers = (named) => named.names.includes(nameKey(name));
  if (isRow(thing) && !thing.table.rows.some(answers))
    fail(`'${thing.table.label}' has no row called '${name}'`);
  return answers(thing);
}

/** @type {(left: Value, right: Value) => boolean} */
function equal(left, right) {
  if (isText(left) && !isText(right)) [left, right] = [right, left];
  if (isText(right))
    return left instanceof Thing ? isCalled(left, right) : isText(left) && nameKey(left) === nameKey(right);
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((item, index) => equal(item, right[index]));
  }
  return identity(left) === identity(right);
}

/** @type {(group: Value, item: Value) => boolean} */
function contains(group, item) {
  if (!(group instanceof Interval)) return members(group).some((member) => equal(member, item));
  return (
    isNumeric(item) &&
    number(item).compare(new Ratio(group.low)) >= 0 &&
    number(item).compare(new Ratio(group.high)) <= 0
  );
}

/** @type {(value: Ratio, places: number) => Ratio} */
function rounded(value, places) {
  const scale = new Ratio(10n ** BigInt(places));
  const size = value.abs().times(scale).plus(new Ratio(1, 2)).floor().over(scale);
  return value.top < 0n ? ZERO.minus(size) : size;
}

/** @param {Ratio} value */
function decimal(value, places = 2, trim = true) {
  const near = rounded(value, places);
  const digits = String(near.abs().times(new Ratio(10n ** BigInt(places)))).padStart(places + 1, "0");
  const units = digits.slice(0, digits.length - places);
  const part = digits.slice(units.length).replace(trim ? /0+$/ : /^$/, "");
  return `${near.top < 0n ? "−" : ""}${units}${part && "."}${part}`;
}

/** @param {Ratio} chance */
function percent(chance, places = 0) {
  const near = rounded(chance.times(HUNDRED), places);
  const step = new Ratio(1, 10n ** BigInt(places));
  if (!near.top && chance.top > 0n) return `<${decimal(step, places)}%`;
  if (!near.compare(HUNDRED) && chance.compare(ONE) < 0) return `>${decimal(HUNDRED.minus(step), places)}%`;
  return `${decimal(near, places, false)}%`;
}

// Those of the language around the roll in hand, which `withDice` sets.
const marks = { point: ".", percent: "#%", colon: ":" };

/** @param {string} english */
const numeral = (english) =>
  english.replace(/([\d.]+)%/, marks.percent.replace("#", "$$1")).replace(".", marks.point);

/** @param {Value[]} items */
const separatorOf = (items) =>
  items.some((item) => item instanceof Ratio && printed(item).includes(",")) ? "; " : ", ";

// A value as it stands in a book.
/** @type {(value: Value) => string} */
function printed(value) {
  // As `percent()` and `signed()` give it.
  if (isText(value) && /^([<>−]?[\d.]+%|[+−]\d+\.\d+)$/.test(value)) return numeral(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null) return "—";
  if (value instanceof Ratio) {
    const places = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11].find((places) => rounded(value, places).top);
    return numeral(value.isChance ? percent(value) : decimal(value, places));
  }
  if (value instanceof Interval)
    return [value.low, value.high].map((end) => printed(new Ratio(end))).join(value.low < 0 ? " to " : "–");
  if (!(value instanceof Pool || Array.isArray(value))) return describe(value);
  return members(value)
    .map(printed)
    .join(separatorOf(members(value)));
}

// Turns what manuscript/resolve/dice/roll_data.py wrote into values. Things refer to each other by their place in `things`.
/** @template {RollData} Data @param {PackedRollData} data @returns {Data} */
function unpack(data) {
  const things = data.things.map((_, index) => Object.assign(new Thing(), { index }));
  /** @type {(item: Packed) => unknown} */
  const revive = (item) => {
    if (item === null || typeof item !== "object") return item;
    if (Array.isArray(item)) return item.map(revive);
    if (item.$number) return new Ratio(...item.$number);
    if (item.$range) return new Interval(...item.$range);
    if (item.$pool) return new Pool(item.$pool);
    if (item.$formula)
      return new Formula(.../** @type {[string, Expr, Printed | null]} */ (revive(item.$formula)));
    if (item.$thing !== undefined) return things[item.$thing];
    if (item.$map) return new Map(item.$map.map(([key, part]) => [key, revive(part)]));
    return Object.fromEntries(Object.entries(item).map(([key, part]) => [key, revive(part)]));
  };
  for (const thing of things) Object.assign(thing, revive(data.things[thing.index]));
  return Object.assign(/** @type {Data} */ (revive({ ...data, things: null })), { things });
}

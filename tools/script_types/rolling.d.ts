// What the scripts of dice.js pass to each other.

/** Gives a whole number from 0 to `count` - 1. */
type Picker = (count: number) => number;

/** What is wanted from a value, as a list of steps: each is a name and, for some, an argument. */
type View = ViewStep[];
type ViewStep =
  | ["plain" | "held" | "matched" | "unmatched" | "size" | "sum" | "min" | "max"]
  | ["field", name: string]
  | ["count", wanted: Value];

type Operator = (left: Value, right: Value) => Value;

type Outcome = [value: Value, chance: Ratio];

interface Handful {
  count: number;
  faces: number[];
  explosions: number;
  kept: number;
  keepsLowest: boolean;
}

interface Die {
  card?: string;
  /** More than one if it exploded. */
  throws: number[];
  sum: number;
  isKept: boolean;
}

interface RowDiceRolled {
  printed: Printed;
  total: Value;
}

/** A roll so far: each draw with the number that it was drawn from, and the faces kept at each choice. */
interface Play {
  draws: [drawn: number, count: number][];
  choices: number[][];
}

type RollEvent =
  { dice: Die[] } | { row: Row } | RowDiceRolled | { step: string; value: Value; depth: number };

interface RolledStep {
  name: string;
  value: Value;
  dice: Die[];
  hasLanded: boolean;
}

type SentencePart = string | { value: Value };

type Controls = Map<string, Control>;

/** What a control holds. It is undefined while that is left to the procedure's own start. */
type Setting = Value | undefined;

type Change = [name: string, value: Setting];

/** A value in the browser's storage. */
type Saved = { number: string } | { label: string } | Saved[] | Exclude<Value, Ratio | Thing | Value[]>;

// What manuscript/resolve/dice/roll_data.py writes, both as JSON and once `unpack` has made values of it.

type Packed = undefined | null | boolean | number | string | Packed[] | PackedObject;

/** With one of the `$` keys it is a value of that sort, and with none a plain object. */
interface PackedObject {
  $number?: [top: number | string, bottom: number | string, isChance?: true];
  $range?: [low: number, high: number];
  $pool?: number[];
  $formula?: [text: string, expr: Packed, printed: Packed];
  $thing?: number;
  $map?: [key: string, item: Packed][];
  [key: string]: Packed;
}

type PackedRollData = PackedObject & { things: PackedObject[] };

interface RollData<Root = unknown> {
  root: Root;
  things: Thing[];
  /** The HTML of each text that has any markup. */
  html: Map<string, string>;
}

interface ProcedureData extends RollData<ProcedureEntry> {
  form: Form;
}

// Values

type Value = null | boolean | string | Ratio | Interval | Pool | Formula | Thing | Made | Value[];
type Names = Map<string, Value>;

/** The fields of the class in values.js, which `unpack` fills in. */
interface Thing {
  index: number;
  label: string;
  names: string[];
  fields: Names;
  html?: string;
  procedure?: Procedure;
}

interface Table extends Thing {
  rows: Row[];
  dice?: Value;
  /** The `data-roller` of each place where it is printed. */
  roller: string;
  usualModifier: number;
  /** By their numbers. */
  cards: Map<string, Card> | null;
}

interface Card {
  name: string;
  /** The columns that are for other suits. */
  skips: string[];
}

interface Row extends Thing {
  table: Table;
  /** An open end is null. */
  covers: [low: number | null, high: number | null][];
  cells: [column: string, html: string][];
  subTables: Table[];
}

/** Where a row prints some dice: in which column, and before what words. */
interface Printed {
  row: Row;
  column: string;
  before: string;
}

interface ProcedureEntry extends Thing {
  procedure: Procedure;
}

// Expressions

type Expr = number | Compound;

type Compound =
  | ["value", Value]
  | ["fail", message: string]
  | ["name", name: string]
  | ["field", owner: Expr, name: string]
  | ["use", ProcedureEntry, given: Map<string, Expr>, times: Expr]
  | ["if", condition: Expr, then: Expr, otherwise: Expr]
  | ["count", group: Expr, wanted: Expr]
  | ["matched" | "unmatched" | "size", group: Expr]
  | DiceExpr
  | RowExpr
  | Application;

type DiceExpr = [
  "dice",
  count: Expr,
  sides: Expr | { faces: number[] },
  explosions: number,
  mode: "" | "kh" | "kl" | "dh" | "dl",
  keep: Expr,
];

/** `tables` is for a table that is given by its name in text. */
type RowExpr = ["lookup" | "roll", table: Expr, key: Expr | null, tables?: Map<string, Table>];

type Application = [SpecialForm | OperatorName | FunctionName, ...Expr[]];

/** These choose whether, or how often, to work out their arguments. */
type SpecialForm =
  | ("list" | "not" | "and" | "or" | "each" | "where" | "keep_best" | "keep_chosen" | "reroll")
  | ("odds" | "mean" | "most" | "least" | "settled");

type OperatorName =
  "+" | "-" | "*" | "/" | "//" | "<" | "<=" | ">" | ">=" | "==" | "!=" | "in" | "not in" | "..";

type FunctionName =
  | ("min" | "max" | "sum" | "abs" | "floor" | "ceil" | "round" | "power")
  | ("all" | "any" | "unique" | "flatten" | "percent" | "fraction" | "signed");

// Procedures

interface Procedure {
  state: Map<string, Variable>;
  inputs: Map<string, Variable>;
  require: Expr | null;
  /** `require`, as the author wrote it. */
  requirement: string;
  steps: Map<string, Expr>;
  next: Map<string, Expr>;
  result: string;
}

interface Variable {
  allowed: Value;
  start: Expr | null;
  label: string;
  help: string;
}

interface Form {
  /** The names that each step reads. */
  reads: Map<string, string[]>;
  neverTotalled: string[];
  help: string;
  button: string;
  show: Map<string, { label: string; when: Expr | null }> | null;
  outcome: Sentence[];
  status: Sentence | null;
  refusal: Sentence | null;
  buttons: Map<string, Map<string, Expr>> | null;
}

interface Sentence {
  parts: (string | Expr)[];
  when: Expr | null;
}

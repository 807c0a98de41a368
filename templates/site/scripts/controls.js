// The box, list or tick with which a player sets one input or piece of state.

const MOST_OPTIONS = 200;
let controlCount = 0;

// A value as JSON that outlasts a rebuild of the site, in which things have other places.
/** @type {(value: Value) => Saved} */
function saved(value) {
  if (value instanceof Ratio) return { number: String(value) };
  return value instanceof Thing ? { label: value.label } : Array.isArray(value) ? value.map(saved) : value;
}

/** @type {(kept: Saved, data: RollData) => Value} */
function restored(kept, data) {
  if (kept === null || typeof kept !== "object") return kept;
  if ("number" in kept) {
    const [top, bottom] = kept.number.split("/");
    return new Ratio(top, bottom);
  }
  if ("label" in kept) return data.things.find((thing) => thing.label === kept.label) ?? kept.label;
  return Array.isArray(kept) ? kept.map((item) => restored(item, data)) : kept;
}

/** @type {(expr: unknown) => boolean} */
const readsName = (expr) =>
  Array.isArray(expr) && expr[0] !== "value" && (expr[0] === "name" || expr.some(readsName));

// The start or default, if it needs no roll and no other value.
/** @type {(variable: Variable) => Setting} */
function fixedStart({ start }) {
  try {
    return start === null || readsName(start)
      ? undefined
      : new Roller(() => fail("this needs a roll")).see(start, new Map());
  } catch {
    return undefined;
  }
}

class Control {
  // The value that was last set, and how it was written, since writing a fraction may round it.
  /** @type {Setting} */
  held;
  shown = "";

  /** @param {string} name @param {Variable} variable */
  constructor(name, variable) {
    const { allowed, start, help } = variable;
    const fixed = fixedStart(variable);
    const isAutomatic = start !== null && fixed === undefined;
    this.options =
      Array.isArray(allowed) && allowed.length <= MOST_OPTIONS
        ? allowed
        : typeof fixed === "boolean"
          ? [false, true]
          : null;
    const isTick =
      !isAutomatic &&
      this.options?.length === 2 &&
      this.options.every((option) => typeof option === "boolean");
    this.title = variable.label || spaced(name);
    if (isTick) {
      this.field = element("input", { name, type: "checkbox" });
    } else if (this.options) {
      const options = this.options.map((option, index) =>
        element("option", { value: index }, capitalised(printed(option))),
      );
      this.field = element(
        "select",
        { name },
        ...(isAutomatic ? [element("option", { value: "" }, "auto")] : []),
        ...options,
      );
    } else {
      const isNumber = allowed instanceof Interval || fixed instanceof Ratio;
      const ends = allowed instanceof Interval ? { min: allowed.low, max: allowed.high } : {};
      const limits = isNumber ? { type: "number", ...ends } : {};
      this.field = element("input", {
        name,
        ...limits,
        placeholder: isAutomatic ? "auto" : undefined,
        required: isAutomatic ? undefined : "",
      });
    }
    this.field.id = `control-${++controlCount}`;
    const lowest =
      allowed instanceof Interval
        ? new Ratio(Math.min(Math.max(0, allowed.low), allowed.high))
        : this.options?.[0];
    this.value = this.first = start === null ? lowest : fixed;
    this.row = element(
      "div",
      { class: "control" },
      element("label", { for: this.field.id }, this.title),
      this.stepper(),
    );
    if (help) {
      this.field.setAttribute("aria-describedby", `${this.field.id}-help`);
      this.row.append(element("small", { id: `${this.field.id}-help` }, help));
    }
  }

  // A phone's number box has no arrows. The keyboard has its own, so these are for the finger alone.
  stepper() {
    const { field } = this;
    if (field.type !== "number") return field;
    /** @type {(sign: string, step: number) => HTMLElement} */
    const button = (sign, step) => {
      const onclick = () => {
        field.stepUp(step);
        field.dispatchEvent(new Event("change", { bubbles: true }));
      };
      return element(
        "button",
        { type: "button", class: "quiet", tabindex: -1, "aria-hidden": "true", onclick },
        sign,
      );
    };
    return element("span", { class: "stepper" }, button("−", -1), field, button("+", 1));
  }

  /** @param {Setting} value */
  set value(value) {
    this.held = value;
    const index =
      value === undefined || !this.options
        ? -1
        : this.options.findIndex(
            (option) => identity(option) === identity(value) || describe(option) === describe(value),
          );
    const words =
      value === undefined
        ? ""
        : value instanceof Ratio
          ? decimal(value, 6).replace("−", "-")
          : describe(value);
    this.text = this.shown = this.options ? (index < 0 ? "" : String(index)) : words;
  }

  get value() {
    const words = this.text.trim();
    const digits = words.match(/^([-+]?\d*)\.?(\d*)$/);
    if (!words) return undefined;
    if (this.options) return this.options[Number(words)];
    if (words === this.shown) return this.held;
    return digits && /\d/.test(words)
      ? new Ratio(digits[1] + digits[2], 10n ** BigInt(digits[2].length))
      : words;
  }

  // What was typed, or the place of the chosen option. A generator's address holds this.
  get text() {
    return this.field.type === "checkbox"
      ? String(this.options?.indexOf(this.field.checked))
      : this.field.value;
  }

  set text(text) {
    if (this.field.type === "checkbox") this.field.checked = text === String(this.options?.indexOf(true));
    else this.field.value = text;
    // A number must be whole, unless the procedure itself has made it a fraction.
    if (this.field.type === "number") this.field.step = text.includes(".") ? "any" : "1";
  }
}

/** @type {(variables: Map<string, Variable>) => Controls} */
const controlsFor = (variables) =>
  new Map([...variables].map(([name, variable]) => [name, new Control(name, variable)]));
/** @type {(controls: Controls) => Names} */
const chosenIn = (controls) =>
  new Map([...controls].flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value]])));
/** @param {Controls} controls */
const rowsOf = (controls) => [...controls.values()].map((control) => control.row);

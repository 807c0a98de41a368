// The box, list or tick with which a player sets one input or piece of state.

const MOST_OPTIONS = 200;
let controlCount = 0;

// A value as JSON that outlasts a rebuild of the site, in which things have other places.
function saved(value) {
  if (value instanceof Ratio) return { number: String(value) };
  return value instanceof Thing ? { label: value.label } : Array.isArray(value) ? value.map(saved) : value;
}

function restored(kept, data) {
  if (kept?.number) return new Ratio(...kept.number.split("/"));
  if (kept?.label) return data.things.find((thing) => thing.label === kept.label) ?? kept.label;
  return Array.isArray(kept) ? kept.map((item) => restored(item, data)) : kept;
}

const readsName = (expr) =>
  Array.isArray(expr) && expr[0] !== "value" && (expr[0] === "name" || expr.some(readsName));

// The start or default, if it needs no roll and no other value.
function fixedStart({ start }) {
  try {
    return start === null || readsName(start)
      ? undefined
      : new Roller(() => fail("this needs a roll")).see(start, new Map());
  } catch {
    return undefined;
  }
}

// Its value is undefined while it is left to the procedure's own start.
class Control {
  constructor(name, variable) {
    const { allowed, start, help } = variable,
      fixed = fixedStart(variable);
    const isAutomatic = start !== null && fixed === undefined;
    this.options =
      Array.isArray(allowed) && allowed.length <= MOST_OPTIONS
        ? allowed
        : typeof fixed === "boolean"
          ? [false, true]
          : null;
    this.isTick =
      !isAutomatic &&
      this.options?.length === 2 &&
      this.options.every((option) => typeof option === "boolean");
    this.title = variable.label || spaced(name);
    if (this.isTick) {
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
      const limits = isNumber ? { type: "number", min: allowed?.low, max: allowed?.high } : {};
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
    if (this.field.type !== "number") return this.field;
    const button = (sign, step) =>
      element(
        "button",
        {
          type: "button",
          class: "quiet",
          tabindex: -1,
          "aria-hidden": "true",
          onclick: () => {
            this.field.stepUp(step);
            this.field.dispatchEvent(new Event("change", { bubbles: true }));
          },
        },
        sign,
      );
    return element("span", { class: "stepper" }, button("−", -1), this.field, button("+", 1));
  }

  set value(value) {
    this.held = value;
    const index =
      value === undefined
        ? -1
        : this.options?.findIndex(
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
    const words = this.text.trim(),
      digits = words.match(/^([-+]?\d*)\.?(\d*)$/);
    if (!words) return undefined;
    if (this.options) return this.options[words];
    if (words === this.shown) return this.held;
    return digits && /\d/.test(words)
      ? new Ratio(digits[1] + digits[2], 10n ** BigInt(digits[2].length))
      : words;
  }

  // What was typed, or the place of the chosen option. A generator's address holds this.
  get text() {
    return this.isTick ? String(this.options.indexOf(this.field.checked)) : this.field.value;
  }

  set text(text) {
    if (this.isTick) this.field.checked = this.options[text];
    else this.field.value = text;
    // A number must be whole, unless the procedure itself has made it a fraction.
    if (this.field.type === "number") this.field.step = text.includes(".") ? "any" : 1;
  }
}

const controlsFor = (variables) =>
  new Map([...variables].map(([name, variable]) => [name, new Control(name, variable)]));
const chosenIn = (controls) =>
  [...controls].map(([name, control]) => [name, control.value]).filter(([, value]) => value !== undefined);
const rowsOf = (controls) => [...controls.values()].map((control) => control.row);

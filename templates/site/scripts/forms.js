// A procedure as a form: a control for each input and each piece of state, which is kept between visits.

const MOST_OPTIONS = 200;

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

// The start or default, if it needs no roll and no other value.
function fixedStart({ start }) {
  try {
    return start === null || JSON.stringify(start, (_, own) => (own instanceof Thing || own instanceof Ratio ? 0 : own)).includes('["name",')
      ? undefined
      : new Roller(() => fail("this needs a roll")).see(start, new Map());
  } catch {
    return undefined;
  }
}

// One input or piece of state. Its value is undefined while it is left to the procedure's own start.
class Control {
  constructor(name, variable) {
    const { allowed, start } = variable, fixed = fixedStart(variable);
    const isAutomatic = start !== null && fixed === undefined;
    this.options = Array.isArray(allowed) && allowed.length <= MOST_OPTIONS ? allowed : typeof fixed === "boolean" ? [false, true] : null;
    if (this.options) {
      const options = this.options.map((own, index) => element("option", { value: index }, printed(own)));
      this.field = element("select", { name }, ...(isAutomatic ? [element("option", { value: "" }, "auto")] : []), ...options);
    } else {
      const isNumber = allowed instanceof Interval || fixed instanceof Ratio;
      const limits = isNumber ? { type: "number", min: allowed?.low, max: allowed?.high, step: "any" } : {};
      this.field = element("input", { name, ...limits, placeholder: isAutomatic ? "auto" : undefined, required: isAutomatic ? undefined : "" });
    }
    const lowest = allowed instanceof Interval ? new Ratio(Math.min(Math.max(0, allowed.low), allowed.high)) : this.options?.[0];
    this.first = start === null ? lowest : fixed;
    this.label = element("label", {}, spaced(name), this.field);
    this.value = this.first;
  }

  set value(value) {
    this.held = value;
    const index = value === undefined ? -1 : this.options?.findIndex((own) => identity(own) === identity(value) || describe(own) === describe(value));
    const words = value === undefined ? "" : value instanceof Ratio ? decimal(value, 6).replace("−", "-") : describe(value);
    this.field.value = this.shown = this.options ? (index < 0 ? "" : String(index)) : words;
  }

  get value() {
    const words = this.field.value.trim(), digits = words.match(/^([-+]?\d*)\.?(\d*)$/);
    if (!words) return undefined;
    if (this.options) return this.options[words];
    if (words === this.shown) return this.held;
    return digits && /\d/.test(words) ? new Ratio(digits[1] + digits[2], 10n ** BigInt(digits[2].length)) : words;
  }
}

const controlsFor = (variables) => new Map([...variables].map(([name, variable]) => [name, new Control(name, variable)]));
const chosenIn = (controls) => [...controls].filter(([, own]) => own.value !== undefined).map(([name, own]) => [name, own.value]);

function useOnce(data, controls, pick) {
  const roller = new Roller(pick), given = new Map(chosenIn(controls).map(([name, value]) => [name, ["value", value]]));
  const made = roller.use(data.root, given, new Map());
  const teller = new Teller(data, pick);
  return { made, teller, steps: teller.steps(roller.events, made) };
}

function showForm(name, data, details, place) {
  const { procedure, label } = data.root, inputs = controlsFor(procedure.inputs), state = controlsFor(procedure.state);
  const controls = new Map([...inputs, ...state]), result = element("div", { class: "result" });
  const keep = () => remember(`form ${name}`, chosenIn(controls).map(([own, value]) => [own, saved(value)]));
  for (const [own, kept] of recall(`form ${name}`) ?? []) {
    if (controls.has(own)) controls.get(own).value = restored(kept, data);
  }
  function roll() {
    const { made, steps } = useOnce(data, controls, pickAtRandom);
    for (const [own, control] of state) control.value = made.values.get(own);
    keep();
    const now = [...state.keys()].map((own) => `${spaced(own)} → ${printed(made.values.get(own))}.`).join(" ");
    result.replaceChildren(steps, now && element("p", { class: "now" }, now));
    log(`${label}: ${[...steps.children].map(wordsOf).join("; ").replace(/\.?$/, ".")} ${now}`.trim());
  }
  function reset() {
    for (const control of state.values()) control.value = control.first;
    keep();
    result.replaceChildren();
    log(`${label}: ${WORDS.reset}`);
  }
  const onsubmit = (event) => {
    event.preventDefault();
    withDice("", result, roll);
  };
  const labels = (group) => [...group.values()].map((control) => control.label);
  const working = one(".working", details);
  place.replaceChildren(
    element("form", { onsubmit, onchange: keep },
      element("div", { class: "fields" }, ...labels(inputs)),
      state.size ? element("fieldset", { class: "fields" }, element("legend", {}, WORDS.kept), ...labels(state)) : "",
      element("div", { class: "fields" }, element("button", {}, WORDS.roll), state.size ? element("button", { type: "button", class: "quiet", onclick: reset }, WORDS.reset) : "")),
    result,
    working ? element("details", { class: "written" }, element("summary", {}, WORDS.as_written), working) : "",
  );
}

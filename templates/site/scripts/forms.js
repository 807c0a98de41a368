// A procedure as a form. Its inputs and state are kept between visits, and shared by every tab.

/** @type {Record<string, string>} */
const SIGNS = { "<=": "≤", ">=": "≥", "!=": "≠", "==": "=" };

/** @param {ProcedureData} data @param {Controls} controls @param {Picker} pick */
function useOnce(data, controls, pick, roller = new Roller(pick)) {
  /** @type {Map<string, Expr>} */
  const given = new Map([...chosenIn(controls)].map(([name, value]) => [name, ["value", value]]));
  const made = roller.use(data.root, given, new Map());
  const teller = new Teller(data, pick);
  const { steps, outcome } = teller.use(roller.events, made, data.form);
  const words = wordsOf(outcome) || [...steps.children].map(wordsOf).join("; ");
  return { made, teller, steps, outcome, words };
}

/** @type {(data: ProcedureData, sentence: Sentence, names: Names) => string} */
function sentenceFrom(data, sentence, names) {
  const teller = new Teller(data);
  return wordsOf(teller.sentence(teller.filled(sentence, names)));
}

// Why a procedure's `require` was not met: the author's sentence, or else the condition with the form's labels.
/** @type {(data: ProcedureData, controls: Controls, refusal: Refusal) => string} */
function refusalOf(data, controls, { procedure, settings }) {
  if (data.form.refusal) return sentenceFrom(data, data.form.refusal, settings);
  /** @param {string} word */
  const labelled = (word) => controls.get(word)?.title.toLowerCase() ?? SIGNS[word] ?? word;
  return `this can only be used while ${procedure.requirement.replace(/[\p{L}\p{N}_]+|[<>!=]=/gu, labelled)}`;
}

// Whether anything that the procedure can reach throws dice.
/** @type {(part: unknown, met?: Set<object>) => boolean} */
function throwsDice(part, met = new Set()) {
  if (part === null || typeof part !== "object" || met.has(part)) return false;
  met.add(part);
  if (Array.isArray(part) && ["dice", "roll"].includes(part[0]) && part.length > 2 && !isText(part[1]))
    return true;
  if (part instanceof Thing) return throwsDice(part.procedure ?? null, met) || throwsDice(part.fields, met);
  return (part instanceof Map ? [...part.values()] : Object.values(part)).some((inner) =>
    throwsDice(inner, met),
  );
}

/** @type {(name: string, data: ProcedureData, details: HTMLElement, place: HTMLElement) => void} */
function showForm(name, data, details, place) {
  const { procedure, label } = data.root;
  const inputs = controlsFor(procedure.inputs);
  const state = controlsFor(procedure.state);
  const controls = new Map([...inputs, ...state]);
  const result = element("div", { class: "result" });
  const status = element("p", { class: "status" });
  const key = /** @type {const} */ (`form ${name}`);
  const waitingKey = /** @type {const} */ (`waiting ${name}`);

  // Only what has changed is written, over what is stored now, since another tab may have changed the rest.
  /** @param {string[]} names */
  function keep(names) {
    const stored = new Map(recall(key) ?? []);
    for (const changed of names) {
      const { value } = definite(controls.get(changed));
      if (value === undefined) stored.delete(changed);
      else stored.set(changed, saved(value));
    }
    remember(key, [...stored]);
    showStatus();
  }
  function showStatus() {
    try {
      status.replaceChildren(
        data.form.status ? sentenceFrom(data, data.form.status, chosenIn(controls)) : "",
      );
    } catch (error) {
      // A box that is empty or out of range is pointed out when the form is used.
      if (!(error instanceof DiceError)) throw error;
      status.replaceChildren();
    }
  }
  function catchUp() {
    const stored = new Map(recall(key) ?? []);
    for (const [held, control] of controls) {
      const kept = stored.get(held);
      control.value = kept === undefined ? control.first : restored(kept, data);
    }
    showStatus();
  }
  /** @param {Change[]} values */
  function setState(values) {
    for (const [held, value] of values) definite(state.get(held)).value = value;
    keep(values.map(([held]) => held));
    return values
      .flatMap(([held, value]) =>
        value === undefined ? [] : `${definite(state.get(held)).title}${marks.colon} ${printed(value)}.`,
      )
      .join(" ");
  }
  // While a roll waits for a choice, nothing else in the form can be used, in this tab or any other.
  /** @param {Play | null} play */
  function setWaiting(play) {
    if (JSON.stringify(play) !== JSON.stringify(recall(waitingKey))) remember(waitingKey, play);
    settings.disabled = Boolean(play);
  }
  /** @type {(undecided: Undecided, play: Play) => void} */
  function ask(undecided, play) {
    /** @param {number[]} faces */
    const onchosen = (faces) =>
      act(() => {
        const isStillWaiting = JSON.stringify(play) === JSON.stringify(recall(waitingKey));
        if (isStillWaiting) roll({ draws: play.draws, choices: [...play.choices, faces] });
        else resume();
      });
    setWaiting(play);
    result.replaceChildren(new Teller(data).soFar(undecided.events, data.form), chooser(undecided, onchosen));
  }
  function resume() {
    const play = recall(waitingKey);
    if (play) roll(play);
    else if (settings.disabled) {
      setWaiting(null);
      result.replaceChildren();
    }
  }
  /** @param {Play} play */
  function roll(play) {
    try {
      const { made, steps, outcome, words } = useOnce(data, controls, pickAtRandom, rollerFor(play));
      setWaiting(null);
      const now = setState([...state.keys()].map((held) => [held, made.values.get(held)]));
      const said = data.form.outcome.length ? "" : now;
      result.replaceChildren(steps, outcome, said && element("p", { class: "now" }, said));
      log(`${label}${marks.colon} ${words.replace(/[.!?]?$/, (stop) => stop || ".")} ${said}`.trim());
    } catch (error) {
      if (error instanceof Undecided) return ask(error, play);
      setWaiting(null);
      if (error instanceof Refusal && error.procedure === procedure) fail(refusalOf(data, controls, error));
      throw error;
    }
  }
  /** @type {(title: string, values: Change[]) => void} */
  function change(title, values) {
    const now = setState(values);
    result.replaceChildren(now && element("p", { class: "now" }, now));
    log(`${label}${marks.colon} ${title}. ${now}`.trim());
  }
  /** @type {(changes: Map<string, Expr>) => Change[]} */
  function worked(changes) {
    const names = chosenIn(controls);
    return [...changes].map(([held, expr]) => {
      // A copy of a box that is left to the procedure is left to it too.
      const isLeft = Array.isArray(expr) && expr[0] === "name" && !names.has(expr[1]);
      return [held, isLeft ? undefined : new Roller(pickAtRandom).see(expr, names)];
    });
  }
  /** @param {() => void} action */
  const act = async (action) => {
    const wasChoosing = settings.disabled;
    await withDice(result, () => {
      catchUp();
      action();
    });
    if (settings.disabled || wasChoosing)
      (one(".chooser input", result) ?? submit).focus({ preventScroll: true });
    result.scrollIntoView({ block: "nearest" });
  };
  /** @type {(title: string, values: () => Change[]) => HTMLElement} */
  const button = (title, values) =>
    element(
      "button",
      { type: "button", class: "quiet", onclick: () => act(() => change(title, values())) },
      title,
    );
  const buttons = [...(data.form.buttons ?? [])].map(([title, changes]) =>
    button(title, () => worked(changes)),
  );
  if (state.size && !data.form.buttons)
    buttons.push(button(WORDS.reset, () => [...state].map(([held, control]) => [held, control.first])));
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    act(() => roll(recall(waitingKey) ?? { draws: [], choices: [] }));
  };
  /** @param {Event} event */
  const onedit = ({ target }) => {
    const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (isField && target.validity.valid) keep([target.name]);
  };
  const working = one(".working", details);
  const isExplained = data.form.outcome.length || data.form.show;
  if (isExplained) working?.remove();
  const submit = element(
    "button",
    {},
    data.form.button || (throwsDice([procedure, data.form]) ? WORDS.roll : WORDS.work_out),
  );
  const settings = element(
    "fieldset",
    { class: "settings" },
    data.form.help && element("p", { class: "help" }, data.form.help),
    ...rowsOf(inputs),
    state.size ? element("fieldset", {}, element("legend", {}, WORDS.kept), ...rowsOf(state)) : "",
    data.form.status ? status : "",
    element("div", { class: "fields" }, submit, ...buttons),
  );
  place.replaceChildren(
    element("form", { onsubmit, oninput: onedit, onchange: onedit, autocomplete: "off" }, settings),
    result,
    working && !isExplained
      ? element("details", { class: "written" }, element("summary", {}, WORDS.as_written), working)
      : "",
  );
  follow(key, catchUp);
  follow(waitingKey, () =>
    withDice(result, () => {
      catchUp();
      resume();
    }),
  );
}

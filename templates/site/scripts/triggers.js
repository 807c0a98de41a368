// Puts the buttons on the page, and keeps the roll log. The evaluator and the data load at the first roll.

const LOG_LENGTH = 50;

function showLog() {
  const lines = recall("log") ?? [],
    tray = one(".tray");
  if (!tray) return;
  tray.hidden = !lines.length;
  one("summary", tray).replaceChildren(element("span", {}, lines[0] ?? ""));
  one("ol", tray).replaceChildren(...lines.map((line) => element("li", {}, line)));
}

function log(line) {
  remember("log", [line, ...(recall("log") ?? [])].slice(0, LOG_LENGTH));
  showLog();
  announce(line);
}

// Runs `action` with the named data. Whatever goes wrong is said in `place`.
async function withDice(name, place, action) {
  try {
    await Promise.all([load("dice.js"), name && load(`rolls/${name}.js`)]);
    action(name ? unpack(arrivals.get(name)) : {});
  } catch (error) {
    const words = error.message[0].toUpperCase() + error.message.slice(1);
    place.replaceChildren(element("span", { class: "fault" }, words));
    announce(words);
  }
}

function offerDice(span) {
  const result = element("span", { class: "rolled" });
  const onclick = () => withDice("", result, () => rollInProse(span, result));
  span.replaceChildren(
    element(
      "button",
      { type: "button", class: "die", "aria-label": `${WORDS.roll} ${span.textContent}`, onclick },
      ...span.childNodes,
    ),
    result,
  );
  // A line may break on either side of a button, which would strand the brackets and stops that touch it.
  const [before, after] = [span.previousSibling, span.nextSibling].map((node) =>
    node instanceof Text ? node : new Text(),
  );
  const opening = before.splitText(before.data.search(/[([]*$/)),
    closing = after.data.match(/^[)\].,;:!?]*/)[0];
  after.deleteData(0, closing.length);
  const whole = element("span", { class: "unbroken" });
  span.replaceWith(whole);
  whole.append(opening, span, closing);
}

function offerTable(table) {
  const { roller, roll, title } = table.dataset,
    result = element("div", { class: "result" });
  const amount = element("input", {
    type: "number",
    step: 1,
    placeholder: roll ? "0" : "",
    required: roll ? undefined : "",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    withDice(roller, result, (data) =>
      rollOnTable(data, table, Math.trunc(amount.valueAsNumber || 0), result),
    );
  };
  amount.value = noted(`amount ${roller}`) ?? "";
  amount.addEventListener("change", () => note(`amount ${roller}`, amount.value));
  const action = roll ? `${WORDS.roll} ${roll}` : WORDS.look_up;
  const button = element("button", { "aria-label": `${action}: ${title}` }, action);
  const label = element("label", {}, roll ? WORDS.modifier : WORDS.total, amount);
  table.before(
    element(
      "div",
      { class: "table-roller" },
      element("form", { class: "fields inline", onsubmit, autocomplete: "off" }, button, label),
      result,
    ),
  );
}

function offerProcedure(details) {
  const place = element("div"),
    name = details.dataset.procedure;
  details.append(place);
  details.addEventListener("toggle", () => {
    note(`open ${name}`, details.open);
    if (details.open && !one("form", place))
      withDice(name, place, (data) => one("form", place) || showForm(name, data, details, place));
  });
  details.open ||= noted(`open ${name}`) ?? false;
}

function openTarget() {
  const target = targetOfAddress();
  if (target?.matches("details")) target.open = true;
}

whenReady(() => {
  all("[data-dice]")
    .filter((span) => !span.closest("a, h1, h2, h3, h4, h5, h6, th, summary"))
    .forEach(offerDice);
  all("[data-roller]").forEach(offerTable);
  all("[data-procedure]").forEach(offerProcedure);
  for (const page of all("[data-generator]"))
    withDice(page.dataset.generator, one(".controls", page), (data) => showGenerator(data, page));
  one(".tray button")?.addEventListener("click", () => {
    remember("log", []);
    showLog();
  });
  follow("log", showLog);
  addEventListener("hashchange", openTarget);
  openTarget();
});

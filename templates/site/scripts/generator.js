// A generator's page. Its address holds the seed and the inputs, so a link gives the same result again.

// A Weyl sequence through a 32-bit mixer. Changing it would change what every shared link makes.
function seededPick(seed) {
  return (count) => {
    let mixed = (seed = (seed + 0x9e3779b9) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * count);
  };
}

function fillSheet(page, made, teller) {
  const values = new Map([...made.values].map(([name, value]) => [nameKey(name), value]));
  for (const blank of all("[data-field]", page).filter((own) => values.has(own.dataset.field))) {
    const value = values.get(blank.dataset.field), isEmpty = !members(value).length;
    if (blank.matches(".tick")) blank.textContent = isEmpty || identity(value) === "0" || value === "" ? "" : "×";
    else blank.replaceChildren(isEmpty ? "" : teller.value(value));
    blank.classList.toggle("filled", !blank.matches(".tick, .lines"));
  }
}

function showGenerator(data, page) {
  const controls = controlsFor(data.root.procedure.inputs), fault = element("div");
  const link = element("a", { class: "share" }, WORDS.link);
  const asked = () => new URLSearchParams(location.hash.slice(1));
  function make() {
    for (const [name, control] of controls) control.field.value = asked().get(`.${name}`) ?? control.field.value;
    const { made, teller, steps } = useOnce(data, controls, seededPick(Number(asked().get("seed"))));
    one(".result", page).replaceChildren(steps);
    fillSheet(page, made, teller);
    fault.replaceChildren();
    link.href = location.href;
    announce(`${data.root.label}: ${[...steps.children].map(wordsOf).join("; ")}`);
  }
  const anew = () => `#${new URLSearchParams([["seed", pickAtRandom(2 ** 31)], ...[...controls].map(([name, own]) => [`.${name}`, own.field.value])])}`;
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = anew();
  };
  const printButton = element("button", { type: "button", class: "quiet", onclick: () => print() }, WORDS.print);
  const fields = [...controls.values()].map((control) => control.label);
  one(".controls", page).replaceChildren(element("form", { class: "fields", onsubmit }, ...fields, element("button", {}, WORDS.roll_another), printButton, link), fault);
  addEventListener("hashchange", () => asked().has("seed") && withDice("", fault, make));
  if (!asked().has("seed")) history.replaceState(null, "", anew());
  withDice("", fault, make);
}

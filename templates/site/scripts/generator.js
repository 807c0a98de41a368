// A generator's page. Its address holds the seed and the inputs, so a link gives the same result again.

// A Weyl sequence through a 32-bit mixer. Changing it would change what every shared link makes.
/** @type {(seed: number) => Picker} */
function seededPick(seed) {
  return (count) => {
    seed = (seed + 0x9e3779b9) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * count);
  };
}

// A numbered slot shows its own item of a list, and the last slot all that is left.
/** @type {(value: Value, dataset: DOMStringMap) => Value} */
function shareOf(value, { slot, slots }) {
  if (slot === undefined) return value;
  const items = Array.isArray(value) ? value : [value];
  const first = Number(slot);
  return items.slice(first, first + 1 === Number(slots) ? undefined : first + 1);
}

/** @type {(page: HTMLElement, made: Made, teller: Teller) => void} */
function fillSheet(page, made, teller) {
  const values = new Map([...made.values].map(([name, value]) => [nameKey(name), value]));
  for (const blank of all("[data-field]", page)) {
    const { field, tick } = blank.dataset;
    const filling = values.get(definite(field));
    if (filling === undefined) continue;
    const value = shareOf(filling, blank.dataset);
    const isEmpty = !members(value).length;
    if (blank.matches(".tick")) {
      const isCount = tick !== undefined && (isNumeric(value) || value instanceof Pool);
      const isTicked = isCount
        ? number(value).compare(new Ratio(tick)) > 0
        : !isEmpty && identity(value) !== "0" && value !== "";
      blank.textContent = isTicked ? "×" : "";
    } else blank.replaceChildren(isEmpty ? "" : teller.value(value));
    blank.classList.toggle("filled", !blank.matches(".tick, .lines"));
  }
}

// The height that Letter and A4 both have within the page's margins, in CSS pixels, with a little to spare.
const PAGE_HEIGHT = 945;
const ZOOMS = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];

// A sheet that is a little too tall is printed smaller. One that is far taller was meant for several pages.
// Each size is tried, since rules and lines do not shrink in proportion.
function fitToOnePage() {
  const { classList } = document.documentElement;
  const main = oneOrFail("main");
  /** @param {number} zoom */
  const fitsAt = (zoom) => {
    main.style.setProperty("--sheet-zoom", String(zoom));
    return main.getBoundingClientRect().height <= PAGE_HEIGHT;
  };
  classList.add("printing-sheet");
  if (!ZOOMS.some(fitsAt)) main.style.removeProperty("--sheet-zoom");
  classList.remove("printing-sheet");
}

// A phone offers its own ways to share. Where the clipboard is refused too, the link is shown ready to copy.
/** @param {string} title @param {HTMLElement} place */
async function share(title, place) {
  if (!navigator.share) return copyLink(place);
  try {
    await navigator.share({ title, url: location.href });
  } catch (error) {
    if (!(error instanceof Error && error.name === "AbortError")) await copyLink(place);
  }
}

/** @param {HTMLElement} place */
async function copyLink(place) {
  try {
    await navigator.clipboard.writeText(location.href);
    place.replaceChildren(WORDS.copied);
    announce(WORDS.copied);
  } catch {
    const box = element("input", { readonly: "", value: location.href, "aria-label": WORDS.copy_link });
    place.replaceChildren(box);
    box.select();
  }
}

/** @type {(data: ProcedureData, page: HTMLElement) => void} */
function showGenerator(data, page) {
  const controls = controlsFor(data.root.procedure.inputs);
  const remark = element("div", { class: "fields" });
  const asked = () => new URLSearchParams(location.hash.slice(1));
  /** @type {string | undefined} */
  let shownHash;
  function make() {
    for (const [name, control] of controls) control.text = asked().get(`.${name}`) ?? control.text;
    shownHash = location.hash;
    const { made, teller, steps, outcome, words } = useOnce(
      data,
      controls,
      seededPick(Number(asked().get("seed"))),
    );
    oneOrFail(".result", page).replaceChildren(steps);
    fillSheet(page, made, teller);
    remark.replaceChildren(outcome);
    announce(`${data.root.label}: ${words}`);
  }
  const anew = () =>
    `#${new URLSearchParams([["seed", String(pickAtRandom(2 ** 31))], ...[...controls].map(([name, control]) => [`.${name}`, control.text])])}`;
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = anew();
  };
  /** @type {(title: string, onclick: () => void) => HTMLElement} */
  const button = (title, onclick) => element("button", { type: "button", class: "quiet", onclick }, title);
  const canShare = Boolean(navigator.share);
  const buttons = [
    element("button", {}, data.form.button || WORDS.roll_another),
    button(WORDS.print, () => print()),
    button(canShare ? WORDS.share : WORDS.copy_link, () => share(data.root.label, remark)),
  ];
  const help = data.form.help && element("p", { class: "help" }, data.form.help);
  oneOrFail(".controls", page).replaceChildren(
    element(
      "form",
      { onsubmit, autocomplete: "off" },
      help,
      ...rowsOf(controls),
      element("div", { class: "fields" }, ...buttons),
    ),
    remark,
  );
  addEventListener("hashchange", () =>
    asked().has("seed") ? withDice(remark, make) : history.replaceState(null, "", shownHash),
  );
  if (one(".sheet", page)) addEventListener("beforeprint", fitToOnePage);
  if (!asked().has("seed")) history.replaceState(null, "", anew());
  withDice(remark, make);
}

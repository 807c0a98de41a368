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

// A numbered slot shows its own item of a list, and the last slot all that is left.
function shareOf(value, { slot, slots }) {
  if (slot === undefined) return value;
  const items = Array.isArray(value) ? value : [value],
    first = Number(slot);
  return items.slice(first, first + 1 === Number(slots) ? undefined : first + 1);
}

function fillSheet(page, made, teller) {
  const values = new Map([...made.values].map(([name, value]) => [nameKey(name), value]));
  for (const blank of all("[data-field]", page).filter(({ dataset }) => values.has(dataset.field))) {
    const value = shareOf(values.get(blank.dataset.field), blank.dataset),
      isEmpty = !members(value).length;
    if (blank.matches(".tick")) {
      const isCount = blank.dataset.tick !== undefined && (isNumeric(value) || value instanceof Pool);
      const isTicked = isCount
        ? number(value).compare(new Ratio(blank.dataset.tick)) > 0
        : !isEmpty && identity(value) !== "0" && value !== "";
      blank.textContent = isTicked ? "×" : "";
    } else blank.replaceChildren(isEmpty ? "" : teller.value(value));
    blank.classList.toggle("filled", !blank.matches(".tick, .lines"));
  }
}

// The height that Letter and A4 both have within a browser's margins, in CSS pixels.
const PAGE_HEIGHT = 930,
  SMALLEST_ZOOM = 0.6;

// A sheet that is a little too tall is printed smaller. One that is far taller was meant for several pages.
function fitToOnePage(sheet) {
  const { classList } = document.documentElement;
  addEventListener("beforeprint", () => {
    classList.add("printing-sheet");
    sheet.style.removeProperty("--sheet-zoom");
    const zoom = PAGE_HEIGHT / sheet.scrollHeight;
    if (zoom < 1 && zoom >= SMALLEST_ZOOM) sheet.style.setProperty("--sheet-zoom", zoom);
  });
  addEventListener("afterprint", () => classList.remove("printing-sheet"));
}

// A phone offers its own ways to share. Where the clipboard is refused too, the link is shown ready to copy.
async function share(title, place) {
  if (navigator.share)
    return navigator
      .share({ title, url: location.href })
      .catch((error) => error.name === "AbortError" || copyLink(place));
  return copyLink(place);
}

async function copyLink(place) {
  try {
    await navigator.clipboard.writeText(location.href);
    place.replaceChildren(WORDS.copied);
    announce(WORDS.copied);
  } catch {
    place.replaceChildren(
      element("input", { readonly: "", value: location.href, "aria-label": WORDS.copy_link }),
    );
    place.firstChild.select();
  }
}

function showGenerator(data, page) {
  const controls = controlsFor(data.root.procedure.inputs),
    remark = element("div", { class: "fields" });
  const asked = () => new URLSearchParams(location.hash.slice(1));
  let shownHash;
  function make() {
    for (const [name, control] of controls) control.text = asked().get(`.${name}`) ?? control.text;
    shownHash = location.hash;
    const { made, teller, steps, outcome, words } = useOnce(
      data,
      controls,
      seededPick(Number(asked().get("seed"))),
    );
    one(".result", page).replaceChildren(steps);
    fillSheet(page, made, teller);
    remark.replaceChildren(outcome);
    announce(`${data.root.label}: ${words}`);
  }
  const anew = () =>
    `#${new URLSearchParams([["seed", pickAtRandom(2 ** 31)], ...[...controls].map(([name, control]) => [`.${name}`, control.text])])}`;
  const onsubmit = (event) => {
    event.preventDefault();
    location.hash = anew();
  };
  const button = (title, onclick) => element("button", { type: "button", class: "quiet", onclick }, title);
  const buttons = [
    element("button", {}, data.form.button || WORDS.roll_another),
    button(WORDS.print, () => print()),
    button(navigator.share ? WORDS.share : WORDS.copy_link, () => share(data.root.label, remark)),
  ];
  const help = data.form.help && element("p", { class: "help" }, data.form.help);
  one(".controls", page).replaceChildren(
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
    asked().has("seed") ? withDice("", remark, make) : history.replaceState(null, "", shownHash),
  );
  all(".sheet", page).forEach(fitToOnePage);
  if (!asked().has("seed")) history.replaceState(null, "", anew());
  withDice("", remark, make);
}

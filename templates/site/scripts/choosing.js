// `keep_chosen`: a roll that waits for the player to keep some of its dice.
// A waiting roll is only its draws and the choices so far. Playing those again leads to the same place, even after a reload.

// Stops a roll at a choice that has not been made.
class Undecided extends Error {
  /** @param {number[]} faces @param {Pool} suggested @param {RollEvent[]} events */
  constructor(faces, suggested, events) {
    super("this waits for a choice");
    this.faces = faces;
    this.suggested = suggested;
    this.events = events;
  }
}

// It repeats what `play` holds, and adds each further draw to it. What no longer fits the rules is drawn or asked again.
/** @type {(play: Play) => Roller} */
function rollerFor(play) {
  let [drawn, asked] = [0, 0];
  const roller = new Roller((count) => {
    if (play.draws[drawn]?.[1] !== count) play.draws[drawn] = [pickAtRandom(count), count];
    return play.draws[drawn++][0];
  });
  roller.ask = (faces, ways, suggested) => {
    const chosen = ways.find((way) => String(way.faces) === String(play.choices[asked]));
    if (!chosen) {
      play.choices.length = asked;
      throw new Undecided(faces, suggested, roller.events);
    }
    asked++;
    return chosen;
  };
  return roller;
}

// A tick box for each die, with the suggested ones ticked.
/** @type {(undecided: Undecided, onchosen: (faces: number[]) => void) => HTMLElement} */
function chooser({ faces, suggested }, onchosen) {
  const wanted = suggested.faces.length;
  const boxes = faces.map((face, place) => {
    const isSuggested = place - faces.indexOf(face) < suggested.faces.filter((kept) => kept === face).length;
    return element("input", { type: "checkbox", checked: isSuggested ? "" : undefined });
  });
  const ticked = () => faces.filter((_, place) => boxes[place].checked);
  const tally = element("output");
  const button = element("button", {}, WORDS.keep_these);
  function onchange() {
    tally.textContent = `${ticked().length} / ${wanted}`;
    button.disabled = ticked().length !== wanted;
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    onchosen(ticked());
  }
  onchange();
  return element(
    "form",
    { class: "chooser", onchange, onsubmit, autocomplete: "off" },
    element(
      "fieldset",
      {},
      element("legend", {}, WORDS.choose_dice.replace("{count}", String(wanted))),
      ...boxes.map((box, place) => element("label", {}, box, printed(new Ratio(faces[place])))),
    ),
    element("div", { class: "fields" }, button, tally),
  );
}

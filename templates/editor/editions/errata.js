// What has changed since an edition, as a list to read and to click.

import { asSentence, counted, made } from "../../preview/dom.js";
import { icon } from "../dialogs.js";

/** @typedef {(place: NonNullable<Told["place"]>) => void} GoTo */

/** @param {string} line */
function markedUp(line) {
  let open = "";
  const runs = [made("span")];
  for (const piece of line.split(/(\\.|\*\*|~~)/)) {
    if (piece === "**" || piece === "~~") {
      open = open ? "" : piece;
      runs.push(made(open === "**" ? "ins" : open ? "del" : "span"));
    } else {
      runs[runs.length - 1].append(piece.replace(/^\\(?=.)/, ""));
    }
  }
  return runs;
}

/** @type {(told: Told, words: (Node | string)[], goTo: GoTo) => HTMLElement} */
function itemOf({ place, isSecret }, words, goTo) {
  const lock = made("span", { role: "img", title: "Secret", ariaLabel: "Secret" }, icon("Lock"));
  const content = [made("span", { className: "words" }, ...words), isSecret ? lock : ""];
  if (!place) return made("li", {}, made("div", {}, ...content));
  const [title, onclick] = [`Go to ${place.file}, line ${place.line}`, () => goTo(place)];
  return made("li", {}, made("button", { type: "button", className: "plain", title, onclick }, ...content));
}

/** @type {(changes: Erratum[], goTo: GoTo) => HTMLElement[]} */
function changesIn(changes, goTo) {
  const isOneBook = changes.every(({ book }) => book === changes[0].book);
  const elements = [];
  let [lastChapter, lastHeading, list] = ["", "", made("ul")];
  for (const change of changes) {
    const titles = new Set([isOneBook && change.chapter ? "" : change.book, change.chapter]);
    const chapter = [...titles].filter(Boolean).join(": ");
    const page = change.page ? `p. ${change.page}` : "";
    const heading = JSON.stringify([chapter, change.heading, page]);
    if (chapter !== lastChapter) elements.push(made("h3", {}, chapter));
    if (heading !== lastHeading) {
      if (change.heading || page)
        elements.push(made("h4", {}, change.heading, " ", made("span", { className: "quiet" }, page)));
      list = made("ul");
      elements.push(list);
    }
    [lastChapter, lastHeading] = [chapter, heading];
    list.append(itemOf(change, markedUp(change.words), goTo));
  }
  return elements;
}

/** @type {(decks: Errata["decks"], goTo: GoTo) => HTMLElement[]} */
function cardsIn(decks, goTo) {
  /** @type {(title: string, cards: Told[]) => HTMLElement[]} */
  const listed = (title, cards) =>
    cards.length
      ? [made("h4", {}, title), made("ul", {}, ...cards.map((card) => itemOf(card, [card.words], goTo)))]
      : [];
  const lists = decks.flatMap(({ title, toPrint, toRemove }) => [
    ...listed(title, toPrint),
    ...listed(`${title}: take out`, toRemove),
  ]);
  return lists.length ? [made("h3", {}, "Cards to print again"), ...lists] : [];
}

/** @param {...(Node | string)} words */
const caution = (...words) => made("p", { className: "caution" }, ...words);

/** @type {(errors: Diagnostic[], goTo: GoTo) => HTMLElement} */
const errorsIn = (errors, goTo) =>
  made(
    "ul",
    {},
    ...errors.map((found) =>
      itemOf(
        { words: "", isSecret: false, place: found },
        [`${found.file}: `, ...asSentence(found.message)],
        goTo,
      ),
    ),
  );

/** @type {(compared: Compared, goTo: GoTo) => HTMLElement[]} */
export function errataOf({ errata, errors, oldErrors: [oldError, ...others] }, goTo) {
  const elements = [];
  if (errors.length) {
    const words = `The project has ${counted(errors.length, "error")}, so a list of changes could be wrong.`;
    elements.push(caution(words), errorsIn(errors, goTo));
  }
  if (!errata) return elements;
  if (oldError) {
    const { file, line, message } = oldError;
    const words = `That edition had ${counted(others.length + 1, "error")}, so some of it may be misread.`;
    elements.push(caution(`${words} In ${file}, line ${line}: `, ...asSentence(message)));
  }
  if (errata.hasSecrets)
    elements.push(
      caution("This list holds the referee's secrets. For players, choose their publication above."),
    );
  const told = [...changesIn(errata.changes, goTo), ...cardsIn(errata.decks, goTo)];
  const nothing = made("p", { className: "nothing" }, "Nothing has changed for a reader since this edition.");
  return [...elements, ...(told.length ? told : [nothing])];
}

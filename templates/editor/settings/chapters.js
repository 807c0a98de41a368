// The chapters of the publication in view: to open, reorder, add to and take from.

import { made, part } from "../../preview/dom.js";
import { attempt, icon, iconButton, openDialog, openMenu, toast } from "../dialogs.js";
import { openFiles } from "../text/documents.js";
import { show } from "../text/writing.js";
import { change, consult, oneAtATime, tell } from "./changes.js";
import { allowDragging } from "./dragging.js";

const heading = made("h2", { id: "chapters-of" });
const adder = iconButton("Plus", "Add a chapter", chooseOther);
const list = made("ol", { ariaLabel: "Chapters, in order" });
const note = made("p", { className: "quiet" });
const spoken = made("p", { className: "unseen", role: "status" });
part("chapters").append(made("div", { className: "toolbar" }, heading, adder), list, note, spoken);

let inView = "";
let readAt = "";
/** @type {ChapterList | null} */
let chapters = null;
// While the list here is ahead of the server's, the server's is not shown.
let changesUnderWay = 0;
let changesMade = 0;
const isDragging = allowDragging(list, (index, to) => attempt(() => move(index, to)));

const refresh = oneAtATime(async () => {
  if (!inView || !part("chapters").checkVisibility()) return;
  const started = changesMade;
  const answer = await consult("chapters", { publication: inView }).catch((error) => error);
  if (changesUnderWay || started !== changesMade) return;
  if (isDragging()) return void addEventListener("pointerup", refresh, { once: true });
  if (JSON.stringify(answer) === JSON.stringify(chapters)) return;
  chapters = answer instanceof Error ? null : answer;
  draw();
  if (!chapters) note.textContent = answer.message;
});

/** @param {number} [focused] */
function draw(focused = [...list.children].findIndex((row) => row.contains(document.activeElement))) {
  heading.textContent = inView;
  adder.hidden = !chapters;
  list.replaceChildren(...(chapters?.rows.map(rowOf) ?? []));
  if (focused >= 0) focusOn(Math.min(focused, list.children.length - 1));
  if (!chapters) return;
  const { owner, publication, isListed, others } = chapters;
  note.textContent = [
    "Drag to reorder, or press Alt with ↑ or ↓.",
    owner === publication ? "" : `This list is shared with “${owner}”: a change here changes both.`,
    isListed ? "" : "It holds every file, until you change this list.",
    others.length ? `Files left out: ${others.length}.` : "",
  ].join(" ");
}

/** @param {number} index */
const focusOn = (index) => list.children[index]?.querySelector("button")?.focus();

/** @type {(row: ChapterRow, index: number, rows: ChapterRow[]) => HTMLElement} */
function rowOf(row, index, rows) {
  const name = made("span", { className: "name" }, made("span", {}, row.title));
  const detail = row.isSecret ? "Secret, so it is left out" : row.detail;
  if (detail) name.append(made("small", {}, detail));
  const open = made(
    "button",
    {
      className: "plain open",
      title: `${row.title} (${row.file})`,
      onclick: () => attempt(() => show(row.file, row)),
    },
    icon(row.isMissing ? "TriangleAlert" : row.isSecret ? "Lock" : "GripVertical"),
    name,
  );
  /** @type {(Action | false)[]} */
  const actions = [
    index > 0 && { label: "Move up", icon: "ArrowUp", keys: "Alt+↑", run: () => move(index, index - 1) },
    index < rows.length - 1 && {
      label: "Move down",
      icon: "ArrowDown",
      keys: "Alt+↓",
      run: () => move(index, index + 1),
    },
    { label: "Take out", icon: "X", keys: "Delete", run: () => takeOut(index) },
  ];
  const more = iconButton("Ellipsis", `More for ${row.title}`, () =>
    openMenu(
      more.getBoundingClientRect(),
      actions.filter((action) => action !== false),
    ),
  );
  more.ariaHasPopup = "menu";
  open.onkeydown = (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Delete") attempt(() => takeOut(index));
    if (!step) return;
    event.preventDefault();
    if (!event.altKey) focusOn(index + step);
    else if (rows[index + step]) attempt(() => move(index, index + step));
  };
  return made("li", { className: row.isPart ? "part" : "" }, open, more);
}

// Shows a change at once, and the server's list when it has made it, or has refused.
/** @type {(index: number, to: number | null, make: (seen: ChapterList) => Promise<void>) => Promise<void>} */
async function rearrange(index, to, make) {
  if (!chapters) return;
  const seen = structuredClone(chapters);
  for (const members of /** @type {unknown[][]} */ ([chapters.items, chapters.rows])) {
    const [taken] = members.splice(index, 1);
    if (to !== null) members.splice(to, 0, taken);
  }
  draw(to ?? index);
  changesUnderWay++;
  try {
    await make(seen);
  } finally {
    changesUnderWay--;
    changesMade++;
    refresh();
  }
}

/** @type {(index: number, to: number) => Promise<void>} */
const move = (index, to) =>
  rearrange(index, to, async ({ publication, items, rows }) => {
    const answer = await change("move_chapter", { publication, items, index, to });
    spoken.textContent = `${rows[index].title} is now ${to + 1} of ${rows.length}.`;
    tell("", answer);
  });

/** @param {number} index */
const takeOut = (index) =>
  rearrange(index, null, async ({ publication, owner, items, rows }) => {
    const answer = await change("take_out_chapter", { publication, items, index });
    tell(`“${rows[index].title}” is out of “${owner}”. Its text is still in your files.`, answer);
  });

/** @type {(file: string, answer: SettingsAnswer<"add_chapter">) => void} */
const tellAdded = (file, answer) =>
  tell(
    answer.readers
      ? `${file} is now the last chapter of ${answer.readers}.`
      : `${file} is on the list, but it is secret, so it is left out.`,
    answer,
  );

/** @type {(publication: string, file: string) => Promise<void>} */
const add = async (publication, file) => tellAdded(file, await change("add_chapter", { publication, file }));

async function chooseOther() {
  const { publication, others } = await consult("chapters", { publication: inView });
  if (!others.length) return toast(`Every file is in “${publication}” already. Make a new page under Files.`);
  const rows = others.map(({ file, title }) =>
    made(
      "li",
      {},
      made(
        "button",
        { className: "plain", value: file },
        title,
        " ",
        made("span", { className: "quiet" }, file),
      ),
    ),
  );
  const body = made("ul", { className: "places" }, ...rows);
  const file = await openDialog(`Add a chapter to “${publication}”`, body, { buttons: ["Cancel"] }).chosen;
  if (file && file !== "Cancel") await add(publication, file);
}

// For a page that has just been made. It joins the booklet in view; players get it only if the writer says so.
/** @param {string} file */
export async function offerAsChapter(file) {
  await openFiles()
    .find(({ name }) => name === file)
    ?.save();
  const { publication, isBooklet } = await consult("home_for_page", { in_view: inView, file });
  if (!publication) return;
  /** @param {SettingsAnswer<"add_chapter">} answer */
  const needsNoAsking = (answer) => Boolean(isBooklet) && publication === inView && !answer.reachesPlayers;
  const answer = await change("add_chapter", { publication, file }, needsNoAsking);
  if (needsNoAsking(answer)) tellAdded(file, answer);
  else if (answer.readers)
    toast(`${file} is not in ${answer.readers}.`, {
      action: { label: "Add it", run: () => add(publication, file) },
      isQuestion: true,
    });
}

addEventListener("state-shown", ({ detail: { name, token, edit, building } }) => {
  // Reading the project for this list would hold up the pages.
  if (readAt === `${name} ${token} ${edit}` || (building && name === inView && chapters)) return;
  [inView, readAt] = [name, `${name} ${token} ${edit}`];
  refresh();
});
// The list may have fallen behind while it could not be seen.
new IntersectionObserver(() => refresh()).observe(part("chapters"));

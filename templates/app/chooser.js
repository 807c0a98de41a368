// A chooser of folders. The server lists them, since a browser's own chooser gives no path.

import { made, part } from "../preview/dom.js";
import { ask, attempt } from "./requests.js";

/** @type {(folder: { path: string }, ...children: (Node | string)[]) => HTMLButtonElement} */
const leadingTo = ({ path }, ...children) =>
  made("button", { type: "button", className: "plain", onclick: () => browse(path) }, ...children);

/** @param {string} path */
async function show(path) {
  const listing = await ask("folders", { path });
  const rows = listing.folders.map((folder) =>
    leadingTo(folder, folder.name, folder.isProject ? made("span", { className: "tag" }, "Project") : ""),
  );
  part("path").value = listing.path;
  part("up").disabled = !listing.parent;
  part("up").onclick = () => browse(listing.parent ?? listing.path);
  part("places").replaceChildren(...listing.places.map((place) => leadingTo(place, place.name)));
  part("folders").replaceChildren(
    ...(rows.length ? rows : [made("p", { className: "quiet" }, "There are no folders inside this one.")]),
  );
  part("folders").scrollTop = 0;
  return { listing, rows };
}

// The button that was pressed has gone, so the keyboard moves to what is likely to be wanted next.
/** @param {string} path */
const browse = (path) =>
  attempt(part("chooser-problem"), async () => {
    const { listing, rows } = await show(path);
    ((!listing.isProject && rows[0]) || part("choose")).focus();
  });

part("folders").onkeydown = (event) => {
  const row = /** @type {HTMLElement} */ (event.target);
  const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
};

// The chooser stays open if `take` fails.
/** @type {(words: { heading: string, button: string }, start: string, take: (path: string) => unknown) => void} */
export function chooseFolder({ heading, button }, start, take) {
  part("chooser-heading").textContent = heading;
  part("choose").textContent = button;
  part("chooser-form").onsubmit = (event) => {
    event.preventDefault();
    attempt(part("chooser-problem"), async () => {
      await take(part("path").value);
      part("chooser").close();
    });
  };
  attempt(part("chooser-problem"), async () => {
    try {
      await show(start);
    } finally {
      part("chooser").showModal();
      part("path").select();
      part("path").focus();
    }
  });
}

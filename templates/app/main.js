// The start page: recent projects, starters, and the commands in its header.

import { made, part } from "../preview/dom.js";
import { chooseFolder } from "./chooser.js";
import { importFiles, startFrom } from "./new-project.js";
import { ask, attempt, Stopped } from "./requests.js";

const REFRESH_SECONDS = 60;
/** @type {Offers} */
let offers;

/** @param {boolean} isRunning */
function showRunning(isRunning) {
  part("choices").hidden = part("commands").hidden = !isRunning;
  part("stopped").hidden = isRunning;
}

/** @param {string} path */
async function openProject(path) {
  const { address } = await ask("open", { path });
  if (address) location.assign(address);
}

/** @param {Starter} starter */
const card = (starter) =>
  made(
    "button",
    { className: "card", onclick: () => startFrom(offers, starter) },
    made("img", { src: `/.page/app/pictures/${starter.id}.webp`, alt: "" }),
    made("strong", {}, starter.name),
    made("span", { className: "quiet" }, starter.line),
  );

/** @param {RecentProject} project */
function recentRow({ path, title, isMissing, isOpen }) {
  const missing = made("span", { className: "tag missing" }, "Not found");
  const tag = isMissing ? missing : isOpen ? made("span", { className: "tag" }, "Open") : "";
  async function forget() {
    await ask("forget", { path });
    await refresh();
    (part("recent").querySelector("button") ?? part("open-folder")).focus();
  }
  return made(
    "li",
    {},
    made(
      "button",
      {
        className: "plain project",
        title: path,
        onclick: () => attempt(part("problem"), () => openProject(path)),
      },
      made("strong", {}, title, " ", tag),
      made("span", { className: "quiet" }, path),
    ),
    made(
      "button",
      {
        className: "plain quiet",
        ariaLabel: `Forget ${title}`,
        title: "Take it off this list. Its files stay.",
        onclick: () => attempt(part("problem"), forget),
      },
      "Forget",
    ),
  );
}

// Asking also tells the server that a page is still open. What has not changed stays, and so keeps the focus.
async function refresh() {
  const last = offers;
  try {
    offers = await ask("offers", {});
  } catch (error) {
    if (!(error instanceof Stopped)) part("problem").textContent = /** @type {Error} */ (error).message;
    return showRunning(!(error instanceof Stopped));
  }
  if (!last) {
    part("starters").append(...offers.starters.map(card));
    part("books").append(...offers.books.map(card));
    part("files").accept = offers.imported.join();
  }
  if (JSON.stringify(last?.recent) !== JSON.stringify(offers.recent))
    part("recent").replaceChildren(...offers.recent.map(recentRow));
  part("recent-section").hidden = !offers.recent.length;
  showRunning(true);
}

part("open-folder").onclick = () =>
  chooseFolder({ heading: "Open a folder", button: "Open this folder" }, offers.firstFolder, openProject);

part("import-files").onclick = () => part("files").click();
part("files").onchange = () => {
  const files = [...(part("files").files ?? [])];
  // Else choosing the same file again would be no change.
  part("files").value = "";
  if (files.length) importFiles(offers, files);
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  if (!document.querySelector("dialog[open]") && !part("choices").hidden) importFiles(offers, files);
};

part("quit").onclick = () =>
  attempt(part("problem"), async () => {
    await ask("quit", {});
    showRunning(false);
  });

for (const button of document.querySelectorAll("[data-closes]"))
  button.addEventListener("click", () => button.closest("dialog")?.close());
part("outcome").onclose = refresh;
document.addEventListener("visibilitychange", () => document.hidden || refresh());
setInterval(refresh, REFRESH_SECONDS * 1000);
refresh();

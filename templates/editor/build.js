// The Build button: writes the output folder, and lists each file with what it is for.

import { addressOf, asSentence, counted, made, part } from "../preview/dom.js";
import { attempt, icon, openDialog, toast } from "./dialogs.js";
import { ask } from "./requests.js";
import { changesMade } from "./settings/changes.js";
import { saveAll } from "./text/documents.js";
import { show } from "./text/writing.js";

const PROGRESS_MS = 300;
const AS_DRAFT = "Build a draft anyway";

/** @param {number} bytes */
const sizeOf = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

/** @param {boolean} draft */
async function builtWithProgress(draft) {
  const stages = made("p", { className: "quiet", role: "status" }, "Checking your files…");
  const body = made("div", {}, made("progress", { ariaLabel: "Building" }), stages);
  const { dialog } = openDialog("Building", body, { buttons: ["Go on writing"] });
  const timer = setInterval(async () => {
    const progress = Object.entries(await ask("build_progress", {}).catch(() => ({})));
    if (progress.length)
      stages.replaceChildren(...progress.map(([name, stage]) => made("div", {}, `${name}: ${stage}`)));
  }, PROGRESS_MS);
  try {
    return { result: await ask("build", { draft }), isAwaited: dialog.open };
  } finally {
    clearInterval(timer);
    dialog.close();
  }
}

/** @param {BuildResult} result */
function filesOf({ publications, folder }) {
  const rows = publications.flatMap(({ name, files }) => [
    made("tr", {}, made("th", { colSpan: 3 }, name)),
    ...files.map(({ path, note, bytes }) => {
      // A file in a folder, such as a site's first page, is no use without the rest.
      const link = path.includes("/")
        ? path
        : made("a", { href: `/.built${addressOf(path)}`, target: "_blank" }, path);
      return made(
        "tr",
        {},
        made("td", {}, link),
        made("td", {}, note),
        made("td", { className: "quiet" }, path.includes("/") ? "" : sizeOf(bytes)),
      );
    }),
  ]);
  const onclick = () => attempt(() => ask("show_output", {}));
  const opener = made("button", { type: "button", onclick }, icon("FolderOpen"), "Open the folder");
  return [
    made(
      "p",
      { className: "group" },
      made("span", { className: "spacer" }, `Your files are in ${folder}`),
      opener,
    ),
    made("table", { className: "facts built" }, ...rows),
  ];
}

/** @type {(found: Diagnostic, close: () => void) => HTMLElement} */
function problemOf(found, close) {
  const onclick = () => {
    close();
    attempt(() => show(found.file, found));
  };
  const place = made("button", { type: "button", onclick }, `${found.file}:${found.line}`);
  return made(
    "article",
    { className: `message ${found.severity}` },
    made("p", {}, place, ...asSentence(found.message)),
    made("p", { className: "hint" }, ...asSentence(found.hint)),
  );
}

/** @param {boolean} draft */
async function build(draft) {
  // What was typed in the form just before the click may be all that keeps a file secret.
  await changesMade();
  await saveAll();
  const { result, isAwaited } = await builtWithProgress(draft);
  // A dialog would take the keys from a writer who has gone back to the text.
  if (isAwaited) return report(result, draft);
  const isProblem = !result.publications.length;
  const action = { label: "Show", run: () => void attempt(() => report(result, draft)) };
  toast(isProblem ? "Nothing was built." : "Your files are built.", { action, isProblem });
}

/** @type {(result: BuildResult, draft: boolean) => Promise<void>} */
async function report(result, draft) {
  const errors = result.diagnostics.filter(({ severity }) => severity === "error");
  const warnings = result.diagnostics.filter(({ severity }) => severity !== "error");
  const isBuilt = result.publications.length > 0;
  const problems = [...errors, ...warnings].map((found) => problemOf(found, () => dialog.close()));
  const tally = errors.length ? counted(errors.length, "error") : counted(warnings.length, "warning");
  const title = isBuilt
    ? `${errors.length ? "A draft is built" : "Built"}${problems.length ? `, with ${tally}` : ""}`
    : errors.length
      ? `Nothing was built, because of ${tally}`
      : "There is nothing to build yet";
  const mayDraft = !isBuilt && !draft && errors.length && !errors.some(({ code }) => code === "secret-leak");
  const body = made("div", {}, ...(isBuilt ? filesOf(result) : []), ...problems);
  const { dialog, chosen } = openDialog(title, body, {
    buttons: mayDraft ? ["Close", AS_DRAFT] : ["Close"],
    size: "medium",
  });
  if ((await chosen) === AS_DRAFT) await build(true);
}

part("build").onclick = () => attempt(() => build(false));

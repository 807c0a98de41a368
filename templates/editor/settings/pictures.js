// The control for a picture: it shows the one chosen, and opens a gallery of the project's.

import { base64Of, made } from "../../preview/dom.js";
import { attempt, icon, openDialog } from "../dialogs.js";
import { ask } from "../requests.js";
import { unsetWords } from "./controls.js";

const ADD = "Add a picture…";

/** @type {(image: HTMLImageElement, name: string) => Promise<void>} */
async function load(image, name) {
  image.dataset.name = name;
  // A picture that cannot be shown has a message beside its setting.
  const address =
    name &&
    (await ask("picture", { name }).then(
      ({ address }) => address,
      () => "",
    ));
  if (image.dataset.name !== name) return;
  image.style.visibility = address ? "" : "hidden";
  if (address) image.src = address;
}

/** @type {(file: File) => Promise<string>} */
async function added(file) {
  const data = await base64Of(file, `${file.name} could not be read. Is it a folder?`);
  return (await ask("add_picture", { name: file.name, data })).name;
}

// The name of a picture in the project, or nothing.
/** @type {(title: string, current: string) => Promise<string>} */
async function chooseFromGallery(title, current) {
  const pictures = (await ask("list", {})).files.filter(({ kind }) => kind === "picture");
  const seen = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting || !(target instanceof HTMLImageElement)) continue;
      seen.unobserve(target);
      load(target, target.title);
    }
  });
  const tiles = pictures.map(({ name }) => {
    const image = made("img", { alt: "", title: name });
    seen.observe(image);
    return made(
      "button",
      { value: name, ariaCurrent: String(name === current) },
      image,
      made("span", {}, name),
    );
  });
  const chooser = made("input", { type: "file", accept: "image/*", hidden: true });
  const adder = made("button", { type: "button", onclick: () => chooser.click() }, icon("Upload"), ADD);
  const body = made("div", { className: "gallery" }, adder, ...tiles, chooser);
  const { dialog, chosen } = openDialog(title, body, { buttons: ["Cancel"], size: "medium" });
  chooser.onchange = () =>
    attempt(async () => chooser.files?.[0] && dialog.close(await added(chooser.files[0])));
  const name = await chosen;
  seen.disconnect();
  return name === "Cancel" ? "" : name;
}

/** @type {MakeControl} */
export function picture({ title }, { id, file, set }) {
  // A path starts from the folder of its settings file, or with a slash from the project's.
  const home = file.slice(0, file.lastIndexOf("/") + 1);
  const image = made("img", { alt: "" });
  const words = made("span");
  const button = made(
    "button",
    { id, className: "picture" },
    made("span", { className: "frame" }, icon("Image"), image),
    words,
  );
  button.onclick = () =>
    attempt(async () => {
      const name = await chooseFromGallery(`Choose the ${title.toLowerCase()}`, image.dataset.name ?? "");
      if (name) await set(name.startsWith(home) ? name.slice(home.length) : `/${name}`);
    });
  return {
    element: button,
    show(field) {
      const path = String(field.value ?? field.usual ?? "").replace(/^\.\//, "");
      const name = path && (path.startsWith("/") ? path.slice(1) : home + path);
      words.textContent = String(field.value ?? (unsetWords(field) || "Choose…"));
      button.ariaLabel = `${title}: ${words.textContent}`;
      if (image.dataset.name !== name) load(image, name);
    },
  };
}

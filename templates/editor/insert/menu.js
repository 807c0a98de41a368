// The Insert menu: a picture of each thing as it prints.

import { made } from "../../preview/dom.js";
import { attempt } from "../dialogs.js";
import { ITEMS } from "./items.js";

const COLUMNS = 5;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

/** @type {(button: HTMLElement, run: (item: (typeof ITEMS)["map"]) => unknown) => HTMLElement} */
export function menuFor(button, run) {
  const tiles = Object.entries(ITEMS).map(([name, item], index) =>
    made(
      "button",
      {
        className: "plain",
        role: "menuitem",
        autofocus: !index,
        onclick() {
          menu.hidePopover();
          attempt(() => run(item));
        },
      },
      made("img", { src: `/.page/editor/insert/pictures/${name}.webp`, alt: "", loading: "lazy" }),
      item.label,
    ),
  );
  const menu = made("div", { id: "insert-menu", className: "menu", popover: "auto", role: "menu" }, ...tiles);
  menu.ariaLabel = "Insert";
  menu.style.setProperty("--columns", String(COLUMNS));
  menu.onbeforetoggle = () => {
    const { left, bottom } = button.getBoundingClientRect();
    menu.style.setProperty("--left", `${left}px`);
    menu.style.setProperty("--top", `${bottom}px`);
  };
  menu.onkeydown = (event) => {
    const at = tiles.findIndex((tile) => tile.matches(":focus"));
    const later = [...tiles.slice(at + 1), ...tiles];
    const next =
      event.key in STEPS
        ? tiles.at((at + STEPS[event.key]) % tiles.length)
        : later.find((tile) => tile.textContent[0].toLowerCase() === event.key);
    if (event.key === "Tab") menu.hidePopover();
    if (!next || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    next.focus();
  };
  return menu;
}

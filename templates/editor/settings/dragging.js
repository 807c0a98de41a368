// Lets the rows of a list be dragged into another order.

const LEAST_DRAG = 5;
const EDGE = 28;
const SCROLL_STEP = 8;

/** @type {(list: HTMLElement, dropped: (index: number, to: number) => void) => () => boolean} */
export function allowDragging(list, dropped) {
  /** @type {{ rows: HTMLElement[], index: number, to: number, startY: number, y: number, hasMoved: boolean } | null} */
  let drag = null;
  /** @param {number} y */
  const inList = (y) => y - list.getBoundingClientRect().top + list.scrollTop;

  function follow() {
    if (!drag) return;
    const { rows, index, y } = drag;
    const { top, bottom } = list.getBoundingClientRect();
    const [held, last] = [rows[index], rows[rows.length - 1]];
    list.scrollTop += y < top + EDGE ? -SCROLL_STEP : y > bottom - EDGE ? SCROLL_STEP : 0;
    const most = last.offsetTop + last.offsetHeight - held.offsetTop - held.offsetHeight;
    const shift = Math.max(-held.offsetTop, Math.min(most, inList(y) - drag.startY));
    drag.to = rows.filter((row) => row !== held && row.offsetTop + row.offsetHeight / 2 < inList(y)).length;
    for (const [place, row] of rows.entries()) {
      const step = place > index && place <= drag.to ? -1 : place < index && place >= drag.to ? 1 : 0;
      row.style.translate = `0 ${row === held ? shift : step * held.offsetHeight}px`;
    }
  }

  function keepFollowing() {
    follow();
    if (drag) requestAnimationFrame(keepFollowing);
  }

  /** @param {boolean} isDropped */
  function end(isDropped) {
    const ended = drag;
    drag = null;
    if (!ended?.hasMoved) return;
    list.classList.remove("dragging");
    ended.rows[ended.index].classList.remove("held");
    for (const row of ended.rows) row.style.translate = "";
    if (isDropped && ended.to !== ended.index) dropped(ended.index, ended.to);
  }

  list.onpointerdown = ({ target, button, clientY }) => {
    const rows = [...list.querySelectorAll("li")];
    const index = rows.findIndex((row) => row.contains(/** @type {Node} */ (target)));
    if (index >= 0 && button === 0)
      drag = { rows, index, to: index, startY: inList(clientY), y: clientY, hasMoved: false };
  };
  addEventListener("pointermove", ({ clientY, pointerId }) => {
    if (!drag) return;
    drag.y = clientY;
    if (drag.hasMoved) return follow();
    if (Math.abs(inList(clientY) - drag.startY) < LEAST_DRAG) return;
    drag.hasMoved = true;
    // The click that ends the drag then goes to the list, and opens nothing.
    list.setPointerCapture(pointerId);
    list.classList.add("dragging");
    drag.rows[drag.index].classList.add("held");
    keepFollowing();
  });
  addEventListener("pointerup", () => end(true));
  addEventListener("pointercancel", () => end(false));
  addEventListener("keydown", ({ key }) => key === "Escape" && end(false));
  return () => Boolean(drag);
}

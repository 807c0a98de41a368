// Added to each web page that the preview shows. It reports the reader's place and clicks, and goes where it is told.
(() => {
  // biome-ignore lint/suspicious/noRedundantUseStrict: unlike its neighbours, this is not loaded as a module.
  "use strict";
  if (parent === window) return;
  history.scrollRestoration = "manual";
  const blocks = () => [
    .../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-source]")),
  ];

  /** @param {BridgeReport["says"]} says */
  function report(
    says,
    block = blocks().find((block) => block.getBoundingClientRect().top >= 0) ?? blocks().at(-1),
    page = location.pathname,
  ) {
    const path = decodeURIComponent(page.slice(1)).replace(/\/$/, "/index.html");
    /** @type {BridgeReport} */
    const message = { says, path, top: scrollY, source: block?.dataset.source };
    // The server lets only the preview frame this page, so there is no other parent to hear this.
    parent.postMessage(message, "*");
  }

  /** @type {Animation | undefined} */
  let quietMark;

  /** @type {(block: Element | undefined, look?: Look) => void} */
  function mark(block, look) {
    /** @param {string} colour */
    const lit = (colour) => ({ backgroundColor: colour, boxShadow: `0 0 0 4px ${colour}` });
    quietMark?.cancel();
    if (look === "quiet") quietMark = block?.animate([lit("#f0b95a26")], { fill: "forwards" });
    if (look === "flash")
      block?.animate(
        [0, 0.35].map((offset) => ({ ...lit("#f0b95a44"), offset })),
        1800,
      );
  }

  /** @param {MouseEvent} event */
  function nearestTo({ clientX: x, clientY: y }) {
    /** @param {Element} block */
    function distance(block) {
      const { left, top, right, bottom } = block.getBoundingClientRect();
      return Math.hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom));
    }
    return blocks()
      .filter((block) => block.getClientRects().length)
      .sort((a, b) => distance(a) - distance(b))
      .at(0);
  }

  addEventListener("message", (/** @type {MessageEvent<ScrollRequest>} */ { source, data }) => {
    if (source !== parent) return;
    if (data.top !== undefined) scrollTo({ top: data.top, behavior: "instant" });
    const block = blocks().findLast((block) => block.dataset.source === data.reveals);
    if (block && data.scrolls) {
      const { top, bottom } = block.getBoundingClientRect();
      if (top < 0 || Math.min(bottom, top + 100) > innerHeight)
        block.scrollIntoView({ block: "center", behavior: "instant" });
    }
    mark(block, data.look);
    report("moved");
  });
  addEventListener("click", (event) => {
    const { target } = event;
    // Another language is another publication, which the preview must turn to, and may yet have to make.
    const language = target instanceof Element && target.closest(".languages a");
    if (language instanceof HTMLAnchorElement) {
      event.preventDefault();
      report("leaves", undefined, language.pathname);
    }
    if (!(target instanceof Element) || target.closest("a, button, input, select, textarea, label, summary"))
      return;
    /** @type {HTMLElement | undefined} */
    const block = target.closest("[data-source]") ?? (target.closest("main") ? nearestTo(event) : undefined);
    if (!block) return;
    mark(block, "flash");
    report("picked", block);
  });
  addEventListener("scroll", () => report("moved"), { passive: true });
  // The fonts decide how long the page is.
  addEventListener("load", () => document.fonts.ready.then(() => report("loaded")));
})();

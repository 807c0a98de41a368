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
  ) {
    const path = decodeURIComponent(location.pathname.slice(1)).replace(/\/$/, "/index.html");
    /** @type {BridgeReport} */
    const message = { says, path, top: scrollY, source: block?.dataset.source };
    // The server lets only the preview frame this page, so there is no other parent to hear this.
    parent.postMessage(message, "*");
  }

  /** @param {Element} block */
  function flash(block) {
    const lit = { backgroundColor: "#f0b95a44", boxShadow: "0 0 0 4px #f0b95a44", offset: 0 };
    block.animate([lit, { ...lit, offset: 0.35 }], 1800);
  }

  addEventListener("message", (/** @type {MessageEvent<ScrollRequest>} */ { source, data }) => {
    if (source !== parent) return;
    scrollTo({ top: data.top, behavior: "instant" });
    const block = blocks().findLast((block) => block.dataset.source === data.reveals);
    if (block) {
      const { top, bottom } = block.getBoundingClientRect();
      if (top < 0 || Math.min(bottom, top + 100) > innerHeight)
        block.scrollIntoView({ block: "center", behavior: "instant" });
      flash(block);
    }
    report("moved");
  });
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    /** @type {HTMLElement | null} */
    const block = target.closest("[data-source]");
    if (block && !target.closest("a, button, input, select, textarea, label, summary")) {
      flash(block);
      report("picked", block);
    }
  });
  addEventListener("scroll", () => report("moved"), { passive: true });
  // The fonts decide how long the page is.
  addEventListener("load", () => document.fonts.ready.then(() => report("loaded")));
})();

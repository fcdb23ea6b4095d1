/**
 * @file Lands on the heading that the address names. It shows nothing.
 * Streamlit scrolls there as soon as the heading exists, and the plots above it then push it away.
 */

const READER_TAKES_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];
/** The address's fragment is followed once for each load, not on each return to the page. */
let released = false;
for (const type of READER_TAKES_OVER) {
  const release = () => {
    released = true;
  };
  addEventListener(type, release, { capture: true, passive: true, once: true });
}

export default class Anchor {
  /**
   * @param {HTMLElement} root
   * @param {unknown} _mailbox
   * @param {AbortSignal} signal
   */
  constructor(root, _mailbox, signal) {
    const watcher = new ResizeObserver(() => {
      if (released) watcher.disconnect();
      else document.getElementById(location.hash.slice(1))?.scrollIntoView();
    });
    const page = root.closest("[data-testid=stMainBlockContainer]");
    if (page && location.hash) watcher.observe(page);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  update() {}
}

/**
 * @file Lands on the heading that the address names. It shows nothing.
 * Streamlit scrolls there as soon as the heading exists, and the plots above it then push it away.
 */

import { listen } from "../../figures/dom.js";
import { View } from "../../views/view.js";

const READER_TAKES_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];
/** The address's fragment is followed once for each load, not on each return to the page. */
let released = false;
const release = () => {
  released = true;
};
listen(window, READER_TAKES_OVER, release, { capture: true, passive: true, once: true });

export default class Anchor extends View {
  /** @param {ViewArguments} given */
  constructor(...given) {
    super(...given);
    const watcher = new ResizeObserver(() => {
      if (released) watcher.disconnect();
      else document.getElementById(location.hash.slice(1))?.scrollIntoView();
    });
    const page = this.root.closest("[data-testid=stMainBlockContainer]");
    if (page && location.hash) watcher.observe(page);
    this.signal.addEventListener("abort", () => watcher.disconnect());
  }
}

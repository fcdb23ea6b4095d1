/**
 * @file Lands on the heading that the address names, once for each load.
 * Streamlit scrolls there as soon as the heading exists, and the plots above it then push it away.
 */

import { listen } from "../../figures/dom.js";

const READER_TAKES_OVER = ["wheel", "touchstart", "pointerdown", "keydown"];
const watcher = new ResizeObserver(() =>
  document.getElementById(location.hash.slice(1))?.scrollIntoView(),
);
const page = document.querySelector("[data-testid=stMainBlockContainer]");
if (page && location.hash) watcher.observe(page);
listen(window, READER_TAKES_OVER, () => watcher.disconnect(), { capture: true, passive: true });

/** @file Starts Python as soon as the first plot no longer needs the line. It runs before the rest. */

import { embedded, pageAddress, root, settings } from "./page.js";
import { Python } from "./python.js";

export const python = new Python({
  runtime: root + settings.runtime,
  assets: root + settings.assets,
  bytes: settings.bytes,
});

if (!embedded && settings.pages[pageAddress()].kind !== "article") {
  new PerformanceObserver((loaded, observer) => {
    if (!loaded.getEntriesByName(`${root}${settings.assets}/plotly.js`).length) return;
    observer.disconnect();
    python.start();
  }).observe({ type: "resource", buffered: true });
}

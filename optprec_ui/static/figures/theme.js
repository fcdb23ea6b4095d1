/** @file Finds out whether the page around a view is light or dark. */

import { setTheme } from "./dom.js";

/**
 * For a host that changes its theme without a word. The colour of the text gives it away.
 * @param {HTMLElement} root It has the class op-root, whose style announces a change of colour.
 * @param {() => void} onChange
 * @returns {() => void} Looks again.
 */
export function followTextColour(root, onChange) {
  /** @type {boolean | undefined} */
  let wasDark;
  const look = () => {
    const [red, green, blue] = (getComputedStyle(root).color.match(/[\d.]+/g) ?? []).map(Number);
    const dark = red + green + blue > 384;
    if (!root.isConnected || dark === wasDark) return;
    setTheme(dark);
    wasDark = dark;
    queueMicrotask(onChange);
  };
  root.addEventListener("transitionend", ({ target }) => target === root && look());
  look();
  return look;
}

/**
 * For a page of our own.
 * @param {() => void} onChange
 */
export function followSystem(onChange) {
  const darkness = matchMedia("(prefers-color-scheme: dark)");
  setTheme(darkness.matches);
  darkness.addEventListener("change", () => {
    setTheme(darkness.matches);
    onChange();
  });
}

/** @file Keys that work anywhere on the page, unless the control in focus has a use for them. */

import { listen } from "./dom.js";

/** Where each arrow key leads, to the right and up. @type {Record<string, Pair>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** These keep every key. */
const TYPED_IN =
  "input:not([type=checkbox], [type=radio], [type=range]), textarea, canvas, [aria-modal=true], " +
  "dialog, [data-testid=stDialog]";
/** These keep the arrows, if the user came to them by keyboard. */
const STEERED =
  "input[type=range]:not(.op-stage-slider), [role=slider], [role=radio], [role=tab], " +
  "input[type=radio], [role=listbox], .op-map-sheet";
const PRESSED = "button, [role=button], summary, a, select, input[type=checkbox]";

/** Whether the focus is where a pointer put it. Who has clicked a setting is done with it. */
let byPointer = false;
const noteFocus = (/** @type {KeyboardEvent} */ { type, key }) => {
  byPointer = type === "pointerdown" || (byPointer && key !== "Tab");
};
listen(window, ["pointerdown", "keydown"], noteFocus, { capture: true });

/** @type {Node} */
let scope = document;

/** @param {HTMLElement} root Keys pressed elsewhere are to be left alone, as in a notebook. */
export function confineShortcuts(root) {
  scope = root;
}

/**
 * @param {(event: KeyboardEvent) => (() => void) | undefined} actionFor
 * @param {AbortSignal} signal
 */
export function onShortcut(actionFor, signal) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    // `event.target` would stop at the edge of a shadow DOM, in which some notebooks put a widget.
    const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
    if (!scope.contains(target)) return;
    const plain = !event.ctrlKey && !event.metaKey;
    const own = event.key === " " ? PRESSED : STEERED;
    const inPlot = (ARROWS[event.key] || event.key === " ") && target.matches(".op-graph");
    if (target.closest(TYPED_IN) || (plain && !byPointer && (inPlot || target.closest(own))))
      return;
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };
  document.addEventListener("keydown", listener, { signal, capture: true });
}

/** @file Words that float beside something, and the help that is given in them. */

import { element, listen } from "./dom.js";

const HOVER_MILLISECONDS = 350;
const HOLD_MILLISECONDS = 500;
const EDGE = 8;

/** @typedef {{left: number, top: number, bottom: number}} Place In the window's pixels. */

export class Tip {
  /**
   * @param {HTMLElement} root
   * @param {string} role
   */
  constructor(root, role) {
    this.node = element("div", { class: "op-tip", role, hidden: "" });
    root.append(this.node);
  }

  /**
   * @param {Content[]} content
   * @param {Place} place
   * @param {boolean} [above] Whether to prefer the room above it.
   */
  show(content, { left, top, bottom }, above = false) {
    const { node } = this;
    node.replaceChildren(...content);
    node.hidden = false;
    // Within a notebook's panel, "fixed" does not count from the window's corner.
    node.style.left = node.style.top = "0";
    const origin = node.getBoundingClientRect();
    const { width, height } = origin;
    const up = above ? top - height > 8 * EDGE : bottom + height + 2 * EDGE > innerHeight;
    const x = Math.max(Math.min(left, innerWidth - width - EDGE), EDGE);
    node.style.left = `${x - origin.left}px`;
    node.style.top = `${(up ? top - height - 6 : bottom + 6) - origin.top}px`;
  }

  hide() {
    this.node.hidden = true;
  }
}

/**
 * Explain whatever has a `data-help` attribute: on hover, on focus by keyboard, and by touch. A
 * finger taps a word, and holds a control, since a tap would work that.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function offerHelp(root, signal) {
  const tip = new Tip(root, "tooltip");
  let [timer, held] = [0, false];
  const hide = () => {
    clearTimeout(timer);
    tip.hide();
  };
  /**
   * @param {Event} event
   * @param {number} delay
   */
  const show = ({ target, type }, delay) => {
    hide();
    const subject = /** @type {Element} */ (target).closest("[data-help]");
    const help = subject?.getAttribute("data-help");
    if (!subject || !help) return;
    timer = setTimeout(() => {
      held = type === "pointerdown";
      if (subject.isConnected) tip.show([help], subject.getBoundingClientRect());
    }, delay);
  };
  const isControl = (/** @type {Event} */ { target }) =>
    /** @type {Element} */ (target).closest("button, input, select");
  const byFinger = (/** @type {PointerEvent} */ event) => event.pointerType === "touch";

  // Not `pointerover`, which also comes when the page changes under a pointer that has just clicked.
  /** @type {Element | null} */
  let hovered = null;
  root.addEventListener("pointermove", (event) => {
    const subject = /** @type {Element} */ (event.target).closest("[data-help]");
    if (!byFinger(event) && subject !== hovered) show(event, HOVER_MILLISECONDS);
    hovered = subject;
  });
  root.addEventListener("pointerleave", (event) => {
    hovered = null;
    if (!byFinger(event)) hide();
  });
  root.addEventListener("focusin", (event) => {
    const byKeyboard = /** @type {Element} */ (event.target).matches(":focus-visible");
    if (byKeyboard) show(event, HOVER_MILLISECONDS);
  });
  root.addEventListener("focusout", () => held || hide());
  root.addEventListener("pointerdown", (event) => {
    if (byFinger(event) && isControl(event)) show(event, HOLD_MILLISECONDS);
  });
  root.addEventListener("pointerup", (event) => {
    if (!byFinger(event) || held) return;
    if (isControl(event)) hide();
    else show(event, 0);
  });
  // A control that was held for its help is not to be worked, nor to open the browser's menu.
  /** @param {Event} event */
  const swallow = (event) => {
    if (!held) return;
    event.preventDefault();
    event.stopPropagation();
  };
  listen(root, ["click", "contextmenu"], swallow, { capture: true });
  const forget = () => {
    held = false;
    hide();
  };
  listen(window, ["pointerdown", "pointercancel", "keydown", "scroll"], forget, {
    capture: true,
    signal,
  });
}

/** @file A button, and the panel that it opens. The panel takes the focus, and gives it back. */

import { button, div, element, group, listen } from "../../figures/dom.js";

const EDGE = 8;

/** The contents of a `dl`. @param {Content[][]} entries */
export const definitions = (entries) =>
  entries.flatMap(([name, meaning]) => [element("dt", {}, name), element("dd", {}, meaning)]);

export class Menu {
  onOpen = () => {};
  /** What the panel is not to cover, where that stands beside the scatter. @type {Element | null} */
  below = null;

  /**
   * @param {string} name
   * @param {string} help
   * @param {AbortSignal} signal
   * @param {...Content} face
   */
  constructor(name, help, signal, ...face) {
    this.button = button(name, help, () => (this.isOpen ? this.close() : this.open()), ...face);
    this.button.setAttribute("aria-expanded", "false");
    this.panel = Object.assign(group("op-panel", `${name} menu`), { tabIndex: -1, hidden: true });
    this.node = div("op-menu", this.button, this.panel);
    /** @param {Event} event */
    const leave = (event) =>
      this.isOpen && !event.composedPath().includes(this.node) && this.close();
    listen(window, ["pointerdown", "focusin"], leave, { capture: true, signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.isOpen && this.close(), {
      signal,
    });
  }

  get isOpen() {
    return !this.panel.hidden;
  }

  open() {
    const { panel } = this;
    this.onOpen();
    panel.hidden = false;
    this.button.setAttribute("aria-expanded", "true");
    this.place();
    panel.focus();
  }

  /** It hangs from the button's right end, as far as the window allows. */
  place() {
    const { panel } = this;
    if (!this.isOpen) return;
    Object.assign(panel.style, { right: "0", marginTop: "0" });
    const { left, top } = panel.getBoundingClientRect();
    const clear = this.below?.getBoundingClientRect();
    const drop = clear && clear.left > innerWidth / 3 ? Math.max(clear.bottom + 4 - top, 0) : 0;
    panel.style.right = `${Math.min(left - EDGE, 0)}px`;
    panel.style.marginTop = `${drop}px`;
    panel.style.maxHeight = `${Math.max(innerHeight - top - drop - EDGE, 260)}px`;
  }

  close() {
    if (this.panel.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    this.panel.hidden = true;
    this.button.setAttribute("aria-expanded", "false");
  }
}

/** @file A dialog with a title, which its cross, Escape and a press beside it close. */

import { button, element, setText } from "./dom.js";

export class Modal {
  /** @param {HTMLElement} content */
  constructor(content) {
    this.title = element("h2");
    const close = button("Close", "", () => this.close(), "✕");
    this.body = element("div", {}, element("header", {}, this.title, close), content);
    this.node = element("dialog", { class: "op-dialog" }, this.body);
    this.node.addEventListener("pointerdown", ({ target }) => target === this.node && this.close());
  }

  /** Open it, or give the open one another title. @type {(name: string, title: string) => void} */
  show(name, title) {
    setText(this.title, title);
    Object.assign(this.node, { ariaLabel: title }).dataset.name = name;
    if (!this.node.open) this.node.showModal();
  }

  close() {
    this.node.close();
  }
}

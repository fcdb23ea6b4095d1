/** @file A message that floats over the page, with perhaps a progress bar and a button. */

import { element, setShown, setText } from "../figures/dom.js";

/** @typedef {{text: string, share?: number, action?: [string, () => void]}} Message */

export class Banner {
  /** @type {Message | null} */
  message = null;

  /** @param {string} role */
  constructor(role) {
    this.text = element("span", { role });
    this.bar = element("progress", { "aria-label": "Progress" });
    this.button = element("button", { type: "button" });
    this.button.addEventListener("click", () => this.message?.action?.[1]());
    const attributes = { class: "op-banner", hidden: "" };
    this.node = element("div", attributes, this.text, this.bar, this.button);
  }

  /** @param {Message | null} message */
  show(message) {
    this.message = message;
    setShown(this.node, Boolean(message));
    setText(this.text, message?.text ?? "");
    setShown(this.bar, message?.share !== undefined);
    // At its start, nothing is known of how long the work takes.
    if (message?.share) this.bar.value = message.share;
    else this.bar.removeAttribute("value");
    setShown(this.button, Boolean(message?.action));
    setText(this.button, message?.action?.[0] ?? "");
  }
}

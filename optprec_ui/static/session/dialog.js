/** @file The dialog in which a panel is shown. It opens at once, and is filled when Python answers. */

import { button, element, setText } from "../figures/dom.js";
import { offerHelp } from "../figures/help.js";
import { Blocks } from "./blocks.js";

export class Dialog {
  /**
   * @param {import("./line.js").Line} line
   * @param {AbortSignal} signal
   */
  constructor(line, signal) {
    this.line = line;
    this.blocks = new Blocks((key, ...values) => line.post({ type: "act", key, values }));
    this.title = element("h2");
    const close = button("Close", "", () => this.close(), "✕");
    const header = element("header", {}, this.title, close);
    this.body = element("div", {}, header, this.blocks.node);
    this.node = element("dialog", { class: "op-dialog" }, this.body);
    // A tip from outside would lie under the dialog.
    offerHelp(this.node, signal);
    this.node.addEventListener("close", () => this.node.open || this.close());
    this.node.addEventListener("pointerdown", ({ target }) => target === this.node && this.close());
    signal.addEventListener("abort", () => this.node.close());
  }

  /** Told when it opens or closes. */
  onToggle = () => {};

  /** @param {string} name */
  open(name) {
    this.line.dialog = this.node.dataset.name = name;
    this.blocks.clear();
    this.#name("One moment");
    this.node.showModal();
    this.onToggle();
    this.line.post({ type: "look" });
  }

  close() {
    this.line.dialog = null;
    this.node.close();
    this.onToggle();
  }

  /** @param {import("./contract").PanelContent | null} panel */
  show(panel) {
    // While anything is on its way, this may be another dialog's, or older than the user's hand.
    if (!panel || !this.node.open || !this.line.settled) return;
    this.#name(panel.title);
    this.blocks.show(panel.blocks);
  }

  /** @param {string} title */
  #name(title) {
    setText(this.title, title);
    this.node.setAttribute("aria-label", title);
  }
}

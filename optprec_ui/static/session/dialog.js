/** @file The dialog in which a panel is shown. It opens at once, and is filled when Python answers. */

import { offerHelp } from "../figures/help.js";
import { Modal } from "../figures/modal.js";
import { Blocks } from "./blocks.js";

export class Dialog extends Modal {
  /** Told when it opens or closes. */
  onToggle = () => {};

  /**
   * @param {import("./line.js").Line} line
   * @param {AbortSignal} signal
   */
  constructor(line, signal) {
    const blocks = new Blocks((key, ...values) => line.post({ type: "act", key, values }));
    super(blocks.node);
    this.line = line;
    this.blocks = blocks;
    // A tip from outside would lie under the dialog.
    offerHelp(this.node, signal);
    this.node.addEventListener("close", () => this.node.open || this.close());
    signal.addEventListener("abort", () => this.node.close());
  }

  /** @param {string} name */
  open(name) {
    this.line.dialog = name;
    this.blocks.clear();
    this.show(name, "One moment");
    this.onToggle();
    this.line.post({ type: "look" });
  }

  close() {
    this.line.dialog = null;
    super.close();
    this.onToggle();
  }

  /** @param {import("./contract").PanelContent | null} panel */
  fill(panel) {
    // While anything is on its way, this may be another dialog's, or older than the user's hand.
    if (!panel || !this.node.open || !this.line.settled) return;
    this.show(this.line.dialog ?? "", panel.title);
    this.blocks.show(panel.blocks);
  }
}

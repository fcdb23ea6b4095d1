/** @file The folds and the precision-recall curves, side by side. */

import { element } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";

export default class Plots {
  /**
   * @param {HTMLElement} root
   * @param {unknown} _mailbox
   * @param {AbortSignal} signal
   */
  constructor(root, _mailbox, signal) {
    this.plots = [new Plot("folds"), new Plot("curves")];
    root.append(element("div", { class: "op-comparison" }, ...this.plots.map(({ node }) => node)));
    signal.addEventListener("abort", () => {
      for (const plot of this.plots) plot.destroy();
    });
  }

  /**
   * @param {Record<string, import("../../figures/plot.js").PlotContent>} payload
   * @param {unknown} _live
   * @param {boolean} fresh
   */
  update(payload, _live, fresh) {
    if (!fresh) return;
    for (const plot of this.plots) plot.load(payload[plot.name]);
    this.draw();
  }

  draw() {
    for (const plot of this.plots) plot.draw();
  }
}

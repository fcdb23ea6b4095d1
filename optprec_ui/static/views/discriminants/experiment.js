/** @file The experiment's result. See optprec_ui/views/discriminants/hypothesis.py. */

import { element } from "../../figures/dom.js";
import { BoardPlot } from "./board.js";

export default class ExperimentView {
  /**
   * @param {HTMLElement} root
   * @param {import("../../session/mailbox.js").Mailbox} _mailbox
   * @param {AbortSignal} signal
   */
  constructor(root, _mailbox, signal) {
    this.halves = ["l2", "l1"].map((penalty) => ({
      plot: new BoardPlot(`folds-${penalty}`, signal),
      finding: element("p", { class: "op-finding" }),
    }));
    const nodes = this.halves.map(({ plot, finding }) => element("div", {}, plot.node, finding));
    root.append(
      element("div", { class: "op-board" }, element("div", { class: "op-folds" }, ...nodes)),
    );
  }

  /**
   * @param {{plot: import("../../figures/plot.js").PlotContent, finding: string}[]} payload
   * @param {unknown} _live
   * @param {boolean} fresh
   */
  update(payload, _live, fresh) {
    if (!fresh) return;
    this.halves.forEach(({ plot, finding }, i) => {
      plot.load(payload[i].plot);
      finding.textContent = payload[i].finding;
    });
    this.draw();
  }

  draw() {
    for (const { plot } of this.halves) plot.draw();
  }
}

/** @file The experiment's result. See optprec_ui/views/discriminants/hypothesis.py. */

import { div, element } from "../../figures/dom.js";
import { View } from "../view.js";
import { BoardPlot } from "./board.js";

export default class ExperimentView extends View {
  plots = ["l2", "l1"].map((penalty) => new BoardPlot(`folds-${penalty}`, this.signal));
  findings = this.plots.map(() => element("p", { class: "op-finding" }));
  halves = this.plots.map(({ node }, i) => element("div", {}, node, this.findings[i]));
  node = this.root.appendChild(div("op-board", div("op-folds", ...this.halves)));

  /** @param {{plot: PlotContent, finding: string}[]} payload */
  load(payload) {
    payload.forEach(({ plot, finding }, i) => {
      this.plots[i].load(plot);
      this.findings[i].textContent = finding;
    });
  }
}

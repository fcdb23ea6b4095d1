/** @file The folds and the precision-recall curves, side by side. */

import { div } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";
import { View } from "../view.js";

export default class Plots extends View {
  plots = ["folds", "curves"].map((name) => new Plot(name, this.signal));
  node = this.root.appendChild(div("op-comparison", ...this.plots.map(({ node }) => node)));

  /** @param {Record<string, PlotContent>} payload */
  load(payload) {
    for (const plot of this.plots) plot.load(payload[plot.name]);
  }
}

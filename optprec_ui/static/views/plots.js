/** @file Plots side by side, each perhaps with its finding beneath it. */

import { div, element } from "../figures/dom.js";
import { Plot } from "../figures/plot.js";
import { View } from "./view.js";

export default class Plots extends View {
  node = this.root.appendChild(div("op-plots"));

  /** @param {Record<string, PlotContent & {finding?: string}>} payload Always the same names. */
  load(payload) {
    if (!this.plots.length) this.plots = Object.keys(payload).map((n) => new Plot(n, this.signal));
    const parts = this.plots.map((plot) => {
      const { finding } = payload[plot.name];
      plot.load(payload[plot.name]);
      return element("div", {}, plot.node, finding ? div("op-finding", finding) : "");
    });
    this.node.replaceChildren(...parts);
  }
}

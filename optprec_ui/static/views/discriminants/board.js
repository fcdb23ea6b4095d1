/** @file What the page's views share: plots in which one contender can be singled out. */

import { div, element, listen, whenInView } from "../../figures/dom.js";
import { Tip } from "../../figures/help.js";
import { hoverText, richText } from "../../figures/markup.js";
import { PaintedPlot } from "../../figures/painted.js";
import { Plot } from "../../figures/plot.js";
import { View } from "../view.js";
import { Table } from "./table.js";

/** @typedef {{title: string, text: string, plots: PlotContent[]}} ScorePlots */

const FADED = 0.15;

/** Drawn only while it can be seen. Below the fold it would only slow a drag down. */
export class LazyPlot extends Plot {
  #stale = false;
  #inView = whenInView(this.surface, () => this.#stale && this.draw());

  draw() {
    this.#stale = !this.#inView();
    if (!this.#stale) super.draw();
  }
}

export class Board extends View {
  /** The contender that is singled out. @type {string | null} */
  #chosen = null;
  main = new PaintedPlot("scatter", this.signal);
  /** The plots that hold every contender. @type {Plot[]} */
  #shared = [];
  table = new Table((name) => {
    if (name === this.#chosen) return;
    this.#chosen = name;
    for (const plot of this.#shared) plot.draw();
  });
  rows = ["scores", "pulls"].map((name) => {
    const plots = [0, 1, 2, 3].map((i) => new LazyPlot(`${name}-${i}`, this.signal));
    const [title, text] = [element("h2"), element("p")];
    const four = div("op-four", ...plots.map(({ node }) => node));
    const node = element("section", { class: "op-score-plots", hidden: "" }, title, text, four);
    this.plots.push(...plots);
    return { plots, title, text, node };
  });

  /** @param {ViewArguments} given */
  constructor(...given) {
    super(...given);
    const [main, tip] = [this.share(this.main), new Tip(this.root, "status")];
    listen(main.graph, ["pointermove", "pointerup"], (event) => {
      const part = main.graph.layout && main.partAt(main.pixelOf(event), (t) => t.hovertemplate);
      if (!part || event.buttons) return tip.hide();
      const place = { left: event.clientX + 14, top: event.clientY - 14, bottom: event.clientY };
      tip.show(richText(hoverText(part.trace, part.index)), place, true);
    });
    const options = { capture: true, signal: this.signal };
    listen(window, ["pointerover", "pointerdown", "scroll"], () => tip.hide(), options);
  }

  /**
   * Take in a plot whose traces may belong to a contender (`$whose`), or show only for one (`$only`).
   * @type {<T extends Plot>(plot: T) => T}
   */
  share(plot) {
    plot.adjust = ({ data, layout }) => {
      for (const part of [...data, ...(layout.annotations ?? [])]) {
        if (this.#chosen && part.$whose && part.$whose !== this.#chosen) part.opacity = FADED;
        if (part.$only && part.$only !== this.#chosen) part.visible = false;
      }
    };
    this.plots.push(plot);
    this.#shared.push(plot);
    return plot;
  }

  /** @param {{main: PlotContent | undefined, score_plots: ScorePlots[]}} payload */
  load({ main, score_plots }) {
    this.main.load(main);
    this.rows.forEach(({ plots, title, text, node }, row) => {
      const content = score_plots[row];
      node.hidden = !content;
      title.textContent = content?.title;
      text.textContent = content?.text;
      for (const [i, plot] of plots.entries()) plot.load(content?.plots[i]);
    });
  }
}

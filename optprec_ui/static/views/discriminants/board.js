/** @file What the page's views share: plots in which one contender can be singled out. */

import { div, element } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";
import { View } from "../view.js";
import { Table } from "./table.js";

/** @typedef {{title: string, text: string, plots: PlotContent[]}} ScorePlots */

const FADED = 0.15;

/** A plot whose traces may belong to a contender (`$whose`), or show only for one (`$only`). */
export class BoardPlot extends Plot {
  /** @type {string | null} */
  chosen = null;
  /** Whether it has changed since it was last drawn. */
  #stale = false;
  #inView = false;
  onDrawn = () => {};

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   */
  constructor(name, signal) {
    super(name, signal);
    // Most plots lie below the fold, where drawing them would only slow a drag down.
    const watcher = new IntersectionObserver(
      (entries) => {
        this.#inView = entries.at(-1)?.isIntersecting ?? false;
        if (this.#stale) this.draw();
      },
      { rootMargin: "-24px 0px" },
    );
    watcher.observe(this.surface);
    signal.addEventListener("abort", () => watcher.disconnect());
  }

  draw() {
    this.#stale = !this.#inView;
    if (this.#stale) return;
    super.draw();
    if (this.graph.layout) this.onDrawn();
  }

  /** @param {boolean} dark */
  figure(dark) {
    const { data, layout } = super.figure(dark);
    for (const part of [...data, ...(layout.annotations ?? [])]) {
      if (this.chosen && part.$whose && part.$whose !== this.chosen) part.opacity = FADED;
    }
    const shown = (/** @type {any} */ trace) => !trace.$only || trace.$only === this.chosen;
    return { data: data.filter(shown), layout };
  }
}

export class Board extends View {
  /** The plots that hold every contender. @type {BoardPlot[]} */
  #shared = [];
  main = this.plot("scatter");
  table = new Table((name) => {
    for (const plot of this.#shared.filter(({ chosen }) => chosen !== name)) {
      plot.chosen = name;
      plot.draw();
    }
  });
  rows = ["scores", "pulls"].map((name) => {
    const plots = [0, 1, 2, 3].map((i) => this.plot(`${name}-${i}`, false));
    const [title, text] = [element("h2"), element("p")];
    const four = div("op-four", ...plots.map(({ node }) => node));
    const node = element("section", { class: "op-score-plots", hidden: "" }, title, text, four);
    return { plots, title, text, node };
  });

  /** @param {string} name */
  plot(name, shared = true) {
    const plot = new BoardPlot(name, this.signal);
    this.plots.push(plot);
    if (shared) this.#shared.push(plot);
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

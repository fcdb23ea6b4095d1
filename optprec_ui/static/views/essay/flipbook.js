/** @file Plots that hold a frame for each stop of one slider. See optprec_ui/views/essay/parts.py. */

import { div, element } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";
import { BEATS } from "../../figures/timeline.js";
import { View } from "../view.js";
import { Slider } from "./slider.js";

/** Where each slider was left. A module outlives a change of page. @type {Map<string, number>} */
const positions = new Map();

export default class Flipbook extends View {
  /** @type {Slider | undefined} */
  #slider;
  /** @type {any} */
  #book;
  #name = "";
  #frame = 0;

  row = div("op-essay-row");
  sentence = element("p", { class: "op-essay-says", role: "status" });
  node = this.root.appendChild(div("op-essay op-essay-flipbook", this.row, this.sentence));

  /**
   * @param {any} book
   * @param {{name: string}} live
   */
  load(book, { name }) {
    [this.#book, this.#name] = [book, name];
    if (!this.#slider) {
      this.#slider = new Slider(book.control[0], book.control[1], (position) => {
        positions.set(name, position);
        cancelAnimationFrame(this.#frame);
        this.#frame = requestAnimationFrame(() => this.draw());
      });
      this.#slider.input.max = String(book.stops.length - 1);
      this.plots = Object.keys(book.plots).map((key) => new Plot(key, this.signal));
      this.row.append(...this.plots.map((plot) => plot.node));
      this.node.prepend(this.#slider.node);
      this.node.dataset.part = name;
    }
    for (const plot of this.plots) plot.load(book.plots[plot.name]);
  }

  draw() {
    if (!this.#slider) return;
    const position = positions.get(this.#name) ?? this.#book.start;
    this.#slider.show(position, this.#book.stops[position]);
    this.sentence.textContent = this.#book.sentences[position];
    for (const plot of this.plots) plot.draw({ time: position * BEATS });
  }
}

/** @file Plots that hold a frame for each stop of one slider. */

import { div, element } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";
import { BEATS } from "../../figures/timeline.js";
import { Slider } from "./slider.js";

/** Where each slider was left. A module outlives a change of page. @type {Map<string, number>} */
const positions = new Map();

/**
 * @param {string} name
 * @param {any[]} books One, or one for each pair of populations. Each has `plots`, the `control`'s
 *   name and help, the words for its `stops`, a sentence for each, and the stop to `start` at.
 * @param {AbortSignal} signal
 */
export function flipbook(name, books, signal) {
  let [book, frame] = [books[0], 0];
  const plots = Object.keys(book.plots).map((key) => new Plot(key, signal));
  const sentence = element("p", { class: "op-essay-says", role: "status" });
  const slider = new Slider(book.control[0], book.control[1], (position) => {
    positions.set(name, position);
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(turn);
  });
  slider.input.max = String(book.stops.length - 1);

  function turn() {
    const position = positions.get(name) ?? book.start;
    slider.show(position, book.stops[position]);
    sentence.textContent = book.sentences[position];
    for (const plot of plots) plot.draw({ time: position * BEATS });
  }
  /** @param {number} pair */
  function draw(pair) {
    book = books[pair] ?? books[0];
    for (const plot of plots) plot.load(book.plots[plot.name]);
    turn();
  }
  const row = div("op-essay-row", ...plots.map(({ node }) => node));
  return { node: div("op-essay op-essay-flipbook", slider.node, row, sentence), draw };
}

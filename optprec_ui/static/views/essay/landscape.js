/** @file Part 3: the reader's direction on the exact landscape, beside those that methods choose. */

import { button, div, element } from "../../figures/dom.js";
import { Dial } from "./dial.js";
import { choose, chosen, DEGREE, near, Steered } from "./steered.js";

const EQUAL = 1e-9;

export class Landscape extends Steered {
  /** @param {ConstructorParameters<typeof Steered>} given */
  constructor(...given) {
    super(...given);
    const [dial, whole, close] = this.plots;
    this.dial = new Dial(this, dial, false);
    for (const plot of [whole, close]) {
      plot.onDrag(() => (pixel) => choose({ angle: plot.toData(plot.clamp(pixel))[0] * DEGREE }));
    }
    /** @type {{name: string, angle: number, mean_precision: number}[]} */
    const jumps = this.payload.jumps;
    const buttons = jumps.map(({ name, angle, mean_precision }) => {
      const value = element("b", {}, mean_precision.toFixed(4));
      return button(name, "Turn w to this direction.", () => choose({ angle }), name, value);
    });
    this.controls.append(div("op-essay-jumps", ...buttons));
    this.sentence = this.node.appendChild(element("p", { class: "op-essay-says" }));
  }

  /** @param {import("./terms.js").Ranked} ranked */
  paint(ranked) {
    const [, whole, close] = this.plots;
    const { mistake, paper, positive, faint } = this.colours;
    const { greedy } = this.payload;
    this.dial.paint(ranked);
    for (const plot of [whole, close]) {
      const { left, top, height } = plot.begin();
      const [from, to] = plot.ranges()[0];
      const degrees = near(chosen.angle / DEGREE, (from + to) / 2);
      const [x, y] = plot.toPixel([degrees, ranked.meanPrecision]);
      if (plot === whole) {
        const [start, end] = close.ranges()[0].map((edge) => plot.toPixel([edge, 0])[0]);
        plot.pen.fillStyle = `${faint}28`;
        plot.pen.fillRect(start, top, end - start, height);
      } else if (greedy !== null) {
        const [, level] = plot.toPixel([0, greedy]);
        plot.rule({ y: level }, positive, 1, [5, 4]);
        const look = { align: /** @type {const} */ ("left"), face: "12px", halo: paper };
        plot.write("best greedy line", [left + 6, level + 10], positive, look);
      }
      plot.rule({ x }, mistake, 1.5);
      plot.circle([x, y], 6, paper, mistake);
      if (plot === close) close.listOnly([from <= degrees && degrees <= to]);
    }
    const value = element("b", {}, ranked.meanPrecision.toFixed(4));
    const verdict = this.#judge(ranked.meanPrecision);
    this.sentence.replaceChildren("Your direction earns ", value, `. ${verdict}`);
  }

  /** @param {number} value */
  #judge(value) {
    const { greedy, optimum } = this.payload;
    const gap = (/** @type {number} */ other) => Math.abs(value - other).toPrecision(2);
    if (value > optimum + EQUAL)
      return "That is above the summit, because it ties distinct points, and tied positives all take their group's last rank.";
    if (value > optimum - EQUAL) return "That is the summit: no untied direction does better.";
    if (greedy === null)
      return `Every greedy stage collapsed here, so aim for the summit, ${gap(optimum)} higher.`;
    if (value > greedy + EQUAL)
      return `You beat every greedy line! The summit is ${gap(optimum)} higher still.`;
    if (value > greedy - EQUAL) return "That equals the best greedy line. Can you do better?";
    const ahead = `The best greedy line is ${gap(greedy)} ahead of you.`;
    if (greedy > optimum + EQUAL) return `${ahead} It ties points, and so is above the summit.`;
    return greedy > optimum - EQUAL ? `${ahead} It is at the summit, so try to match it.` : ahead;
  }
}

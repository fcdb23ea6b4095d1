/** @file Part 3: the reader's direction on the exact landscape, beside those that methods choose. */

import { button, div, element } from "../../figures/dom.js";
import { area, circles, dashed, path, words } from "../../figures/traces.js";
import { Dial } from "./dial.js";
import { box, level, upright } from "./sketch.js";
import { choose, chosen, DEGREE, near, Steered } from "./steered.js";

const EQUAL = 1e-9;

export class Landscape extends Steered {
  /** @param {ConstructorParameters<typeof Steered>} given */
  constructor(...given) {
    super(...given);
    const [dial, whole, close] = this.plots;
    this.dial = new Dial(this, dial, false);
    for (const plot of [whole, close]) {
      plot.onDrag(
        () => (pixel) => choose({ angle: plot.toData(plot.clamp(pixel))[0] * DEGREE }),
        (right, up) => this.turnBy((right + up) * (plot === close ? 0.1 : 1)),
      );
    }
    /** @type {{name: string, angle: number, mean_precision: number}[]} */
    const jumps = this.payload.jumps;
    const buttons = jumps.map(({ name, angle, mean_precision }) => {
      const [value, help] = [mean_precision.toFixed(4), "Turn w to this direction."];
      const face = [`${name} `, element("b", {}, value)];
      return button(`${name} ${value}`, help, () => choose({ angle }), ...face);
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
    const [from, to] = close.ranges()[0];
    const yours = (/** @type {Pair[]} */ [[start, end], up]) => {
      const degrees = near(chosen.angle / DEGREE, (start + end) / 2);
      const line = path(upright(degrees, up), mistake, 1.5, { name: "w" });
      const dot = circles([[degrees, ranked.meanPrecision]], 12, paper, mistake);
      return start <= degrees && degrees <= end ? [line, { ...dot, name: "yours" }] : [];
    };
    const [, below] = close.toData([0, close.toPixel([0, greedy])[1] + 10]);
    const font = { align: "left", size: 12, halo: paper };
    const toBeat = [
      dashed(level([from, to], greedy), positive, 1),
      words("best greedy line", [from + 0.2, below], positive, font),
    ];
    whole.paint([area(box([from, to], whole.ranges()[1]), `${faint}28`), ...yours(whole.ranges())]);
    close.paint([...(greedy === null ? [] : toBeat), ...yours(close.ranges())]);
    const value = element("b", {}, ranked.meanPrecision.toFixed(4));
    const verdict = this.#judge(ranked.meanPrecision);
    this.sentence.replaceChildren("Your direction earns ", value, `. ${verdict}`);
  }

  /** @param {number} value */
  #judge(value) {
    const { greedy, optimum } = this.payload;
    const gap = (/** @type {number} */ other) => Math.abs(value - other).toPrecision(2);
    if (value > optimum + EQUAL)
      return "That is above the optimum, because it ties distinct points, and tied positives all take their group's last rank.";
    if (value > optimum - EQUAL) return "That is the optimum: no untied direction does better.";
    if (greedy === null)
      return `Every greedy stage collapsed here, so aim for the optimum, ${gap(optimum)} higher.`;
    if (value > greedy + EQUAL)
      return `You beat every greedy line! The optimum is ${gap(optimum)} higher still.`;
    if (value > greedy - EQUAL) return "That equals the best greedy line. Can you do better?";
    const ahead = `The best greedy line is ${gap(greedy)} ahead of you.`;
    if (greedy > optimum + EQUAL) return `${ahead} It ties points, and so is above the optimum.`;
    return greedy > optimum - EQUAL ? `${ahead} It is at the optimum, so try to match it.` : ahead;
  }
}

/** @file Part 1: a direction makes a ranking, and a threshold cuts it in two. */

import { button, element, mayMove, setPressed, written } from "../../figures/dom.js";
import { area, circles, dashed, path, words } from "../../figures/traces.js";
import { Dial } from "./dial.js";
import { box, level, upright } from "./sketch.js";
import { Slider } from "./slider.js";
import { choose, chosen, Steered } from "./steered.js";
import { atLeast } from "./terms.js";

const FALL_MILLISECONDS = 700;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export class Ranking extends Steered {
  #dropped = false;

  /** @param {ConstructorParameters<typeof Steered>} given */
  constructor(...given) {
    super(...given);
    const [plane, line] = this.plots;
    this.dial = new Dial(this, plane, true);
    line.onDrag(
      () => (pixel) => choose({ threshold: line.toData(line.clamp(pixel))[0] }),
      (right, up) => this.slide(right + up),
    );
    const help = "Whatever scores at least this much is accepted.";
    this.cut = new Slider("Threshold θ", help, (threshold) => choose({ threshold }));
    this.drop = button("Let them fall", "Drop every point onto w, or lift it back.", () =>
      this.#fall(),
    );
    setPressed(this.drop, false);
    this.controls.append(this.cut.node, this.drop);
    this.readout = element("p", { class: "op-essay-says op-essay-shares" });
    this.node.append(this.readout);
    const reach = Math.ceil(this.payload.reach * 50) / 50;
    Object.assign(this.cut.input, { min: -reach, max: reach, step: 0.02 });
    chosen.threshold = Math.min(Math.max(chosen.threshold, -reach), reach);
  }

  /** @param {import("./terms.js").Ranked} ranked */
  paint(ranked) {
    const { scores, positives, negatives } = ranked;
    const { text, paper, muted, faint, positive, mistake, accepted } = this.colours;
    const [, line] = this.plots;
    const { threshold } = chosen;
    const [hits, alarms] = [atLeast(positives, threshold), atLeast(negatives, threshold)];
    this.dial.paint(ranked);
    this.cut.show(threshold, threshold.toFixed(2));

    const [across, up] = line.ranges();
    /** @type {Pair[]} */
    const spots = Array.from(scores, (score, row) => [
      score,
      this.payload.positive[row] + 0.1 + 0.62 * ((row * GOLDEN_RATIO) % 1),
    ]);
    /** @type {(count: number, name: string, side: number, row: number, colour: string) => any} */
    const quarter = (count, name, side, row, colour) => {
      const font = { align: side ? "right" : "left", weight: 600, size: 16, halo: paper };
      const said = `${written(count)} ${name}${count === 1 ? "" : "s"}`;
      return words(said, [0.97 * across[side], row + 0.87], colour, font);
    };
    line.paint([
      area(box([threshold, across[1]], up), accepted),
      path(level(across, 1), faint, 1),
      ...this.points(spots, (row) => scores[row] >= threshold),
      dashed(upright(threshold, up), text, 2),
      circles([[threshold, 1]], 24, text, paper),
      words("θ", [threshold, 1], text, { weight: 600 }),
      quarter(positives.length - hits, "false negative", 0, 1, muted),
      quarter(hits, "true positive", 1, 1, positive),
      quarter(negatives.length - alarms, "true negative", 0, 0, muted),
      quarter(alarms, "false positive", 1, 0, mistake),
    ]);
    this.readout.replaceChildren(
      share("precision", hits, hits + alarms, "accepted"),
      share("recall", hits, positives.length, "positives"),
    );
  }

  #fall() {
    this.#dropped = !this.#dropped;
    setPressed(this.drop, this.#dropped);
    const [from, to, start] = [this.dial.fallen, Number(this.#dropped), performance.now()];
    const step = () => {
      if (to !== Number(this.#dropped)) return;
      const time = mayMove() ? Math.min((performance.now() - start) / FALL_MILLISECONDS, 1) : 1;
      this.dial.fallen = from + (to - from) * time ** 2;
      this.repaint();
      if (time < 1) requestAnimationFrame(step);
    };
    step();
  }
}

/**
 * @param {string} name
 * @param {number} part
 * @param {number} whole
 * @param {string} noun What the whole consists of.
 */
function share(name, part, whole, noun) {
  if (!whole) return element("span", {}, `${name} is undefined: nothing is accepted`);
  const value = element("b", {}, (part / whole).toFixed(2));
  return element("span", {}, `${name} = ${part} found ÷ ${whole} ${noun} = `, value);
}

/** @file Part 1: a direction makes a ranking, and a threshold cuts it in two. */

import { button, element, mayMove, setPressed, written } from "../../figures/dom.js";
import { Dial } from "./dial.js";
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
    line.onDrag(() => (pixel) => choose({ threshold: line.toData(line.clamp(pixel))[0] }));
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
    const { colours } = this;
    const [, line] = this.plots;
    const { threshold } = chosen;
    const [hits, alarms] = [atLeast(positives, threshold), atLeast(negatives, threshold)];
    this.dial.paint(ranked);
    line.listOnly([hits > 0, alarms > 0]);
    this.cut.show(threshold, threshold.toFixed(2));

    const { left, top, width, height } = line.begin();
    const [right, middle] = [left + width, top + height / 2];
    const [cut] = line.toPixel([threshold, 0]);
    line.pen.fillStyle = colours.accepted;
    line.pen.fillRect(cut, top, right - cut, height);
    line.rule({ y: middle }, colours.faint, 1);
    scores.forEach((score, row) => {
      const level = this.payload.positive[row] + 0.1 + 0.62 * ((row * GOLDEN_RATIO) % 1);
      this.dot(line, row, line.toPixel([score, level]), score >= threshold);
    });
    line.rule({ x: cut }, colours.text, 2, [6, 4]);
    line.circle([cut, middle], 12, colours.text, colours.paper);
    line.write("θ", [cut, middle], colours.text);

    /** @type {[number, string, "left" | "right", number, string][]} */
    const quarters = [
      [positives.length - hits, "false negative", "left", top, colours.muted],
      [hits, "true positive", "right", top, colours.positive],
      [negatives.length - alarms, "true negative", "left", middle, colours.muted],
      [alarms, "false positive", "right", middle, colours.mistake],
    ];
    for (const [count, name, align, y, colour] of quarters) {
      const text = `${written(count)} ${name}${count === 1 ? "" : "s"}`;
      const x = align === "left" ? left + 10 : right - 10;
      line.write(text, [x, y + 18], colour, { align, face: "600 16px", halo: colours.paper });
    }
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

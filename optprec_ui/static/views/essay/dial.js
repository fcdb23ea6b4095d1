/** @file The points in their plane, with the arrow w to turn and perhaps a threshold to slide. */

import { area, circles, dashed, path, words } from "../../figures/traces.js";
import { choose, chosen } from "./steered.js";

const RIM = 16;
const GRIP = 14;
const MAX_PLUMB_LINES = 500;

export class Dial {
  /** How far the points have fallen onto the arrow, from 0 to 1. */
  fallen = 0;

  /**
   * @param {import("./steered.js").Steered} view
   * @param {import("./sketch.js").Sketch} sketch
   * @param {boolean} cuts Whether to show the threshold.
   */
  constructor(view, sketch, cuts) {
    this.view = view;
    this.sketch = sketch;
    this.cuts = cuts;
    sketch.onDrag(
      (press) => {
        const { unit, radius } = this.#geometry();
        const [along, across] = this.#turned(press);
        const onArrow = Math.hypot(along * unit - radius, across * unit) < 1.5 * GRIP;
        if (cuts && !onArrow && Math.abs(along - chosen.threshold) * unit < GRIP) {
          const { reach } = view.payload;
          return (pixel) =>
            choose({ threshold: Math.min(Math.max(this.#turned(pixel)[0], -reach), reach) });
        }
        return (pixel) => {
          const [along, across] = this.#turned(pixel);
          choose({ angle: chosen.angle + Math.atan2(across, along) });
        };
      },
      (right, up) => (cuts && up ? view.slide(up) : view.turnBy(up - right)),
    );
    sketch.unitsOf = ([x, y]) => {
      const { centre, unit } = this.#geometry();
      return [(x - centre[0]) / unit, (centre[1] - y) / unit];
    };
  }

  /** @param {import("./terms.js").Ranked} ranked */
  paint({ cos, sin, scores }) {
    const { view, cuts } = this;
    const { x, y, reach, names } = view.payload;
    const { text, paper, faint, muted, mistake, accepted } = view.colours;
    const { threshold } = chosen;
    const { centre, radius, unit } = this.#geometry();
    /** @type {(along: number, across: number) => Pair} */
    const at = (along, across) => [
      centre[0] + unit * (along * cos - across * sin),
      centre[1] - unit * (along * sin + across * cos),
    ];
    const chord = Math.sqrt(Math.max(reach ** 2 - threshold ** 2, 0));
    const opening = Math.atan2(chord, threshold);
    const arc = Array.from({ length: 61 }, (_, step) => opening * (step / 30 - 1));
    const rim = arc.map((turn) => at(reach * Math.cos(turn), reach * Math.sin(turn)));
    const places = Array.from(scores, (score, row) =>
      at(score, (y[row] * cos - x[row] * sin) * (1 - this.fallen)),
    );
    const plumbed = places.length <= MAX_PLUMB_LINES ? places : [];
    const plumbs = plumbed.map((place, row) => path([place, at(scores[row], 0)], `${faint}48`, 1));
    const [tip, back, wing] = [reach - 12 / unit, reach - 27 / unit, 7 / unit];
    const [grip, small] = [at(threshold, -chord), { size: 12, align: "left" }];
    const cut = [
      dashed([grip, at(threshold, chord)], text, 2),
      circles([grip], 22, text, paper),
      words("θ", grip, text, { weight: 600 }),
    ];
    const traces = [
      circles([centre], 2 * radius, `${faint}80`),
      words(`→ ${names[0]}`, [2, centre[1] + radius + 8], muted, small),
      words(names[1] && `↑ ${names[1]}`, [2, centre[1] - radius - 6], muted, small),
      ...(cuts ? [area(rim, accepted), ...plumbs] : []),
      path([at(-reach, 0), at(reach, 0)], text, 1.6),
      ...view.points(places, (row) => cuts && scores[row] >= threshold),
      ...(cuts ? cut : []),
      area([at(tip, 0), at(back, wing), at(back, -wing)], text),
      { ...circles([at(reach, 0)], 26, paper, mistake), name: "tip of w" },
      words("w", at(reach, 0), paper, { weight: 700, size: 15 }),
    ];
    this.sketch.paint(traces, { toPixel: (pixel) => pixel });
  }

  #geometry() {
    const { left, top, width, height } = this.sketch.area();
    const radius = Math.max(Math.min(width, height) / 2 - RIM, 1);
    /** @type {Pair} */
    const centre = [left + width / 2, top + height / 2];
    return { centre, radius, unit: radius / this.view.payload.reach };
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair} How far it lies along w, and across it.
   */
  #turned(pixel) {
    const { centre, unit } = this.#geometry();
    const [x, y] = [(pixel[0] - centre[0]) / unit, (centre[1] - pixel[1]) / unit];
    const [cos, sin] = [Math.cos(chosen.angle), Math.sin(chosen.angle)];
    return [x * cos + y * sin, y * cos - x * sin];
  }
}

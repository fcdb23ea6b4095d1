/** @file The points in their plane, with the arrow w to turn and perhaps a threshold to slide. */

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
    sketch.onDrag((press) => {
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
    });
  }

  /** @param {import("./terms.js").Ranked} ranked */
  paint({ cos, sin, scores }) {
    const { sketch, view, cuts } = this;
    const { colours, payload } = view;
    const { x, y, reach, names } = payload;
    const { threshold } = chosen;
    sketch.begin();
    const { centre, radius, unit } = this.#geometry();
    /** @type {(along: number, across: number) => Pair} */
    const at = (along, across) => [
      centre[0] + unit * (along * cos - across * sin),
      centre[1] - unit * (along * sin + across * cos),
    ];

    sketch.circle(centre, radius, `${colours.faint}80`);
    const small = { face: "12px", align: /** @type {const} */ ("left") };
    const bottom = centre[1] + radius + 8;
    sketch.write(`→ ${names[0]}`, [2, bottom], colours.muted, small);
    if (names[1]) sketch.write(`↑ ${names[1]}`, [2, centre[1] - radius - 6], colours.muted, small);
    const chord = Math.sqrt(Math.max(reach ** 2 - threshold ** 2, 0));
    if (cuts) {
      const opening = Math.atan2(chord, threshold);
      const arc = Array.from({ length: 61 }, (_, step) => opening * (step / 30 - 1));
      const rim = arc.map((turn) => at(reach * Math.cos(turn), reach * Math.sin(turn)));
      sketch.fill(rim, colours.accepted);
    }

    const places = Array.from(scores, (score, row) =>
      at(score, (y[row] * cos - x[row] * sin) * (1 - this.fallen)),
    );
    if (cuts && places.length <= MAX_PLUMB_LINES) {
      const plumbs = places.map((place, row) => [place, at(scores[row], 0)]);
      sketch.stroke(plumbs, `${colours.faint}48`, 1);
    }
    sketch.stroke([[at(-reach, 0), at(reach, 0)]], colours.text, 1.6);
    for (const label of [0, 1]) {
      places.forEach((place, row) => {
        if (payload.positive[row] === label)
          view.dot(sketch, row, place, cuts && scores[row] >= threshold);
      });
    }

    if (cuts) {
      sketch.stroke([[at(threshold, -chord), at(threshold, chord)]], colours.text, 2, [6, 4]);
      sketch.circle(at(threshold, -chord), 11, colours.text, colours.paper);
      sketch.write("θ", at(threshold, -chord), colours.text);
    }
    const [tip, back, wing] = [reach - 12 / unit, reach - 27 / unit, 7 / unit];
    sketch.fill([at(tip, 0), at(back, wing), at(back, -wing)], colours.text);
    sketch.circle(at(reach, 0), 13, colours.paper, colours.mistake);
    sketch.write("w", at(reach, 0), colours.paper, { face: "700 15px" });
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

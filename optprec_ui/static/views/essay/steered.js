/** @file What the figures that follow the reader's direction w have in common. */

import { div, isDark, listen, whenInView } from "../../figures/dom.js";
import { resolve } from "../../figures/timeline.js";
import { circles, marks } from "../../figures/traces.js";
import { Sketch } from "./sketch.js";
import { Slider } from "./slider.js";
import { rank } from "./terms.js";

export const DEGREE = Math.PI / 180;

/** The reader's choices, shared by the figures. A module outlives a change of page. */
export const chosen = { angle: 35 * DEGREE, threshold: 0.8 };
const changes = new EventTarget();

/** @param {Partial<typeof chosen>} change */
export function choose(change) {
  Object.assign(chosen, change);
  changes.dispatchEvent(new Event("change"));
}

/**
 * @param {number} degrees
 * @param {number} centre
 * @returns {number} The same direction, within half a turn of the centre.
 */
export function near(degrees, centre) {
  return degrees - 360 * Math.round((degrees - centre) / 360);
}

export class Steered {
  /** The palette in the theme on show. @type {Record<string, any>} */
  colours = {};
  #frame = 0;

  /**
   * @param {any} payload See optprec_ui/views/essay/directions.py.
   * @param {AbortSignal} signal
   */
  constructor(payload, signal) {
    const repaint = () => this.repaint();
    this.payload = payload;
    this.signal = signal;
    this.plots = Object.keys(payload.plots).map((name) => new Sketch(name, signal, repaint));
    for (const plot of this.plots) plot.load(payload.plots[plot.name]);
    const help = "The angle of w, anticlockwise from the first feature's axis.";
    this.turn = new Slider("Direction w", help, (degrees) => choose({ angle: degrees * DEGREE }));
    Object.assign(this.turn.input, { min: -180, max: 180, step: 0.1 });
    this.controls = div("op-essay-controls", this.turn.node);
    const row = div("op-essay-row", ...this.plots.map(({ node }) => node));
    this.node = div("op-essay", this.controls, row);

    // All figures follow w, but only the one that is being worked speaks.
    listen(this.node, ["focusin", "focusout"], ({ type }) => {
      for (const says of this.node.querySelectorAll(".op-essay-says"))
        says.ariaLive = type === "focusin" ? "polite" : "off";
    });
    // Only what can be seen follows a drag; the rest catches up as it scrolls in.
    const inView = whenInView(this.node, repaint);
    changes.addEventListener("change", () => inView() && repaint(), { signal });
  }

  /** @param {number} degrees */
  turnBy(degrees) {
    choose({ angle: chosen.angle + degrees * DEGREE });
  }

  /** @param {number} steps Move the threshold. */
  slide(steps) {
    const { reach } = this.payload;
    choose({ threshold: Math.min(Math.max(chosen.threshold + 0.1 * steps, -reach), reach) });
  }

  draw() {
    this.colours = resolve(this.payload.palette, 0, isDark());
    for (const plot of this.plots) plot.draw();
  }

  /** Paint once before the next frame, however often this is called. */
  repaint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.signal.aborted || this.plots.some(({ graph }) => !graph.layout)) return;
      const degrees = chosen.angle / DEGREE;
      const turned = Math.abs(degrees) <= 180 ? degrees : near(degrees, 0);
      this.turn.show(turned, `${turned.toFixed(1)}°`);
      const ranked = rank(this.payload, chosen.angle);
      this.paint(ranked);
      Object.assign(this.node.dataset, chosen, { meanPrecision: ranked.meanPrecision });
    });
  }

  /** @param {import("./terms.js").Ranked} _ranked */
  paint(_ranked) {}

  /**
   * The points as traces: circles and crosses, which stand out where they are accepted.
   * @param {Pair[]} spots
   * @param {(row: number) => boolean} accepts
   */
  points(spots, accepts) {
    const { positive, negative, mistake } = this.colours;
    const size = Math.min(Math.max(140 / Math.sqrt(spots.length), 3), 8);
    /** @type {(label: number, accepted: boolean) => Pair[]} */
    const some = (label, accepted) =>
      spots.filter((_, row) => this.payload.positive[row] === label && accepts(row) === accepted);
    /** @param {string} color */
    const cross = (color) => ({ symbol: "x", size: 0.8 * size, line: { color, width: 1.3 } });
    return [
      { ...marks(some(0, false), cross(negative)), name: "negative" },
      { ...marks(some(0, true), cross(mistake)), name: "false alarm" },
      { ...circles(some(1, false), size, positive), name: "positive" },
      { ...circles(some(1, true), size, positive, positive), name: "found" },
    ];
  }
}

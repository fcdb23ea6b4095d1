/** @file What the figures that follow the reader's direction w have in common. */

import { div, isDark } from "../../figures/dom.js";
import { traceMark } from "../../figures/paint.js";
import { resolve } from "../../figures/timeline.js";
import { Sketch } from "./sketch.js";
import { Slider } from "./slider.js";
import { rank } from "./terms.js";

export const DEGREE = Math.PI / 180;
/** In a larger crowd crosses are too small to make out, and too slow to paint. */
const MAX_CROSSES = 1000;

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
  #inView = false;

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

    // Only what can be seen follows a drag; the rest catches up as it scrolls in.
    const watcher = new IntersectionObserver((entries) => {
      this.#inView = entries.some((entry) => entry.isIntersecting);
      if (this.#inView) repaint();
    });
    watcher.observe(this.node);
    changes.addEventListener("change", () => this.#inView && repaint(), { signal });
    signal.addEventListener("abort", () => watcher.disconnect());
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
   * Paint one point: a circle if positive, else a cross.
   * @param {Sketch} sketch
   * @param {number} row
   * @param {Pair} pixel
   * @param {boolean} accepted
   */
  dot(sketch, row, pixel, accepted) {
    const { positive, negative, mistake } = this.colours;
    const { pen } = sketch;
    const size = Math.min(Math.max(70 / Math.sqrt(this.payload.x.length), 2), 4);
    if (this.payload.positive[row])
      return sketch.circle(pixel, size, positive, accepted ? positive : undefined);
    pen.fillStyle = pen.strokeStyle = accepted ? mistake : negative;
    if (this.payload.x.length > MAX_CROSSES)
      return pen.fillRect(Math.round(pixel[0]) - 1, Math.round(pixel[1]) - 1, 2, 2);
    traceMark(pen, pixel, 0.8 * size, "x");
    pen.lineWidth = 1.3;
    pen.stroke();
  }
}

/** @file A plot whose moving parts are painted on a canvas, which is quick enough for a drag. */

import { element, followDrag } from "../../figures/dom.js";
import { ARROWS } from "../../figures/keys.js";
import { paintTrace } from "../../figures/paint.js";
import { Plot } from "../../figures/plot.js";

export class Sketch extends Plot {
  /** Those with a name, in the units of the axes. @type {any[]} */
  #painted = [];

  /**
   * @param {string} name
   * @param {AbortSignal} signal
   * @param {() => void} repaint Called when the axes have been drawn anew.
   */
  constructor(name, signal, repaint) {
    super(name, signal);
    this.repaint = repaint;
    this.canvas = this.surface.appendChild(element("canvas", { class: "op-canvas" }));
  }

  draw() {
    super.draw();
    this.repaint();
  }

  shown() {
    return [...(this.graph.data ?? []), ...this.#painted];
  }

  /**
   * Let a mouse or a finger drag or tap in the plot, and the arrow keys nudge.
   * @param {(pixel: Pair) => (pixel: Pair) => void} grab Given the press, says what a move does.
   * @param {(right: number, up: number) => void} nudge By one step, or a tenth with Shift.
   */
  onDrag(grab, nudge) {
    this.takeKeys(({ key, shiftKey }) => {
      const [right, up] = ARROWS[key]?.map((way) => way * (shiftKey ? 0.1 : 1)) ?? [];
      return right === undefined ? undefined : () => nudge(right, up);
    });
    this.surface.classList.add("op-navigable", "op-essay-draggable");
    this.surface.addEventListener("pointerdown", (press) => {
      if (press.button || !this.graph.layout) return;
      press.preventDefault();
      const move = grab(this.pixelOf(press));
      move(this.pixelOf(press));
      followDrag(press, (event) => move(this.pixelOf(event)));
    });
  }

  /**
   * @param {any[]} traces What moves, in place of what was painted before.
   * @param {Partial<import("../../figures/paint.js").Surface>} [look]
   */
  paint(traces, look) {
    const surface = { toPixel: this.projection(), font: this.graph.layout.font.family, ...look };
    const pen = this.penOn(this.canvas);
    for (const trace of traces) paintTrace(pen, trace, surface);
    this.traces = traces;
    this.#painted = traces
      .filter(({ name }) => name)
      .map((trace) => (look?.toPixel ? this.#inUnits(trace) : trace));
    this.writeWords();
  }

  /** From pixels to what the plot's owner measures in. @type {(pixel: Pair) => Pair} */
  unitsOf = (pixel) => pixel;

  /** @param {any} trace */
  #inUnits(trace) {
    const spots = Array.from(trace.x, (x, i) => this.unitsOf([x, trace.y[i]]));
    return { ...trace, x: spots.map(([x]) => x), y: spots.map(([, y]) => y) };
  }
}

/** The corners of a rectangle. @type {(across: Pair, up: Pair) => Pair[]} */
export const box = (xs, ys) => [0, 1, 1, 0].map((side, i) => [xs[side], ys[i >> 1]]);

/** @type {(x: number, up: Pair) => Pair[]} */
export const upright = (x, ys) => ys.map((y) => [x, y]);

/** @type {(across: Pair, y: number) => Pair[]} */
export const level = (xs, y) => xs.map((x) => [x, y]);

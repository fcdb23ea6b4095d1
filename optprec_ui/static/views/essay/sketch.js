/** @file A plot whose moving parts are painted on a canvas, which is quick enough for a drag. */

import { element, followDrag } from "../../figures/dom.js";
import { paintTrace } from "../../figures/paint.js";
import { Plot } from "../../figures/plot.js";

export class Sketch extends Plot {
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

  /**
   * Let a mouse or a finger drag in the plot.
   * @param {(pixel: Pair) => (pixel: Pair) => void} grab Given the press, says what a move does.
   */
  onDrag(grab) {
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
    this.writeLegend();
  }
}

/** The corners of a rectangle. @type {(across: Pair, up: Pair) => Pair[]} */
export const box = (xs, ys) => [0, 1, 1, 0].map((side, i) => [xs[side], ys[i >> 1]]);

/** @type {(x: number, up: Pair) => Pair[]} */
export const upright = (x, ys) => ys.map((y) => [x, y]);

/** @type {(across: Pair, y: number) => Pair[]} */
export const level = (xs, y) => xs.map((x) => [x, y]);

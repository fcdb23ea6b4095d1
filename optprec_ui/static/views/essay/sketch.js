/** @file A plot whose moving parts are painted on a canvas, which is quick enough for a drag. */

import { element, followDrag } from "../../figures/dom.js";
import { traceMark } from "../../figures/paint.js";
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
    this.canvas = element("canvas", { class: "op-canvas" });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.surface.append(this.canvas);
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
   * Leave in the legend only what is painted now. The others keep their room, so nothing jumps.
   * @param {boolean[]} painted For each entry.
   */
  listOnly(painted) {
    this.legend.querySelectorAll("span").forEach((entry, i) => {
      entry.style.visibility = painted[i] ? "" : "hidden";
    });
  }

  /** Wipe the canvas, and keep the pen within the plotting area, which is returned. */
  begin() {
    this.penOn(this.canvas);
    return this.area();
  }

  /**
   * @param {Pair[][]} paths In pixels, like all that follows.
   * @param {string} colour
   * @param {number} width
   * @param {number[]} [dashes]
   */
  stroke(paths, colour, width, dashes = []) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
    pen.setLineDash(dashes);
    for (const path of paths) {
      this.#trace(path);
      pen.stroke();
    }
    pen.setLineDash([]);
  }

  /**
   * A line across the whole plotting area.
   * @param {{x: number} | {y: number}} where
   * @param {[colour: string, width: number, dashes?: number[]]} look
   */
  rule(where, ...look) {
    const { left, top, width, height } = this.area();
    const [from, to] = [
      { x: left, y: top, ...where },
      { x: left + width, y: top + height, ...where },
    ];
    this.stroke([[from, to].map(({ x, y }) => [x, y])], ...look);
  }

  /**
   * @param {Pair[]} corners
   * @param {string} colour
   */
  fill(corners, colour) {
    this.#trace(corners);
    this.pen.fillStyle = colour;
    this.pen.fill();
  }

  /**
   * @param {Pair} centre
   * @param {number} radius
   * @param {string} edge
   * @param {string} [inside]
   */
  circle(centre, radius, edge, inside) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: edge, fillStyle: inside ?? edge, lineWidth: 1.4 });
    traceMark(pen, centre, radius);
    if (inside) pen.fill();
    pen.stroke();
  }

  /**
   * @param {string} text
   * @param {Pair} place
   * @param {string} colour
   * @param {{align?: CanvasTextAlign, face?: string, halo?: string}} [look]
   */
  write(text, [x, y], colour, { align = "center", face = "600 14px", halo } = {}) {
    const { pen } = this;
    Object.assign(pen, {
      font: `${face} ${this.graph.layout.font.family}`,
      textAlign: align,
      textBaseline: "middle",
    });
    Object.assign(pen, { fillStyle: colour, strokeStyle: halo, lineWidth: 4, lineJoin: "round" });
    if (halo) pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  /** @param {Pair[]} path */
  #trace(path) {
    this.pen.beginPath();
    for (const [x, y] of path) this.pen.lineTo(x, y);
  }
}

/** @file A plot whose moving parts are painted on a canvas, which is quick enough for a drag. */

import { element, followDrag } from "../../figures/dom.js";
import { Plot } from "../../figures/plot.js";

/** @typedef {import("../../figures/plot.js").Pair} Pair */

export class Sketch extends Plot {
  /**
   * @param {string} name
   * @param {() => void} repaint Called when the axes have been drawn anew.
   */
  constructor(name, repaint) {
    super(name);
    this.repaint = repaint;
    this.canvas = element("canvas", { class: "op-canvas" });
    this.pen = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    this.surface.append(this.canvas);
    this.font = "";
  }

  draw() {
    super.draw();
    this.font = getComputedStyle(this.node).fontFamily;
    this.repaint();
  }

  /**
   * Let a mouse or a finger drag in the plot.
   * @param {(pixel: Pair) => (pixel: Pair) => void} grab Given the press, says what a move does.
   */
  onDrag(grab) {
    this.surface.classList.add("op-essay-draggable");
    this.surface.addEventListener("pointerdown", (press) => {
      if (press.button || !this.graph.layout) return;
      press.preventDefault();
      const move = grab(this.pixelOf(press));
      move(this.pixelOf(press));
      followDrag(
        press,
        (event) => move(this.pixelOf(event)),
        () => {},
      );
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
    const { canvas, pen } = this;
    const { width, height } = this.graph.layout;
    const size = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
    pen.restore();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    const area = this.area();
    pen.beginPath();
    pen.rect(area.left, area.top, area.width, area.height);
    pen.clip();
    return area;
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
  circle([x, y], radius, edge, inside) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: edge, fillStyle: inside ?? edge, lineWidth: 1.4 });
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (inside) pen.fill();
    pen.stroke();
  }

  /**
   * @param {Pair} centre
   * @param {number} arm
   * @param {string} colour
   */
  cross([x, y], arm, colour) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: 1.3 });
    pen.beginPath();
    for (const side of [arm, -arm]) {
      pen.moveTo(x - arm, y - side);
      pen.lineTo(x + arm, y + side);
    }
    pen.stroke();
  }

  /**
   * @param {Pair} centre
   * @param {string} colour
   */
  speck([x, y], colour) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(Math.round(x) - 1, Math.round(y) - 1, 2, 2);
  }

  /**
   * @param {string} text
   * @param {Pair} place
   * @param {string} colour
   * @param {{align?: CanvasTextAlign, face?: string, halo?: string}} [look]
   */
  write(text, [x, y], colour, { align = "center", face = "600 14px", halo } = {}) {
    const { pen } = this;
    Object.assign(pen, { font: `${face} ${this.font}`, textAlign: align, textBaseline: "middle" });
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

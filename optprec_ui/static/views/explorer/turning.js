/** @file Turns a stage's line, by a slider or a handle. Python has sent the cost of every turn. */

import { button, div, element, followDrag, setText, setUsable, term } from "../../figures/dom.js";
import { ARROWS } from "../../figures/keys.js";
import { PaintedPlot } from "../../figures/painted.js";
import { area, circles, marks, path } from "../../figures/traces.js";

const DEGREE = Math.PI / 180;

export class Turning {
  /** In degrees, anticlockwise. */
  turn = 0;
  /** @type {import("../../session/contract").Why | undefined} */
  #why;
  /** @type {import("../../session/contract").Turns | undefined} */
  #turns;
  /** The spot that the handle goes round. @type {Pair} */
  pivot = [0, 0];

  /**
   * @param {PaintedPlot} scatter
   * @param {() => Record<string, string>} colours
   * @param {() => void} onTurn
   */
  constructor(scatter, colours, onTurn) {
    this.scatter = scatter;
    this.onTurn = onTurn;
    const help = "The line slides up to the negatives, and takes its cheapest margin.";
    this.slider = element("input", { type: "range", "aria-label": "Turn the line" });
    this.slider.addEventListener("input", () => this.#turnTo(this.slider.valueAsNumber));
    this.degrees = element("b", { "aria-hidden": "true" });
    this.back = button("Back to the program's line", "", () => this.#turnTo(0), "✕");
    const value = element("span", {}, this.degrees, this.back);
    this.node = div("op-why-slider", term("Turn the line", help), this.slider, value);

    const handle = { role: "slider", tabindex: 0, "aria-label": "The line's handle", hidden: "" };
    this.handle = element("div", { class: "op-turner", ...handle }, "↻");
    this.handle.addEventListener("keydown", (event) => {
      const [right, up] = ARROWS[event.key] ?? [];
      if (right === undefined) return;
      event.preventDefault();
      this.#turnTo(this.turn + (right + up) * Number(this.slider.step));
    });
    this.handle.addEventListener("pointerdown", (press) => this.#drag(press));
    scatter.surface.append(this.handle);

    this.plots = /** @type {const} */ (["cost", "captured"]).map((name) => {
      const plot = new PaintedPlot(name);
      plot.adjust = ({ data }) => data.push(...this.#curve(name, colours()));
      return plot;
    });
  }

  /**
   * @param {import("../../session/contract").Why | undefined} why
   * @param {import("../../session/contract").Turns | undefined} turns
   */
  show(why, turns) {
    [this.#why, this.#turns] = [why, turns];
    this.node.hidden = !turns;
    if (!why || !turns) this.turn = 0;
    if (!why || !turns) return;
    const [min, next] = why.degrees;
    this.turn = Math.round(this.turn / (next - min)) * (next - min);
    Object.assign(this.slider, { min, max: -min, step: next - min, value: this.turn });
    const { cost, captured } = this.line;
    const priced = Number.isNaN(cost) ? "forbidden" : `cost ${cost.toFixed(1)}`;
    const ariaValueText = `${this.turn}°: ${priced}, ${captured} captured`;
    Object.assign(this.slider, { ariaValueText });
    Object.assign(this.handle, {
      ariaValueText,
      ariaValueMin: min,
      ariaValueMax: -min,
      ariaValueNow: this.turn,
    });
    setText(this.degrees, `${this.turn}°`.replace("-", "−"));
    setUsable(this.back, Boolean(this.turn));
  }

  /** The numbers of the line as it is turned now. */
  get line() {
    const turns = /** @type {import("../../session/contract").Turns} */ (this.#turns);
    const [angle, i] = [turns.angle + this.turn * DEGREE, this.#why?.degrees.indexOf(this.turn)];
    const [offset, scale, norm, cost, captured] = [
      turns.offset,
      turns.scale,
      turns.norm,
      turns.cost,
      turns.captured,
    ].map((values) => /** @type {number} */ (values[i]));
    return { angle, offset, scale, norm, cost, captured };
  }

  /** @param {number} degrees */
  #turnTo(degrees) {
    const most = Number(this.slider.max);
    this.turn = Math.min(Math.max(degrees, -most), most);
    this.onTurn();
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    const [{ scatter, pivot }, factor] = [this, this.#why?.factor];
    /** @param {PointerEvent} event */
    const bearing = (event) => {
      const [x, y] = scatter.toData(scatter.pixelOf(event));
      return Math.atan2((y - pivot[1]) * factor[1], (x - pivot[0]) * factor[0]) / DEGREE;
    };
    const start = bearing(press) - this.turn;
    press.preventDefault();
    followDrag(press, (event) => this.#turnTo(((bearing(event) - start + 900) % 360) - 180));
  }

  /**
   * @param {"cost" | "captured"} name
   * @param {Record<string, string>} colours
   */
  #curve(name, colours) {
    const [degrees, turns] = [this.#why?.degrees, this.#turns];
    if (!turns) return [];
    const unit = name === "cost" ? turns.cost[degrees.indexOf(0)] : 1;
    const allowed = (/** @type {number} */ i) => !Number.isNaN(turns.cost[i]);
    /** @type {Pair[]} */
    const spots = Array.from(degrees, (turn, i) => [turn, Math.min(turns[name][i] / unit, 1e6)]);
    const curve = spots.filter((_, i) => name === "captured" || allowed(i));
    const half = (degrees[1] - degrees[0]) / 2;
    // Up over each forbidden turn, and along the floor elsewhere.
    const shade = spots.flatMap(([turn], i) =>
      [-half, half].map((side) => /** @type {Pair} */ ([turn + side, allowed(i) ? -1e5 : 1e6])),
    );
    const dot = (/** @type {number} */ turn) => curve.filter(([x]) => x === turn);
    return [
      area(
        spots.every((_, i) => allowed(i)) ? [] : [[-999, -1e5], ...shade, [999, -1e5]],
        colours.forbidden,
        "forbidden",
      ),
      path(curve, name === "cost" ? colours.text : colours.positive, 2, { name }),
      circles(dot(0), 13, colours.text),
      { ...marks(dot(this.turn), { size: 8, color: colours.text }), name: "now" },
    ];
  }
}

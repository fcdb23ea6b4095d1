/**
 * @file A plot of which Plotly draws only what stands still, the axes. The traces are painted on a
 * canvas, which is quick enough to move them, and the labels are text above it.
 */

import { div, element, isDark, showAt } from "./dom.js";
import { placeLabels } from "./labels.js";
import { richText } from "./markup.js";
import { between } from "./motion.js";
import { barBox, freshPen, paintTrace } from "./paint.js";
import { Plot } from "./plot.js";

/** A trace with more markers than this is painted once, and then copied. */
const CROWD = 250;

/**
 * Widen an axis as Plotly is about to, so that the labels are placed on the axes that will show.
 * @type {(layout: any, area: import("./labels.js").Area) => void}
 */
function evenUnits({ xaxis, yaxis }, { width, height }) {
  const [[x0, x1], [y0, y1]] = [xaxis.range, yaxis.range];
  const unit = Math.max((x1 - x0) / width, (y1 - y0) / height);
  xaxis.range = [-1, 1].map((side) => (x0 + x1 + side * unit * width) / 2);
  yaxis.range = [-1, 1].map((side) => (y0 + y1 + side * unit * height) / 2);
}

export class PaintedPlot extends Plot {
  /** @type {any[]} */
  #annotations = [];
  /** @type {((progress: number) => any[]) | null} */
  #motion = null;
  /** Each crowd's picture, by its array of x. @type {Map<unknown, HTMLCanvasElement>} */
  #pictures = new Map();
  #axes = "";
  #picturesLook = "";
  /** `navigate` gives it one. @type {import("./cursor.js").Cursor | null} */
  cursor = null;
  onDrawn = () => {};

  /** @param {ConstructorParameters<typeof Plot>} given */
  constructor(...given) {
    super(...given);
    this.backdrop = element("canvas", { class: "op-backdrop" });
    this.surface.prepend(this.backdrop);
    this.labels = div("op-labels");
    this.ring = element("div", { class: "op-highlight", hidden: "" });
    this.surface.append(this.labels, this.ring);
  }

  /**
   * @param {import("./plot.js").Look} [look]
   * @param {number} [direction] 1 or -1 to start a motion from what is on show, forwards or back.
   */
  draw(look = this.look, direction = 0) {
    this.look = look;
    if (!this.content || this.putOff()) return;
    const { data, layout } = this.figure(isDark());
    const { annotations = [], ...axes } = layout;
    const [before, signature] = [this.traces, JSON.stringify(axes)];
    if (signature !== this.#axes) this.react([], axes, true);
    this.#axes = signature;
    this.#annotations = annotations;
    this.traces = data;

    const comparable = direction !== 0 && before.length === data.length;
    const motion = comparable && (direction > 0 ? between(before, data) : between(data, before));
    this.#motion = motion ? (progress) => motion(direction > 0 ? progress : 1 - progress) : null;
    this.paint(motion ? 0 : 1);
    this.#writeLabels(Boolean(motion));
    this.writeWords();
    this.cursor?.follow();
    this.onDrawn();
  }

  /** @type {Plot["figure"]} */
  figure(dark, size, scale) {
    const figure = super.figure(dark, size, scale);
    if (figure.layout.yaxis.scaleanchor) evenUnits(figure.layout, this.area(figure.layout));
    placeLabels(figure, this.area(figure.layout), this.projection(figure.layout));
    return figure;
  }

  /** @param {number} progress Of the motion, from 0 to 1. */
  paint(progress) {
    if (!this.content || !this.graph.layout) return;
    if (progress >= 1) this.#motion = null;
    const { width, height } = this.graph.layout;
    const [pen, surface] = [this.penOn(this.backdrop), this.#surface()];

    const look = `${this.#axes} ${surface.lit} ${devicePixelRatio}`;
    const known = look === this.#picturesLook ? this.#pictures : new Map();
    [this.#pictures, this.#picturesLook] = [new Map(), look];
    for (const trace of this.#motion?.(progress) ?? this.traces) {
      if (trace.visible === false || trace.opacity === 0) continue;
      if (trace.mode !== "markers" || trace.x.length < CROWD) {
        paintTrace(pen, trace, surface);
        continue;
      }
      let picture = known.get(trace.x);
      if (picture?.dataset.size !== String(trace.marker.size)) {
        picture ??= element("canvas");
        picture.dataset.size = String(trace.marker.size);
        paintTrace(freshPen(picture, width, height), { ...trace, opacity: 1 }, surface);
      }
      this.#pictures.set(trace.x, picture);
      pen.globalAlpha = trace.opacity ?? 1;
      pen.drawImage(picture, 0, 0, width, height);
      pen.globalAlpha = 1;
    }
    if (!this.#motion) this.#paintLeaders(pen);
  }

  /**
   * Put a ring round a spot, or take it away.
   * @param {Pair | null} spot In the data's units.
   */
  highlight(spot) {
    const pixel = spot && this.graph.layout && this.toPixel(spot);
    showAt(this.ring, pixel && this.holds(pixel) ? pixel : null);
  }

  /**
   * Find the mark or bar at a pixel, among the traces that `matter`. A mark comes before a bar.
   * @param {Pair} pixel
   * @param {(trace: any) => unknown} matters
   * @returns {{trace: any, index: number} | null}
   */
  partAt([x, y], matters) {
    const surface = this.#surface();
    const traces = this.traces.filter((trace) => trace.visible !== false && matters(trace));
    const marked = traces.filter(({ mode }) => mode?.includes("markers"));
    const mark = this.nearest([x, y], 12, marked);
    if (mark) return mark;
    for (const trace of traces.filter(({ type }) => type === "bar")) {
      // Anywhere across an upright bar or along a lying one, since it may be very short.
      const index = Array.from(trace.x, (_, i) => barBox(trace, i, surface)).findIndex(
        ([left, top, right, bottom]) =>
          trace.orientation === "h" ? top - 10 <= y && y <= bottom + 2 : left <= x && x <= right,
      );
      if (index >= 0) return { trace, index };
    }
    return null;
  }

  /** @returns {import("./paint.js").Surface} */
  #surface() {
    const font = this.graph.layout.font.family;
    return { toPixel: this.projection(), top: this.area().top, font, lit: this.look.chosenSet };
  }

  /** @param {boolean} moving If so, a label waits until what it names has arrived. */
  #writeLabels(moving) {
    const nodes = this.#annotations.map((label) => {
      const [x, y] = this.toPixel([label.x, label.y]);
      const node = element("span", {}, ...richText(label.text));
      showAt(node, [x + (label.ax ?? label.xshift), y + (label.ay ?? -label.yshift)]);
      Object.assign(node.style, {
        color: label.font.color,
        opacity: label.opacity ?? "",
        fontSize: `${label.font.size}px`,
        background: label.bgcolor ?? "",
      });
      node.classList.toggle("op-arriving", moving && !label.$spare);
      return node;
    });
    this.labels.replaceChildren(...nodes);
  }

  /** @param {CanvasRenderingContext2D} pen */
  #paintLeaders(pen) {
    for (const { x, y, ax, ay, standoff, arrowcolor, showarrow } of this.#annotations) {
      if (!showarrow) continue;
      const [[left, top], start] = [this.toPixel([x, y]), standoff / Math.hypot(ax, ay)];
      Object.assign(pen, { strokeStyle: arrowcolor, lineWidth: 1 });
      pen.beginPath();
      for (const share of [start, 1]) pen.lineTo(left + share * ax, top + share * ay);
      pen.stroke();
    }
  }
}

/** @file One Plotly plot with its heading and legend, redrawn in place so that it never flickers. */

import { div, element, isDark, tint } from "./dom.js";
import { freshPen } from "./paint.js";
import { resolve } from "./timeline.js";
import { description, numbersButton } from "./twin.js";

/**
 * @typedef {object} Look
 * @property {number} [time] The moment to show, in beats.
 * @property {number} [side] 0 under Training, 1 under Held out.
 * @property {number} [scale] How much to enlarge text and marks.
 * @property {number | null} [chosenSet] The set to light up.
 */

const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  showTips: false,
  typesetMath: false,
  doubleClick: false,
};

/** @type {any} */
let ownPlotly;
/** @returns {any} */
export const plotly = () => ownPlotly ?? /** @type {any} */ (globalThis).Plotly;

/** @param {unknown} library For a page whose global Plotly is somebody else's. */
export function usePlotly(library) {
  ownPlotly = library;
}

/** @param {import("../session/contract").Key} key */
export function legendEntry({ glyph, colour, text }, attributes = {}) {
  const symbol = element("b", { "aria-hidden": "true" }, glyph);
  tint(symbol, colour);
  return element("span", attributes, symbol, text);
}

export class Plot {
  #overdue = false;
  #legendOnShow = "";

  /**
   * @param {string} name
   * @param {AbortSignal} [signal] Destroys it.
   */
  constructor(name, signal) {
    signal?.addEventListener("abort", () => this.destroy());
    this.name = name;
    this.title = element("h2");
    this.legend = div("op-legend");
    /** Plotly's own element. @type {any} */
    this.graph = element("div", { class: "op-graph", role: "img", "aria-label": "An empty plot" });
    /** The traces on show. @type {any[]} */
    this.traces = [];
    this.numbers = numbersButton(this);
    /** What lies over the plot goes in here. */
    this.surface = div("op-surface", this.graph, this.numbers);
    const header = element("figcaption", {}, this.title, this.legend);
    this.node = element("figure", { class: "op-plot", "data-plot": name }, header, this.surface);
    // So that a script in the page, such as a test, can ask what is drawn.
    Object.assign(this.node, { plot: this });
    /** @type {PlotContent | null} */
    this.content = null;
    /** @type {Look} */
    this.look = {};
    /** The user's own ranges of x and y, if they have zoomed or panned. @type {Pair[] | null} */
    this.zoom = null;
    this.onZoom = () => {};
    /** May change a figure before it is drawn. @type {(figure: {data: any[], layout: any}, dark: boolean) => unknown} */
    this.adjust = () => {};
    /** The legend's entries for what that adds. @type {() => import("../session/contract").Key[]} */
    this.moreKeys = () => [];
    this.observer = new ResizeObserver(() => {
      if (this.surface.clientWidth && (this.#overdue || !this.#fitsItsPlace())) this.draw();
    });
    this.observer.observe(this.surface);
  }

  /** @param {PlotContent | undefined} content */
  load(content) {
    this.content = content ?? null;
    this.node.hidden = !content;
    if (!content) return;
    this.title.textContent = content.title;
    this.title.dataset.help = content.help;
    this.numbers.ariaLabel = `Numbers: ${content.title || "The points"}`;
    this.writeWords();
  }

  /** The entries of the legend for what is on show. @returns {import("../session/contract").Key[]} */
  keys() {
    const drawn = new Set(this.traces.map((trace) => trace.visible !== false && trace.name));
    // Both themes' colours are kept, since the page's style picks between them.
    const entries = [...(this.content?.legend ?? []), ...this.moreKeys()].map((key) =>
      key.$sides ? key.$sides[this.look.side ?? 0] : key,
    );
    return entries.filter((key) => key && (!key.shows || drawn.has(key.shows)));
  }

  /** All traces that are drawn. */
  shown() {
    return this.traces;
  }

  /**
   * Let the picture take the focus, and some keys.
   * @param {(event: KeyboardEvent) => (() => void) | undefined} actionFor
   */
  takeKeys(actionFor) {
    Object.assign(this.graph, { tabIndex: 0, role: "application", ariaRoleDescription: "plot" });
    this.graph.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
      const plain = this.graph.layout && !event.ctrlKey && !event.metaKey && !event.altKey;
      const action = plain && actionFor(event);
      if (!action) return;
      event.preventDefault();
      event.stopPropagation();
      action();
    });
  }

  /** Bring the legend and the description up to date. */
  writeWords() {
    this.graph.ariaLabel = description(this);
    const keys = this.keys();
    if (JSON.stringify(keys) === this.#legendOnShow) return;
    this.#legendOnShow = JSON.stringify(keys);
    this.legend.replaceChildren(...keys.map((key) => legendEntry(key, { "data-help": key.help })));
  }

  /** @param {Look} [look] By default, as last time. */
  draw(look = this.look) {
    this.look = look;
    if (!this.content || this.putOff()) return;
    const { data, layout } = this.figure(isDark());
    this.traces = data;
    this.react(data, layout);
    this.writeWords();
  }

  /**
   * @param {any[]} data
   * @param {any} layout
   */
  react(data, layout, staticPlot = false) {
    plotly().react(this.graph, data, layout, { ...CONFIG, staticPlot });
  }

  /** @returns {boolean} Whether it is hidden. If so, it is drawn as soon as it is shown. */
  putOff() {
    this.#overdue = !this.surface.clientWidth;
    if (this.#overdue) {
      // Observed afresh, it is reported even if it is back before the observer has missed it.
      this.observer.unobserve(this.surface);
      this.observer.observe(this.surface);
    }
    return this.#overdue;
  }

  /**
   * The figure as it stands now, ready for Plotly.
   * @param {boolean} dark
   * @param {Pair} [size] By default, that of its place on the page.
   */
  figure(dark, size, scale = this.look.scale ?? 1) {
    const { time = 0, side = 0, chosenSet = null } = this.look;
    const { data, layout } = resolve(this.content?.figure, time, dark, side);
    // Plotly spends no time on an invisible trace, and it keeps the others in their places.
    const traces = data.map((/** @type {any} */ trace) =>
      trace && trace.x?.length !== 0 ? trace : { ...trace, visible: false },
    );
    for (const trace of traces) {
      if (trace.$sets && chosenSet !== null) {
        trace.selectedpoints = [...trace.$sets].flatMap((set, i) => (set === chosenSet ? [i] : []));
        trace.selected = { marker: { opacity: trace.marker.opacity ?? 1 } };
        trace.unselected = { marker: { opacity: 0.13 } };
      }
    }
    layout.annotations = layout.annotations?.filter(Boolean);
    layout.font.family = getComputedStyle(this.node).fontFamily;
    [layout.width, layout.height] = size ?? [this.surface.clientWidth, this.surface.clientHeight];
    if (this.zoom) [layout.xaxis.range, layout.yaxis.range] = structuredClone(this.zoom);
    const figure = { data: traces, layout };
    this.adjust(figure, dark);
    if (scale !== 1) enlarge(figure, scale);
    return figure;
  }

  resetZoom() {
    this.zoom = null;
    this.draw();
    this.onZoom();
  }

  /** The plotting area within the surface, in pixels. */
  area({ margin, width, height } = this.graph.layout) {
    const [left, top] = [margin.l, margin.t];
    return { left, top, width: width - left - margin.r, height: height - top - margin.b };
  }

  /** @returns {Pair[]} The ranges of x and y on show. */
  ranges({ xaxis, yaxis } = this.graph.layout) {
    return this.zoom ?? [xaxis.range, yaxis.range];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Pair} Where it happened on the surface.
   */
  pixelOf(event) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair} The nearest pixel within the plotting area.
   */
  clamp([x, y]) {
    const { left, top, width, height } = this.area();
    return [Math.min(Math.max(x, left), left + width), Math.min(Math.max(y, top), top + height)];
  }

  /**
   * @param {Pair} pixel
   * @returns {Pair} In the data's units.
   */
  toData([x, y], layout = this.graph.layout) {
    const { left, top, width, height } = this.area(layout);
    const [[x0, x1], [y0, y1]] = this.ranges(layout);
    return [x0 + ((x - left) / width) * (x1 - x0), y1 - ((y - top) / height) * (y1 - y0)];
  }

  /**
   * @param {Pair} spot In the data's units.
   * @returns {Pair}
   */
  toPixel(spot) {
    return this.projection()(spot);
  }

  /** @returns {(spot: Pair) => Pair} `toPixel`, for many spots. */
  projection(layout = this.graph.layout) {
    const { left, top, width, height } = this.area(layout);
    const [[x0, x1], [y0, y1]] = this.ranges(layout);
    return ([x, y]) => [
      left + ((x - x0) / (x1 - x0)) * width,
      top + ((y1 - y) / (y1 - y0)) * height,
    ];
  }

  /** Wipe a canvas, and return a pen that keeps within the plotting area. @param {HTMLCanvasElement} canvas */
  penOn(canvas) {
    const pen = freshPen(canvas, this.graph.layout.width, this.graph.layout.height);
    const { left, top, width, height } = this.area();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    return pen;
  }

  /** @param {Pair} pixel */
  holds(pixel) {
    return String(this.clamp(pixel)) === String(pixel);
  }

  /**
   * Find the nearest point on show; by default, among those that have an id.
   * @param {Pair} pixel
   * @param {number} [reach] In pixels.
   * @returns {{id: number, pixel: Pair, trace: any, index: number} | null}
   */
  nearest(pixel, reach = 14, traces = this.traces.filter((trace) => trace.$ids)) {
    const toPixel = this.projection();
    let best = null;
    for (const trace of traces) {
      for (let index = 0; index < trace.x.length; index++) {
        const at = toPixel([trace.x[index], trace.y[index]]);
        const distance = Math.hypot(at[0] - pixel[0], at[1] - pixel[1]);
        if (distance <= reach) {
          reach = distance;
          best = { id: trace.$ids?.[index], pixel: at, trace, index };
        }
      }
    }
    return best;
  }

  destroy() {
    this.observer.disconnect();
    this.content = null;
    plotly().purge(this.graph);
  }

  #fitsItsPlace() {
    const { width, height } = this.graph.layout ?? {};
    return width === this.surface.clientWidth && height === this.surface.clientHeight;
  }
}

/**
 * Enlarge the text, marks, lines and margins of a figure, in place.
 * @param {any} part
 * @param {number} scale
 * @param {string} [parent] The name under which `part` stands.
 */
function enlarge(part, scale, parent = "") {
  for (const [name, value] of Object.entries(part)) {
    const grows =
      ["size", "yshift"].includes(name) ||
      parent === "margin" ||
      (name === "width" && parent === "line");
    const nested = value && typeof value === "object" && !ArrayBuffer.isView(value);
    if (grows && typeof value === "number") part[name] = value * scale;
    else if (grows) part[name] = Array.from(value, (size) => Number(size) * scale);
    else if (nested && name !== "customdata") enlarge(value, scale, name);
  }
}

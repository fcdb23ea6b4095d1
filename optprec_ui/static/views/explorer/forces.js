/** @file Adds the forces of the mode Why? to the scatter. The numbers come from Python. */

import { pick } from "../../figures/timeline.js";
import { area, CLEAR, circles, marks, path } from "../../figures/traces.js";

/**
 * @typedef {import("../../session/contract").Why} Why
 * @typedef {{data: any[], layout: any}} Figure
 * @typedef {Record<string, string>} Colours
 */

/** More slack lines than this would only blur. */
const MOST_SLACKS = 300;
const FAR_PIXELS = 4000;

/** The parallel lines on which `weights·(x − origin)` has one level, as the screen shows them. */
export class Levels {
  /**
   * @param {Pair} weights
   * @param {ArrayLike<number>} origin
   * @param {import("../../figures/plot.js").Plot} plot
   * @param {any} layout
   */
  constructor([a, b], origin, plot, layout) {
    const [{ width, height }, [[x0, x1], [y0, y1]]] = [plot.area(layout), plot.ranges(layout)];
    // A pixel in the data's units, and the level's slope for each pixel.
    const [dx, dy] = [(x1 - x0) / width, (y1 - y0) / height];
    const slope = Math.hypot(a * dx, b * dy);
    const [across, up] = [(a * dx) / slope, (b * dy) / slope];
    this.of = (/** @type {Pair} */ [x, y]) => a * (x - origin[0]) + b * (y - origin[1]);
    this.middle = /** @type {Pair} */ ([(x0 + x1) / 2, (y0 + y1) / 2]);
    /** Go straight to a level, and then some pixels along it. @type {(from: Pair, level: number, along?: number) => Pair} */
    this.go = (from, level, along = 0) => {
      const pixels = (level - this.of(from)) / slope;
      return [
        from[0] + dx * (pixels * across - along * up),
        from[1] + dy * (pixels * up + along * across),
      ];
    };
    this.far = FAR_PIXELS * slope;
  }

  /** @param {number} level */
  line(level) {
    return [-FAR_PIXELS, FAR_PIXELS].map((along) => this.go(this.middle, level, along));
  }

  /** @type {(high: number, low: number) => Pair[]} */
  band(high, low) {
    return [...this.line(high), ...this.line(Math.max(low, high - this.far)).reverse()];
  }
}

/** Keeps labels off a spot. @type {(pixel: Pair, toData: (pixel: Pair) => Pair) => any} */
export function keptClear([x, y], toData) {
  const spots = [-12, 0, 12].flatMap((dx) => [-12, 0, 12].map((dy) => toData([x + dx, y + dy])));
  return path(spots, CLEAR, 0, { $avoided: true, visible: false });
}

/**
 * The training points on show, of the traces with these names.
 * @param {Figure} figure
 * @param {string[]} names
 * @returns {{id: number, spot: Pair}[]}
 */
function pointsOf({ data }, ...names) {
  return data
    .filter((trace) => trace.$ids && names.includes(trace.name))
    .flatMap(({ $ids, x, y }) => Array.from($ids, (id, i) => ({ id, spot: [x[i], y[i]] })));
}

/**
 * Draw a stage's margin with the slack of each positive, and the anchor.
 * @param {Figure} figure Changed in place.
 * @param {import("../../session/contract").WhyStage} stage
 * @param {{levels: Levels, offset: number, scale: number} | null} line
 * @param {Colours} colours
 * @param {(spot: Pair) => Pair} toPixel
 */
export function addMargin(figure, stage, line, colours, toPixel) {
  let [band, slacks] = [stage.band ?? [], /** @type {Pair[]} */ ([])];
  if (line?.scale) {
    const { levels, offset, scale } = line;
    const margin = offset - 1 / scale;
    const short = pointsOf(figure, "positive", "captured").filter(
      ({ spot }) => levels.of(spot) > margin + 1e-5 / scale,
    );
    const every = Math.ceil(short.length / MOST_SLACKS);
    band = levels.band(offset, margin);
    // With corners along the way, which labels keep off.
    slacks = short.flatMap(({ id, spot }) => {
      const lacking = levels.of(spot) - margin;
      const corners = [1, 0.75, 0.5, 0.25, 0].map((left) =>
        levels.go(spot, margin + left * lacking),
      );
      return id % every ? [] : [...corners, /** @type {Pair} */ ([NaN, NaN])];
    });
  }
  // Beneath the lines and the points.
  figure.data.splice(
    1,
    0,
    area(band, colours.margin, "margin"),
    path(slacks, colours.positive, 1, { name: "slack", opacity: 0.75, $avoided: true }),
    path(stage.anchor ? arrow(stage.anchor, toPixel) : [], colours.anchor, 2, { name: "anchor" }),
  );
}

/** @type {(ends: Pair[], toPixel: (spot: Pair) => Pair) => Pair[]} */
function arrow([from, to], toPixel) {
  const [[left, top], [right, bottom]] = [toPixel([0, 0]), toPixel([1, 1])];
  const unit = [right - left, bottom - top];
  const heading = Math.atan2((from[1] - to[1]) * unit[1], (from[0] - to[0]) * unit[0]);
  const barb = (/** @type {number} */ turn) =>
    /** @type {Pair} */ ([
      to[0] + (11 * Math.cos(heading + turn)) / unit[0],
      to[1] + (11 * Math.sin(heading + turn)) / unit[1],
    ]);
  return [from, to, barb(0.45), to, barb(-0.45)];
}

/**
 * Mark the centre of the push, and give each support its share in place of the usual labels.
 * @param {Figure} figure
 * @param {import("../../session/contract").WhyStage} stage
 * @param {Colours} colours
 */
export function addShares(figure, { traces, shares }, colours) {
  const negatives = pointsOf(figure, "negative");
  const look = { showarrow: true, standoff: 13, arrowcolor: colours.support };
  const font = { color: colours.support, size: 13 };
  const labels = shares.flatMap(([point, text]) => {
    const [x, y] = negatives.find(({ id }) => id === point)?.spot ?? [];
    return x === undefined ? [] : [{ x, y, text, font, bgcolor: colours.behindText, ...look }];
  });
  const others = figure.layout.annotations.filter((/** @type {any} */ label) =>
    label?.text.includes("probe"),
  );
  figure.layout.annotations = [...labels, ...others];
  // As many traces at every stage, so that a step can move from one to the next.
  figure.data.push(...[0, 1].map((i) => traces[i] ?? path([], CLEAR, 0)));
}

/**
 * Put the user's line in the place of the program's, which stays as a dotted one.
 * @param {Figure} figure
 * @param {{levels: Levels, offset: number}} line
 * @param {number} k The stage.
 * @param {Colours} colours `own` is that of its set.
 */
export function addTurned(figure, { levels, offset }, k, colours) {
  const earlier = new Set();
  const positives = pointsOf(figure, "positive", "captured");
  const { size, line } = figure.data.find(({ name }) => name === "positive").marker;
  figure.data = figure.data.flatMap((trace) => {
    if (trace.name === "line") return { ...trace, line: { ...trace.line, dash: "dot", width: 1 } };
    if (trace.name === "accepted") return area(levels.band(offset, -Infinity), trace.fillcolor, "");
    if (trace.name !== "captured")
      return trace.name === "positive" || (trace.mode === "markers" && !trace.$ids) ? [] : trace;
    const rows = Array.from(trace.$sets, (set, i) => (Number(set) < k ? [i] : [])).flat();
    for (const i of rows) earlier.add(trace.$ids[i]);
    return pick(trace, rows, trace.$ids.length);
  });
  const tolerance = 1e-6 * Math.max(Math.abs(offset), 1);
  for (const [inside, color] of [
    [false, CLEAR],
    [true, colours.own],
  ]) {
    const own = positives.filter(
      ({ id, spot }) => !earlier.has(id) && levels.of(spot) < offset - tolerance === inside,
    );
    const spots = own.map(({ spot }) => spot);
    const named = { name: inside ? "captured" : "positive", $ids: own.map(({ id }) => id) };
    figure.data.push({ ...marks(spots, { size, color, line }), ...named });
  }
  const touched = pointsOf(figure, "negative").filter(
    ({ spot }) => levels.of(spot) < offset + tolerance,
  );
  const cross = { symbol: "x-thin", size: 12, line: { color: colours.support, width: 2.6 } };
  const spots = touched.map(({ spot }) => spot);
  figure.data.push(path(levels.line(offset), colours.text, 2.5, { name: "turned" }), {
    ...marks(spots, cross),
    name: "support",
  });
  figure.layout.annotations = [];
}

/**
 * Draw the line that ranks a positive best, and ring the negatives that it still puts before it.
 * @param {Figure} figure
 * @param {number} point
 * @param {Levels} levels High first.
 * @param {Colours} colours
 */
export function addBestFor(figure, point, levels, colours) {
  const spot = pointsOf(figure, "positive", "captured").find(({ id }) => id === point)?.spot;
  if (!spot) return;
  figure.layout.annotations = [];
  figure.data = figure.data.filter((trace) => trace.$ids);
  const level = levels.of(spot);
  const spots = pointsOf(figure, "negative", "removed").map((each) => each.spot);
  const ahead = spots.filter((each) => levels.of(each) >= level);
  figure.data.unshift(area(levels.band(level + levels.far, level), colours.accepted, "ahead"));
  figure.data.push(
    path(levels.line(level), colours.best, 2, { name: "best for it" }),
    circles(ahead, 17, colours.best, CLEAR, 2),
  );
}

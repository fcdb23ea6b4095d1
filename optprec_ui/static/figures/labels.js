/** @file Finds each label of a figure a place where it hides the least, and no other label. */

import { plainText } from "./markup.js";

/**
 * @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box In pixels.
 * @typedef {{left: number, top: number, width: number, height: number}} Area
 */

const MAX_SAMPLE = 400;
/** @type {(n: number) => Pair[]} */
const directions = (n) =>
  Array.from({ length: n }, (_, i) => [
    Math.sin((2 * Math.PI * i) / n),
    -Math.cos((2 * Math.PI * i) / n),
  ]);

/**
 * Set the offsets of a figure's annotations, and drop those that have no place.
 * @param {{data: any[], layout: any}} figure Changed in place.
 * @param {Area} area
 * @param {(spot: Pair) => Pair} toPixel
 */
export function placeLabels({ data, layout }, area, toPixel) {
  if (!layout.annotations?.length) return;
  const points = sample(data).map(toPixel);
  /** @type {Box[]} */
  const taken = [];
  /** @type {(box: Box) => boolean} */
  const inside = ({ x, y, halfWidth, halfHeight }) =>
    Math.abs(x - area.left - area.width / 2) + halfWidth <= area.width / 2 &&
    Math.abs(y - area.top - area.height / 2) + halfHeight <= area.height / 2;
  /** @type {(box: Box) => number} */
  const cost = (box) =>
    1e6 * Number(!inside(box)) +
    1e4 * taken.filter((other) => overlap(box, other)).length +
    points.filter(([x, y]) => overlap(box, { x, y, halfWidth: 4, halfHeight: 4 })).length;

  // Those that are tied to their spot choose first, and those that can be spared last.
  const turn = (/** @type {any} */ label) => (label.$spare ? 2 : Number(label.showarrow));
  const labels = [...layout.annotations].sort((a, b) => turn(a) - turn(b));
  layout.annotations = labels.filter((label) => {
    const [x, y] = toPixel([label.x, label.y]);
    if (!inside({ x, y, halfWidth: 0, halfHeight: 0 })) return false;
    const size = sizeOf(label);
    if (label.showarrow)
      taken.push({ x, y, halfWidth: label.standoff, halfHeight: label.standoff });
    const boxes = offsets(label, size).map(([dx, dy]) => ({ x: x + dx, y: y + dy, ...size }));
    if (!turn(label)) for (const box of boxes) pushInside(box, area);
    const costs = boxes.map((box) => (turn(label) ? cost(box) : Math.floor(cost(box) / 1e4)));
    const least = Math.min(...costs);
    if (label.$spare && least > 0) return false;
    const box = boxes[costs.indexOf(least)];
    taken.push(box);
    const [dx, dy] = [box.x - x, box.y - y];
    Object.assign(label, label.showarrow ? { ax: dx, ay: dy } : { xshift: dx, yshift: -dy });
    return true;
  });
}

/** @param {any} label */
function sizeOf({ text, font }) {
  /** @type {string[]} */
  const lines = text.split("<br>").map(plainText);
  const longest = Math.max(...lines.map((line) => line.length));
  // Wider than any of our fonts: digits are, and they are most of a short label.
  const perLetter = longest < 10 ? 0.32 : 0.26;
  return {
    halfWidth: perLetter * font.size * longest + 3,
    halfHeight: 0.65 * font.size * lines.length,
  };
}

/**
 * @param {any} label
 * @param {{halfWidth: number, halfHeight: number}} size
 * @returns {Pair[]} Where its centre may be, from its spot, the nearest first.
 */
function offsets(label, { halfWidth, halfHeight }) {
  /** @type {(gap: number, n: number) => Pair[]} */
  const around = (gap, n) =>
    directions(n).map(([x, y]) => [x * (halfWidth + gap), y * (halfHeight + gap)]);
  if (label.showarrow) return [26, 46, 72].flatMap((gap) => around(gap, 12));
  if (label.$spare) return [6, 12].flatMap((gap) => around(gap, 12));
  const up = label.yshift ?? 0;
  return [
    [0, -up],
    [0, up + 2 * halfHeight + 2],
  ];
}

/** @type {(box: Box, area: Area) => void} */
function pushInside(box, { left, top, width, height }) {
  box.x = Math.max(Math.min(box.x, left + width - box.halfWidth - 1), left + box.halfWidth + 1);
  box.y = Math.max(Math.min(box.y, top + height - box.halfHeight - 1), top + box.halfHeight + 1);
}

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth &&
  Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/**
 * @param {any[]} traces
 * @returns {Pair[]}
 */
function sample(traces) {
  const marks = traces.filter((trace) => trace.$ids || trace.$avoided);
  const stride = Math.ceil(marks.reduce((n, { x }) => n + x.length, 1) / MAX_SAMPLE);
  return marks.flatMap(({ x, y }) =>
    Array.from({ length: Math.floor(x.length / stride) }, (_, i) => [x[i * stride], y[i * stride]]),
  );
}

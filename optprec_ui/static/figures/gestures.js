/** @file What each drawing tool makes of a press and a drag. */

/**
 * @typedef {{shape: "positive" | "negative" | "ring" | "blot", spot: Pair, radius?: number}} Ink
 *   A mark that stands in for an edit until the refitted plot arrives.
 * @typedef {object} Gesture
 * @property {import("../session/mailbox.js").Operation} operation The whole stroke so far.
 * @property {Ink[]} ink
 * @property {(pixel: Pair) => void} [extend] Told of every move of the pointer.
 * @property {number} [repeat] Extend every so many milliseconds instead, wherever the pointer is.
 * @typedef {{positive: boolean, radius: number}} Brush
 * @typedef {(plot: import("./plot.js").Plot, pixel: Pair, brush: Brush) => Gesture | null} Tool
 */

/**
 * The spot under a pixel, without the digits that are finer than any pointer at this zoom: they
 * would only lengthen links.
 * @param {import("./plot.js").Plot} plot
 * @param {Pair} pixel
 * @returns {Pair}
 */
function spotAt(plot, pixel) {
  const [x, y] = plot.toData(pixel).map((value, i) => {
    const [low, high] = plot.ranges()[i];
    const exponent = Math.floor(Math.log10((high - low) / 10_000));
    return Number(`${BigInt(Math.round(value / 10 ** exponent))}e${exponent}`);
  });
  return [x, y];
}

/**
 * @param {boolean} positive
 * @returns {[Gesture, (spot: Pair) => void]} A gesture, and how to add a point to it.
 */
function adding(positive) {
  /** @type {Gesture} */
  const gesture = { operation: { type: "add", positive, spots: [] }, ink: [] };
  const put = (/** @type {Pair} */ spot) => {
    gesture.operation.spots.push(spot);
    gesture.ink.push({ shape: positive ? "positive" : "negative", spot });
  };
  return [gesture, put];
}

/** @type {Tool} */
export function add(plot, pixel, { positive }) {
  const [gesture, put] = adding(positive);
  put(spotAt(plot, pixel));
  return gesture;
}

/** @type {Tool} */
export function spray(plot, pixel, { positive, radius }) {
  const [gesture, put] = adding(positive);
  /** @param {Pair} centre */
  const extend = ([x, y]) => {
    const [distance, angle] = [radius * Math.sqrt(Math.random()), 2 * Math.PI * Math.random()];
    /** @type {Pair} */
    const landing = [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    if (plot.holds(landing)) put(spotAt(plot, landing));
  };
  for (let i = 0; i < 4; i++) extend(pixel);
  return { ...gesture, extend, repeat: 45 };
}

/** @type {Tool} */
export function move(plot, pixel) {
  const point = plot.nearest(pixel);
  if (!point) return null;
  /** @type {Ink} */
  const ring = { shape: "ring", spot: plot.toData(point.pixel) };
  /** @type {import("../session/mailbox.js").Operation} */
  const operation = { type: "move", id: point.id };
  /** @param {Pair} to */
  const extend = ([x, y]) => {
    // The point keeps its place under the pointer, wherever it was taken hold of.
    const held = plot.clamp([x + point.pixel[0] - pixel[0], y + point.pixel[1] - pixel[1]]);
    operation.spot = ring.spot = spotAt(plot, held);
  };
  return { operation, ink: [ring], extend };
}

/** @type {Tool} */
export function flip(plot, pixel) {
  const point = plot.nearest(pixel);
  if (!point) return null;
  const spot = plot.toData(point.pixel);
  return { operation: { type: "flip", id: point.id }, ink: [{ shape: "ring", spot }] };
}

/** @type {Tool} */
export function erase(plot, pixel, { radius }) {
  const [centre, corner] = [plot.toData([0, 0]), plot.toData([radius, -radius])];
  const radii = [corner[0] - centre[0], corner[1] - centre[1]];
  /** @type {Gesture} */
  const gesture = { operation: { type: "erase", radii, spots: [] }, ink: [] };
  let last = pixel;
  const stamp = () => {
    const spot = plot.toData(last);
    gesture.operation.spots.push(spot);
    gesture.ink.push({ shape: "blot", spot, radius });
  };
  /** A quick pointer reports few places, so walk from one to the next. @param {Pair} to */
  const extend = (to) => {
    const stride = radius / 3;
    for (;;) {
      const [dx, dy] = [to[0] - last[0], to[1] - last[1]];
      const distance = Math.hypot(dx, dy);
      if (distance < stride) return;
      last = [last[0] + (dx * stride) / distance, last[1] + (dy * stride) / distance];
      stamp();
    }
  };
  stamp();
  return { ...gesture, extend };
}

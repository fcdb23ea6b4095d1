/** @file Paints Plotly traces on a canvas: the kinds that our figures use. */

import { plainText } from "./markup.js";

/**
 * @typedef {object} Surface
 * @property {number} [top] Nothing shows above this pixel.
 * @property {(spot: Pair) => Pair} toPixel
 * @property {string} font The family.
 * @property {number | null} [lit] The set that stands out.
 */

const UNLIT = 0.13;
/** As multiples of the line's width. @type {Record<string, number[]>} */
export const DASHES = { dot: [1.5, 1.5], dash: [4, 3], dashdot: [4, 1.5, 1.5, 1.5] };
/** The corners of a symbol, as turns and shares of its radius. @type {Record<string, Pair[]>} */
const POLYGONS = {
  square: [1, 3, 5, 7].map((i) => [i / 8, Math.SQRT2]),
  diamond: [0, 1, 2, 3].map((i) => [i / 4, 1.3]),
  "triangle-up": [0, 1, 2].map((i) => [i / 3, 1.3]),
  star: Array.from({ length: 10 }, (_, i) => [i / 10, i % 2 ? 0.5 : 1.2]),
};

/**
 * Empty a canvas, and return a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
  if (canvas.width !== across || canvas.height !== down)
    [canvas.width, canvas.height] = [across, down];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.restore();
  pen.clearRect(0, 0, across, down);
  pen.save();
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pair} centre
 * @param {number} radius
 * @param {string} [symbol]
 */
export function traceMark(pen, [x, y], radius, symbol = "circle") {
  pen.beginPath();
  if (symbol.startsWith("x")) {
    for (const slope of [radius, -radius]) {
      pen.moveTo(x - radius, y - slope);
      pen.lineTo(x + radius, y + slope);
    }
  } else if (symbol in POLYGONS) {
    for (const [turn, reach] of POLYGONS[symbol]) {
      const angle = 2 * Math.PI * turn;
      pen.lineTo(x + radius * reach * Math.sin(angle), y - radius * reach * Math.cos(angle));
    }
    pen.closePath();
  } else {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {any} trace
 * @param {Surface} surface
 */
export function paintTrace(pen, trace, surface) {
  pen.save();
  pen.globalAlpha = trace.opacity ?? 1;
  pen.lineJoin = "round";
  if (trace.type === "bar") paintBars(pen, trace, surface);
  if (trace.mode?.includes("lines")) paintLine(pen, trace, surface);
  if (trace.mode?.includes("markers")) paintMarks(pen, trace, surface);
  if (trace.mode === "text") {
    for (let i = 0; i < trace.x.length; i++)
      paintText(pen, trace, i, surface.toPixel([trace.x[i], trace.y[i]]), surface);
  }
  pen.restore();
}

/**
 * @param {any} trace
 * @param {number} i
 * @param {Surface} surface
 * @returns {[number, number, number, number]} The bar's left, top, right and bottom, in pixels.
 */
export function barBox(trace, i, { toPixel }) {
  const [x, y] = [trace.x[i], trace.y[i]];
  const [width, base] = [at(trace.width, i), at(trace.base ?? 0, i)];
  const [start, lying] = [at(trace.offset ?? -width / 2, i), trace.orientation === "h"];
  const [x0, y0] = toPixel(lying ? [0, y + start] : [x + start, base]);
  const [x1, y1] = toPixel(lying ? [x, y + start + width] : [x + start + width, base + y]);
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

/**
 * @param {any} value One for all points, or one for each.
 * @param {number} i
 */
const at = (value, i) => (typeof value === "object" ? value[i] : value);

/** @type {(pen: CanvasRenderingContext2D, trace: any, surface: Surface) => void} */
function paintLine(pen, { x, y, line, fill, fillcolor }, { toPixel }) {
  const path = new Path2D();
  /** @type {Pair | null} */
  let last = null;
  for (let i = 0; i < x.length; i++) {
    const pixel = Number.isNaN(x[i]) ? null : toPixel([x[i], y[i]]);
    if (pixel && last && line.shape === "vh") path.lineTo(last[0], pixel[1]);
    if (pixel) path[last ? "lineTo" : "moveTo"](...pixel);
    last = pixel;
  }
  if (fill) {
    const area = new Path2D(path);
    if (fill === "tozeroy")
      for (const end of [x.length - 1, 0]) area.lineTo(...toPixel([x[end], 0]));
    pen.fillStyle = fillcolor;
    pen.fill(area);
  }
  if (!line.width) return;
  Object.assign(pen, { strokeStyle: line.color, lineWidth: line.width });
  pen.setLineDash((DASHES[line.dash] ?? []).map((length) => length * Math.max(line.width, 1.5)));
  pen.stroke(path);
  pen.setLineDash([]);
}

/** @type {(pen: CanvasRenderingContext2D, trace: any, surface: Surface) => void} */
function paintMarks(pen, trace, surface) {
  const { marker } = trace;
  const [alpha, colourOf] = [pen.globalAlpha * (marker.opacity ?? 1), colours(trace)];
  const filled = !marker.symbol?.startsWith("x") && marker.color !== "rgba(0,0,0,0)";
  if (marker.line) [pen.strokeStyle, pen.lineWidth] = [marker.line.color, marker.line.width];
  for (let i = 0; i < trace.x.length; i++) {
    pen.globalAlpha = alpha * lighting(trace, i, surface);
    const centre = surface.toPixel([trace.x[i], trace.y[i]]);
    traceMark(pen, centre, at(marker.size, i) / 2, marker.symbol);
    if (filled) {
      pen.fillStyle = colourOf(i);
      pen.fill();
    }
    if (marker.line) pen.stroke();
  }
}

/** @type {(pen: CanvasRenderingContext2D, trace: any, surface: Surface) => void} */
function paintBars(pen, trace, surface) {
  const { marker } = trace;
  const [alpha, colourOf] = [pen.globalAlpha, colours(trace)];
  const boxes = Array.from(trace.x, (_, i) => barBox(trace, i, surface));
  boxes.forEach((box, i) => {
    // On whole pixels, or neighbours would show a seam.
    const [left, top, right, bottom] = box.map(
      (edge) => Math.round(edge * devicePixelRatio) / devicePixelRatio,
    );
    const width = Math.max(right - left, trace.textposition === "outside" ? 1 : 0);
    pen.globalAlpha = alpha * (marker.opacity ?? 1) * lighting(trace, i, surface);
    pen.fillStyle = colourOf(i);
    pen.fillRect(left, top, width, bottom - top);
    if (!marker.line?.width) return;
    [pen.strokeStyle, pen.lineWidth] = [marker.line.color, marker.line.width];
    pen.strokeRect(left, top, width, bottom - top);
  });
  pen.globalAlpha = alpha;
  boxes.forEach(([left, top, right, bottom], i) => {
    if (!trace.text?.[i]) return;
    const { size } = trace.textfont;
    const above = Math.max(top - 0.6 * size, (surface.top ?? 0) + 0.45 * size);
    const height = trace.textposition === "outside" ? above : (top + bottom) / 2;
    paintText(pen, trace, i, [(left + right) / 2, height], surface);
  });
}

/** @type {(pen: CanvasRenderingContext2D, trace: any, i: number, pixel: Pair, surface: Surface) => void} */
function paintText(pen, { text, textfont }, i, [x, y], { font }) {
  const { color, size, weight = 400, align = "center", halo } = textfont;
  Object.assign(pen, { textAlign: align, textBaseline: "middle", fillStyle: color });
  Object.assign(pen, { font: `${weight} ${size}px ${font}`, strokeStyle: halo, lineWidth: 4 });
  if (halo) pen.strokeText(plainText(text[i]), x, y);
  pen.fillText(plainText(text[i]), x, y);
}

/** @type {(trace: any, i: number, surface: Surface) => number} */
const lighting = ({ $sets }, i, { lit = null }) =>
  lit === null || !$sets || $sets[i] === lit ? 1 : UNLIT;

/**
 * @param {any} trace
 * @returns {(i: number) => string} Each point's colour.
 */
function colours({ marker: { color, colorscale }, line }) {
  if (!colorscale) return (i) => at(color ?? line?.color, i);
  const known = new Map([...new Set(color)].map((place) => [place, onScale(colorscale, place)]));
  return (i) => known.get(color[i]) ?? "";
}

/**
 * @param {[number, string][]} scale Evenly spaced colours as #rrggbb.
 * @param {number} position From 0 to 1.
 */
function onScale(scale, position) {
  const along = position * (scale.length - 1);
  const below = Math.min(Math.floor(along), scale.length - 2);
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [below, below + 1].map((stop) =>
      parseInt(scale[stop][1].slice(at, at + 2), 16),
    );
    return from + (along - below) * (to - from);
  });
  return `rgb(${channels.join(" ")})`;
}

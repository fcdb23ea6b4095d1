/**
 * @file Paints crowds of markers on a canvas behind a plot.
 *
 * Plotly makes an SVG element of each marker and restyles them all at every step, which soon
 * takes most of the step. Its WebGL traces would need a graphics card. So Plotly keeps such traces
 * for hover only, and they are painted here.
 */

const CROWD = 100;

/** @typedef {import("./plot.js").Pair} Pair */

/**
 * If a figure has a crowd, hide its bulk from Plotly.
 * @param {any[]} traces Changed in place.
 * @param {boolean} pointedAt Whether hover is needed. If not, Plotly is spared the traces altogether.
 * @returns {any[]} The traces to paint instead.
 */
export function takeCrowd(traces, pointedAt) {
  const bulk = (/** @type {any} */ trace) => trace.mode === "markers" && trace.$ids;
  if (traces.filter(bulk).reduce((sum, trace) => sum + trace.x.length, 0) < CROWD) return [];
  return traces.flatMap((trace, i) => {
    // Areas go too, or they would cover the canvas.
    if (trace.fill !== "toself" && !bulk(trace)) return [];
    traces[i] = { ...trace, mode: "none" };
    if (!pointedAt || !bulk(trace)) traces[i].visible = false;
    return [trace];
  });
}

/**
 * Empty a canvas, and return a pen that draws on it in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
export function freshPen(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(devicePixelRatio, devicePixelRatio);
  return pen;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Pair} centre
 * @param {number} radius
 * @param {boolean} cross Else a circle.
 */
export function traceMark(pen, [x, y], radius, cross) {
  pen.beginPath();
  if (!cross) return pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (const slope of [radius, -radius]) {
    pen.moveTo(x - radius, y - slope);
    pen.lineTo(x + radius, y + slope);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {any[]} traces
 * @param {import("./plot.js").Plot} plot
 */
export function paintCrowd(canvas, traces, plot) {
  canvas.hidden = !traces.length;
  if (canvas.hidden) return;
  const pen = freshPen(canvas);
  const { left, top, width, height } = plot.area();
  pen.rect(left, top, width, height);
  pen.clip();
  for (const trace of traces) {
    const pixels = Array.from(trace.x, (x, i) => plot.toPixel([x, trace.y[i]]));
    if (trace.marker) {
      paintMarks(pen, trace, pixels);
      continue;
    }
    pen.beginPath();
    for (const [x, y] of pixels) pen.lineTo(x, y);
    pen.fillStyle = trace.fillcolor;
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {any} trace
 * @param {Pair[]} pixels
 */
function paintMarks(pen, { marker, selectedpoints, unselected }, pixels) {
  const lit = selectedpoints && new Set(selectedpoints);
  const cross = marker.symbol?.startsWith("x");
  pen.strokeStyle = marker.line.color;
  pen.lineWidth = marker.line.width;
  pixels.forEach((pixel, i) => {
    if (lit) pen.globalAlpha = lit.has(i) ? 1 : unselected.marker.opacity;
    traceMark(pen, pixel, marker.size / 2, cross);
    if (!cross) {
      pen.fillStyle = marker.colorscale
        ? onScale(marker.colorscale, marker.color[i])
        : marker.color;
      pen.fill();
    }
    pen.stroke();
  });
  pen.globalAlpha = 1;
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

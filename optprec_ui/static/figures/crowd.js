/**
 * @file Paints crowds of markers on a canvas behind a plot.
 *
 * Plotly makes an SVG element of each marker and restyles them all at every step, which soon
 * takes most of the step. Its WebGL traces would need a graphics card. So Plotly keeps such traces
 * for hover only, and they are painted here.
 */

import { freshPen, paintTrace } from "./paint.js";

const CROWD = 100;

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
  for (const trace of traces) paintTrace(pen, trace, { toPixel: plot.projection(), font: "" });
}

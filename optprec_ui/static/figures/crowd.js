/**
 * @file Paints crowds of markers on a canvas behind a plot.
 *
 * Plotly makes an SVG element of each marker and restyles them all at every step, which soon
 * takes most of the step. Its WebGL traces would need a graphics card. So Plotly keeps such traces
 * for hover only, and they are painted here.
 */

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

/** @file Saves the plots on show as one picture, laid out as on the screen, in light colours. */

import { element } from "../plot/dom.js";

const HEADER = 46;

/**
 * @param {import("../plot/plot.js").Plot[]} plots
 * @param {"png" | "svg"} format
 * @param {string} name The file's name, without its extension.
 */
export async function savePlots(plots, format, name) {
  const { Plotly } = /** @type {any} */ (globalThis);
  const sheet = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const shown = plots.filter((plot) => plot.content);
  const left = Math.min(...shown.map((plot) => plot.surface.getBoundingClientRect().left));
  /** How far down each column of plots has got. @type {Map<number, number>} */
  const columns = new Map();
  let width = 0;
  for (const plot of shown) {
    const figure = captioned(plot);
    const size = { width: figure.layout.width, height: figure.layout.height };
    const source = await Plotly.toImage(figure, { format: "svg", imageDataOnly: true, ...size });
    const part = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    const x = Math.round(plot.surface.getBoundingClientRect().left - left);
    const y = columns.get(x) ?? 0;
    part.setAttribute("x", String(x));
    part.setAttribute("y", String(y));
    sheet.append(part);
    columns.set(x, y + size.height);
    width = Math.max(width, x + size.width);
  }
  const height = Math.max(...columns.values());
  sheet.setAttribute("width", String(width));
  sheet.setAttribute("height", String(height));
  sheet.style.background = "white";

  const svg = new Blob([new XMLSerializer().serializeToString(sheet)], { type: "image/svg+xml" });
  const href = URL.createObjectURL(format === "svg" ? svg : await rasterised(svg, width, height));
  element("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/**
 * The page draws each plot's title and legend; a file has to hold its own.
 * @param {import("../plot/plot.js").Plot} plot
 */
function captioned(plot) {
  const { data, layout } = plot.figure(false);
  for (const trace of data) trace.showlegend = Boolean(trace.name) && trace.type !== "bar";
  layout.font.family = "sans-serif";
  layout.title = {
    text: plot.content?.title,
    x: 0.02,
    y: 1,
    yanchor: "top",
    pad: { t: 6 },
    font: { size: 14 },
  };
  layout.showlegend = true;
  layout.legend = { orientation: "h", x: 0, y: 1, yanchor: "bottom", font: { size: 10 } };
  layout.margin.t += HEADER;
  layout.height += HEADER * (plot.name === "scatter" || plot.name === "weights" ? 3 : 1);
  return { data, layout };
}

/**
 * @param {Blob} svg
 * @param {number} width
 * @param {number} height
 */
async function rasterised(svg, width, height) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * width, 2 * height);
  const context = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.fillStyle = "white";
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

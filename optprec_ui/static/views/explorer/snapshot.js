/** @file Saves the plots as one picture, in light colours and on a sheet of its own, whatever the window. */

import { element, save, shape } from "../../figures/dom.js";
import { plotly } from "../../figures/plot.js";
import { resolve } from "../../figures/timeline.js";

/** @typedef {[number, number, number, number]} Box Left, top, width and height. */

const [WIDTH, HEIGHT, LINE] = [1280, 760, 18];
const [TEXT, MUTED] = ["#23262f", "#646a7a"];
/** Each plot's place on the sheet, its heading and legend included. @type {Record<string, Box>} */
const PLACES = {
  scatter: [16, 60, 760, 690],
  weights: [596, 60, 180, 690],
  curve: [796, 60, 470, 300],
  progress: [796, 368, 470, 200],
  sizes: [796, 576, 470, 174],
};

/**
 * @param {Player} player
 * @param {"png" | "svg"} format
 */
export async function savePlots({ plots, film, frame, side, transport }, format) {
  if (!film || !frame) return;
  const [{ name }, { value, interval }] = [film.sides[side], frame.scores[side]];
  const figure = `mean precision, ${name}: ${value}${interval && ` (95% interval ${interval})`}`;
  const sheet = shape(
    "svg",
    { width: WIDTH, height: HEIGHT, "font-family": "sans-serif", "font-size": 13, fill: TEXT },
    shape("rect", { width: WIDTH, height: HEIGHT, fill: "white" }),
    shape("text", { x: 16, y: 26, "font-size": 18, "font-weight": "bold" }, film.title),
    shape("text", { x: 16, y: 46 }, `Stage ${transport.stage} · ${film.program?.text} · ${figure}`),
  );
  for (const plot of plots.filter(({ content }) => content)) {
    const [x, y, whole, height] = PLACES[plot.name];
    const width = plot.name === "scatter" && film.plots.weights ? whole - PLACES.weights[2] : whole;
    const caption = captionOf(plot, name, width);
    caption.forEach((line, i) => {
      sheet.append(shape("text", { x, y: y + LINE * (i + 0.8) }, ...line));
    });
    const top = LINE * caption.length + 4;
    const { data, layout } = plot.figure(false, [width, height - top], 1);
    layout.font.family = "sans-serif";
    const options = { format: "svg", imageDataOnly: true, width, height: height - top };
    const source = await plotly().toImage({ data, layout }, options);
    const part = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
    part.setAttribute("x", String(x));
    part.setAttribute("y", String(y + top));
    sheet.append(part);
  }

  const svg = new Blob([new XMLSerializer().serializeToString(sheet)], { type: "image/svg+xml" });
  const picture = format === "svg" ? svg : await rasterised(svg);
  save(picture, `optprec-stage-${transport.stage}.${format}`);
}

/**
 * The page draws each plot's title and legend; a file has to hold its own.
 * @param {import("../../figures/plot.js").Plot} plot
 * @param {string} side
 * @param {number} width
 * @returns {Element[][]} Lines of text.
 */
function captionOf(plot, side, width) {
  const { title, sided, outside = null } = /** @type {PlotContent} */ (plot.content);
  const far = !plot.zoom && resolve(outside, plot.look.time ?? 0, false, plot.look.side);
  const keys = [
    ...resolve(plot.keys(), 0, false),
    ...(far ? [{ glyph: "", colour: MUTED, text: `${far} the axes` }] : []),
  ];
  const heading = sided ? `${title}, ${side}` : title;
  const lines = [heading ? [shape("tspan", { "font-weight": "bold" }, heading)] : []];
  let used = 8 * heading.length;
  for (const { glyph, colour, text } of keys) {
    const needed = 7 * text.length + 34;
    if (used && used + needed > width) {
      lines.push([]);
      used = 0;
    }
    const symbol = shape("tspan", { fill: colour }, glyph);
    lines[lines.length - 1].push(
      shape("tspan", { dx: used ? 14 : 0, fill: MUTED }, symbol, ` ${text}`),
    );
    used += needed;
  }
  return lines;
}

/** @param {Blob} svg */
async function rasterised(svg) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(2 * WIDTH, 2 * HEIGHT);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

/**
 * @file A plot's twin in words and numbers, made from what is drawn, so that it cannot disagree.
 * It tells of the traces that have a name. The others are decoration.
 */

import { button, div, element, icon, written } from "./dom.js";
import { plainText } from "./markup.js";
import { Modal } from "./modal.js";
import { Pages } from "./pages.js";

/** @typedef {import("./plot.js").Plot} Plot */

const TABLE = "M2.5 3.5h11v9h-11zM2.5 6.5h11M6.5 3.5v9";
const [MOST_SERIES, ROWS] = [8, 50];
const short = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const long = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 6 });

/** Plotly's markup, as a sentence. @param {string} markup */
export const spoken = (markup) => `${plainText(markup.replaceAll("<br>", ", "))}.`;

/** @type {(plot: Plot, i: number) => any} */
const axisOf = ({ graph }, i) => graph.layout?.[i ? "yaxis" : "xaxis"] ?? {};
/** @type {(plot: Plot, i: number) => string} */
const nameOf = (plot, i) => plainText(axisOf(plot, i).title?.text || (i ? "value" : "position"));

/** @type {(plot: Plot, i: number, value: any, format?: Intl.NumberFormat) => string} */
function valueOn(plot, i, value, format = short) {
  const { tickvals, ticktext } = axisOf(plot, i);
  const label = ticktext?.[Array.from(tickvals).indexOf(value)];
  return plainText(label ?? (typeof value === "number" ? format.format(value + 0) : `${value}`));
}

/** @type {(plot: Plot, spot: any[]) => string} */
export const spotInWords = (plot, spot) =>
  spot.map((value, i) => `${nameOf(plot, i)} ${valueOn(plot, i, value)}`).join(", ");

/** The traces that hold data, by name. @param {Plot} plot */
function seriesOf(plot) {
  /** @type {Map<string, any[]>} */
  const series = new Map();
  // The points come before the lines around them.
  const [points, others] = [true, false].map((has) =>
    plot.shown().filter((t) => Boolean(t?.$ids) === has),
  );
  for (const trace of [...points, ...others]) {
    if (!trace?.name || trace.visible === false || trace.fill === "toself" || !trace.x?.length)
      continue;
    series.set(plainText(trace.name), [...(series.get(plainText(trace.name)) ?? []), trace]);
  }
  // Beside the captured ones, the key's "positive" means the others.
  const rest = series.has("captured") && series.get("positive");
  if (rest) series.set("positive, not captured", rest).delete("positive");
  return series;
}

/** A gap in a line is no number. @param {any} trace */
const rowsOf = ({ x, y }) =>
  Array.from(x, (_, i) => i).filter((i) =>
    [x[i], y[i]].every((v) => v !== null && !Number.isNaN(v)),
  );

/** What a bar stands for. @type {(trace: any, i: number) => string | undefined} */
function labelOf({ ids, hovertext }, i) {
  const label = (ids ?? hovertext)?.[i];
  return label && plainText(label);
}

/** @type {(plot: Plot, traces: any[]) => string} */
function summary(plot, traces) {
  const [trace, n] = [traces[0], traces.reduce((sum, { x }) => sum + x.length, 0)];
  const at = (/** @type {number} */ i) =>
    labelOf(trace, i) ?? spotInWords(plot, [trace.x[i], trace.y[i]]);
  if (n === 1) return at(0);
  if (trace.mode === "markers") return `${written(n)} points`;
  const [rows, heights] = [rowsOf(trace), trace.orientation === "h" ? trace.x : trace.y];
  const top = rows.reduce(
    (best, i) => (Math.abs(heights[i]) > Math.abs(heights[best]) ? i : best),
    rows[0],
  );
  if (!rows.length) return "nothing";
  if (trace.name === "line" && n <= 3) return lineInView(plot, trace);
  if (trace.type === "bar") return `${written(n)} bars, the largest at ${at(top)}`;
  if (rows.length < trace.x.length - 1) return "several lines";
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const peak = top === first || heights[top] === heights[last] ? "" : `, highest at ${at(top)}`;
  return `from ${at(first)} to ${at(last)}${peak}`;
}

/** A straight boundary goes on far beyond the axes. @type {(plot: Plot, trace: any) => string} */
function lineInView(plot, { x, y }) {
  const at = (/** @type {number} */ t) => [x, y].map(([from, to]) => from + t * (to - from));
  const crossings = [x, y].map(([from, to], i) =>
    plot
      .ranges()
      [i].map((edge) => (edge - from) / (to - from))
      .sort((a, b) => a - b),
  );
  const [start, end] = [
    Math.max(...crossings.map(([t]) => t)),
    Math.min(...crossings.map(([, t]) => t)),
  ];
  return start < end
    ? `from ${spotInWords(plot, at(start))} to ${spotInWords(plot, at(end))}`
    : "out of view";
}

/** @param {Plot} plot */
export function description(plot) {
  const series = [...seriesOf(plot)];
  const told = series
    .slice(0, MOST_SERIES)
    .map(([name, each]) => `${name}: ${summary(plot, each)}`);
  const more =
    series.length > MOST_SERIES ? [`${series.length - MOST_SERIES} more in the table`] : [];
  return `${[plot.content?.title || "The points", ...told, ...more].join(". ")}.`;
}

/** The button that shows a plot's numbers. @param {Plot} plot */
export const numbersButton = (plot) =>
  Object.assign(
    button("Numbers", "This plot in words, and its numbers.", () => showNumbers(plot), icon(TABLE)),
    { className: "op-numbers" },
  );

/** @param {Plot} plot */
function showNumbers(plot) {
  const rows = [...seriesOf(plot)].flatMap(([name, traces]) =>
    traces.flatMap((trace) => rowsOf(trace).map((i) => ({ name, trace, i }))),
  );
  /** @type {Record<string, (trace: any, i: number) => unknown>} */
  const extras = {
    id: (trace, i) => trace.$ids?.[i],
    name: labelOf,
    set: (trace, i) => trace.$sets?.[i],
    shade: ({ marker, $sets }, i) =>
      !$sets && ArrayBuffer.isView(marker?.color) ? short.format(marker.color[i]) : undefined,
  };
  const used = Object.keys(extras).filter((key) =>
    rows.some(({ trace, i }) => extras[key](trace, i) !== undefined),
  );
  const names = ["what", ...used, nameOf(plot, 0), nameOf(plot, 1)];
  const rowAt = (/** @type {number} */ n) => {
    const { name, trace, i } = rows[n];
    const spot = [trace.x[i], trace.y[i] + (trace.base?.[i] ?? 0)];
    const values = spot.map((value, axis) => valueOn(plot, axis, value, long));
    const cells = [name, ...used.map((key) => `${extras[key](trace, i) ?? ""}`), ...values];
    return element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));
  };
  const heads = names.map((name) => element("th", { scope: "col" }, name));
  const pages = new Pages(heads, ROWS, () => rows.length, rowAt);
  pages.turnTo(0);
  const told = element("p", {}, description(plot));
  const modal = new Modal(div("op-blocks", told, pages.sheet, pages.pager));
  modal.node.addEventListener("close", () => modal.node.remove());
  plot.node.append(modal.node);
  modal.show("numbers", plot.numbers.ariaLabel ?? "");
}

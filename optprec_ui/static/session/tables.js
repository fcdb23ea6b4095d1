/** @file A panel's tables: one of rows, a page at a time, and one of a point's features. */

import { div, element, pointButton, shape, term } from "../figures/dom.js";
import { Pages } from "../figures/pages.js";

/** @typedef {import("../views/explorer/faces.js").Faces} Faces */

const ROWS = 100;
const EFFECT =
  "How far this value moves the point, against the negatives' median of the feature. To the " +
  "right is towards being accepted.";

const tableRow = (/** @type {Content[]} */ cells) =>
  element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));

/**
 * @param {unknown} value
 * @param {string} format Such as "%.3f" or "%.5g", "point", or "text" for a point's text.
 * @param {Faces} [faces]
 */
function formatted(value, format, faces) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number" || !format) return String(value ?? "");
  const face = () => faces?.of(value) ?? [];
  if (format === "text") return face()[0] ?? "";
  if (format === "point")
    return element(
      "span",
      {},
      pointButton(value, String(value)),
      ...(faces?.arePictures ? face() : []),
    );
  const digits = Number(format.slice(2, -1));
  return format.endsWith("f") ? value.toFixed(digits) : String(Number(value.toPrecision(digits)));
}

/** @type {(block: import("./contract").TableBlock, faces?: Faces) => HTMLElement} */
export function table({ name, columns }, faces) {
  // A text is long, so it comes last.
  const points = faces?.areTexts && columns.find(({ format }) => format === "point");
  if (points) columns = [...columns, { ...points, name: "text", format: "text", help: "" }];
  const heads = columns.map(({ name, help }) => element("th", {}, term(name, help)));
  const rowAt = (/** @type {number} */ row) =>
    tableRow(columns.map(({ values, format }) => formatted(values[row], format, faces)));
  const pages = new Pages(heads, ROWS, () => columns[0]?.values.length ?? 0, rowAt);
  Object.assign(pages.sheet, { role: "region", ariaLabel: name });
  pages.turnTo(0);
  return div("op-blocks", pages.sheet, pages.pager);
}

/** A bar between two shares of the width. @type {(kind: string, ends: number[], y: number, height: number) => SVGElement} */
function bar(kind, ends, y, height) {
  const [from, to] = [Math.min(...ends), Math.max(...ends)];
  const [x, width] = [from, Math.max(to - from, 0.006)].map((share) => `${100 * share}%`);
  return shape("rect", { class: kind, x, width, y: y - height / 2, height });
}

/** @param {import("./contract").SpreadsBlock} block */
export function spreads({ rows, effect }) {
  const kinds = ["op-negatives", "op-positives"];
  const lines = rows.map((row) => {
    const boxes = row.spreads.flatMap(([low, first, , third, high], i) => [
      bar(kinds[i], [low, high], 5 + 8 * i, 1.5),
      bar(kinds[i], [first, third], 5 + 8 * i, 6),
    ]);
    const own = shape("circle", { cx: `${100 * row.place}%`, cy: 9, r: 4 });
    const about = { role: "img", "aria-label": row.help, "data-help": row.help };
    const share = `${Math.round(100 * Math.abs(row.effect))}% of the largest`;
    const pull = shape(
      "svg",
      { role: "img", "aria-label": `${row.effect < 0 ? "against" : "for"}, ${share}` },
      bar("op-zero", [0.5], 9, 18),
      bar(kinds[Number(row.effect > 0)], [0.5, 0.5 + row.effect / 2], 9, row.effect ? 8 : 0),
    );
    return tableRow([row.name, row.value, shape("svg", about, ...boxes, own), effect && pull]);
  });
  const key = kinds.map((kind) => element("span", { class: kind }, `▬ ${kind.slice(3)} `));
  const heads = [
    ["feature"],
    ["value"],
    [...key, element("span", {}, "● it")],
    [term(effect, EFFECT)],
  ];
  const head = element("tr", {}, ...heads.map((parts) => element("th", {}, ...parts)));
  return element("table", { class: "op-spreads" }, head, ...lines);
}

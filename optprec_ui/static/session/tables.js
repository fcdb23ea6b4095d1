/** @file A panel's tables, shown a page at a time: one to read, and the points to edit. */

import { button, div, element } from "../figures/dom.js";
import { Pages } from "../figures/pages.js";

const ROWS = 100;
const MOST_INPUTS = 1000;

const tableRow = (/** @type {Content[]} */ cells) =>
  element("tr", {}, ...cells.map((cell) => element("td", {}, cell)));

/**
 * @param {string} name
 * @param {Pages} pages
 */
function withPager(name, pages) {
  Object.assign(pages.sheet, { className: "op-sheet", role: "region", ariaLabel: name });
  pages.turnTo(0);
  return div("op-blocks", pages.sheet, div("op-row op-pager", pages.back, pages.place, pages.on));
}

/**
 * @param {unknown} value
 * @param {string} format Such as "%.3f" or "%.5g".
 */
function formatted(value, format) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number" || !format) return String(value ?? "");
  const digits = Number(format.slice(2, -1));
  return format.endsWith("f") ? value.toFixed(digits) : String(Number(value.toPrecision(digits)));
}

/** @param {import("./contract").TableBlock} block */
export function table({ name, columns }) {
  const heads = columns.map(({ name, help }) =>
    element("th", help ? { class: "op-term", "data-help": help } : {}, name),
  );
  const rowAt = (/** @type {number} */ row) =>
    tableRow(columns.map(({ values, format }) => formatted(values[row], format)));
  return withPager(name, new Pages(heads, ROWS, () => columns[0]?.values.length ?? 0, rowAt));
}

/**
 * @param {import("./contract").PointsBlock} block
 * @param {(rows: import("./contract").PointRow[]) => void} apply
 */
export function pointTable({ features, rows: given }, apply) {
  const rows = structuredClone(given);
  /** @param {number} i */
  const rowAt = (i) => {
    const row = rows[i];
    const name = row[0] === null ? `new row ${i + 1}` : `point ${row[0]}`;
    const cells = row[1].map((value, j) => {
      const input = element("input", { value, "aria-label": `${features[j]} of ${name}` });
      input.addEventListener("input", () => row[1].splice(j, 1, input.value));
      return input;
    });
    const flags = ["positive", "held out"].map((flag, j) => {
      const input = element("input", { type: "checkbox", "aria-label": `${name} is ${flag}` });
      input.checked = Boolean(row[2 + j]);
      input.addEventListener("change", () => row.splice(2 + j, 1, input.checked));
      return input;
    });
    const drop = () => {
      rows.splice(i, 1);
      pages.turnTo();
      pages.sheet.focus();
    };
    return tableRow([
      String(row[0] ?? ""),
      ...cells,
      ...flags,
      button(`Delete ${name}`, "", drop, "✕"),
    ]);
  };
  const heads = ["id", ...features, "positive", "held out", ""].map((n) => element("th", {}, n));
  const size = Math.max(Math.min(Math.floor(MOST_INPUTS / features.length), ROWS), 1);
  const pages = new Pages(heads, size, () => rows.length, rowAt);
  const node = withPager("Points", pages);
  const addRow = () => {
    pages.turnTo(rows.push([null, features.map(() => ""), false, false]));
    pages.body.lastElementChild?.querySelector("input")?.focus();
  };
  const buttons = [button("Add a row", "", addRow), button("Apply changes", "", () => apply(rows))];
  node.append(div("op-row", ...buttons));
  return node;
}

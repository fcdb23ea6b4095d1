/** @file A panel's tables, shown a page at a time: one to read, and the points to edit. */

import { button, element, setText, setUsable, written } from "../figures/dom.js";

const ROWS = 100;
const MOST_INPUTS = 1000;

class Pages {
  first = 0;

  /**
   * @param {string} name
   * @param {HTMLElement[]} heads
   * @param {number} size
   * @param {() => number} count
   * @param {(row: number) => HTMLElement[]} cellsOf
   */
  constructor(name, heads, size, count, cellsOf) {
    this.size = size;
    this.count = count;
    this.cellsOf = cellsOf;
    this.body = element("tbody");
    const table = element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...heads)),
      this.body,
    );
    const region = { class: "op-sheet", role: "region", "aria-label": name, tabindex: 0 };
    this.sheet = element("div", region, table);
    this.back = button("Earlier rows", "", () => this.turnTo(this.first - size), "‹");
    this.on = button("Later rows", "", () => this.turnTo(this.first + size), "›");
    this.place = element("span");
    this.pager = element("div", { class: "op-row" }, this.back, this.place, this.on);
    this.node = element("div", { class: "op-blocks" }, this.sheet, this.pager);
    this.turnTo(0);
  }

  /** @param {number} row Show the page that holds it. */
  turnTo(row) {
    const [{ size }, count] = [this, this.count()];
    const first = Math.floor(Math.max(Math.min(row, count - 1), 0) / size) * size;
    const length = Math.min(size, count - first);
    if (first !== this.first) this.sheet.scrollTop = 0;
    this.first = first;
    this.body.replaceChildren(
      ...Array.from({ length }, (_, i) => element("tr", {}, ...this.cellsOf(first + i))),
    );
    this.pager.hidden = count <= size;
    setText(this.place, `${written(first + 1)} to ${written(first + length)} of ${written(count)}`);
    setUsable(this.back, first > 0);
    setUsable(this.on, first + size < count);
  }
}

/**
 * @param {unknown} value
 * @param {string} format Such as "%.3f" or "%.5g".
 */
export function formatted(value, format) {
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
  const cellsOf = (/** @type {number} */ row) =>
    columns.map(({ values, format }) => element("td", {}, formatted(values[row], format)));
  return new Pages(name, heads, ROWS, () => columns[0]?.values.length ?? 0, cellsOf).node;
}

/**
 * @param {import("./contract").PointsBlock} block
 * @param {(rows: import("./contract").PointRow[]) => void} apply
 */
export function pointTable({ features, rows: given }, apply) {
  const rows = structuredClone(given);
  /** @param {number} i */
  const cellsOf = (i) => {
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
      pages.turnTo(pages.first);
      pages.sheet.focus();
    };
    const parts = [
      String(row[0] ?? ""),
      ...cells,
      ...flags,
      button(`Delete ${name}`, "", drop, "✕"),
    ];
    return parts.map((part) => element("td", {}, part));
  };
  const heads = ["id", ...features, "positive", "held out", ""].map((n) => element("th", {}, n));
  const size = Math.max(Math.min(Math.floor(MOST_INPUTS / features.length), ROWS), 1);
  const pages = new Pages("Points", heads, size, () => rows.length, cellsOf);
  const addRow = () => {
    pages.turnTo(rows.push([null, features.map(() => ""), false, false]));
    pages.body.lastElementChild?.querySelector("input")?.focus();
  };
  const buttons = [button("Add a row", "", addRow), button("Apply changes", "", () => apply(rows))];
  pages.node.append(element("div", { class: "op-row" }, ...buttons));
  return pages.node;
}

/** @file The table with a row for each contender, which is also the plots' legend. */

import { button, element, icon, setPressed, tint } from "../../figures/dom.js";
import { DASHES } from "../../figures/paint.js";

/**
 * @typedef {{text: string, strong: boolean, help: string}} Cell
 * @typedef {{name: string, colour: string, dash: string, help: string, aim?: string, cells: Cell[]}} Row
 * @typedef {{head: Cell[], rows: Row[]}} TableContent
 */

export class Table {
  node = element("table", { class: "op-contenders" });
  /** The contender that a click has singled out. @type {string | null} */
  #pinned = null;
  /** @type {Map<string, HTMLElement>} */
  #buttons = new Map();

  /** @param {(name: string | null) => void} singleOut */
  constructor(singleOut) {
    this.singleOut = singleOut;
    this.node.addEventListener("pointerleave", () => singleOut(this.#pinned));
  }

  /** @param {TableContent | undefined} content */
  load(content) {
    this.node.hidden = !content;
    if (!content) return;
    const focused = document.activeElement;
    const heads = content.head.map(({ text, help }) =>
      element("th", { scope: "col", "data-help": help }, text),
    );
    this.node.replaceChildren(
      element("thead", {}, element("tr", {}, element("td"), ...heads)),
      element("tbody", {}, ...content.rows.map((row) => this.#row(row))),
    );
    if (focused instanceof HTMLElement && this.node.contains(focused)) focused.focus();
  }

  /** @param {Row} row */
  #row(row) {
    const cells = row.cells.map(({ text, strong }) =>
      element("td", {}, strong ? element("strong", {}, text) : text),
    );
    const head = element("th", { scope: "row" }, this.#buttons.get(row.name) ?? this.#button(row));
    if (row.aim) head.append(element("small", {}, row.aim));
    const node = element("tr", { "data-contender": row.name }, head, ...cells);
    node.addEventListener("pointerenter", () => this.singleOut(row.name));
    return node;
  }

  /** @param {Row} row */
  #button({ name, colour, dash, help }) {
    const swatch = icon("M-10 8h36");
    tint(swatch, colour);
    swatch.style.stroke = "var(--op-own)";
    swatch.style.strokeDasharray = String(DASHES[dash]?.map((length) => 2.4 * length) ?? "");
    const pin = () => {
      this.#pinned = this.#pinned === name ? null : name;
      for (const [other, node] of this.#buttons) setPressed(node, other === this.#pinned);
      this.singleOut(this.#pinned);
    };
    const node = button(name, `${help} Click to single it out.`, pin, swatch, name);
    setPressed(node, false);
    this.#buttons.set(name, node);
    return node;
  }
}

/** @file A long table, shown a page at a time. */

import { button, div, element, setText, setUsable, written } from "./dom.js";

export class Pages {
  first = 0;
  body = element("tbody");
  /** Says which rows are on show. */
  place = element("span");
  /** @type {(range: string, last: boolean) => string} */
  describe = (range) => `${range} of ${written(this.count())}`;

  /**
   * @param {HTMLElement[]} heads
   * @param {number} size
   * @param {() => number} count
   * @param {(row: number) => HTMLElement} rowAt
   */
  constructor(heads, size, count, rowAt) {
    this.size = size;
    this.count = count;
    this.rowAt = rowAt;
    const head = element("thead", {}, element("tr", {}, ...heads));
    const table = element("table", {}, head, this.body);
    this.sheet = element("div", { class: "op-rows", tabindex: 0 }, table);
    this.back = button("Earlier rows", "", () => this.turnTo(this.first - this.size), "‹");
    this.on = button("Later rows", "", () => this.turnTo(this.first + this.size), "›");
    this.pager = div("op-row op-pager", this.back, this.place, this.on);
  }

  /** @param {number} row Show the page that holds it. */
  turnTo(row = this.first) {
    const [{ size }, count] = [this, this.count()];
    const first = Math.floor(Math.max(Math.min(row, count - 1), 0) / size) * size;
    const end = Math.min(first + size, count);
    if (first !== this.first) this.sheet.scrollTop = 0;
    this.first = first;
    this.body.replaceChildren(
      ...Array.from({ length: end - first }, (_, i) => this.rowAt(first + i)),
    );
    setText(this.place, this.describe(`${written(first + 1)} to ${written(end)}`, end === count));
    setUsable(this.back, first > 0);
    setUsable(this.on, end < count);
  }
}

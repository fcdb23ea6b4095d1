/** @file A long table, shown a page at a time. */

import { button, element, setText, setUsable, written } from "./dom.js";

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
   * @param {string[]} names Of the buttons that turn back and on.
   */
  constructor(heads, size, count, rowAt, names = ["Earlier rows", "Later rows"]) {
    this.size = size;
    this.count = count;
    this.rowAt = rowAt;
    const head = element("thead", {}, element("tr", {}, ...heads));
    this.sheet = element("div", { tabindex: 0 }, element("table", {}, head, this.body));
    this.back = button(names[0], "", () => this.turnTo(this.first - size), "‹");
    this.on = button(names[1], "", () => this.turnTo(this.first + size), "›");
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

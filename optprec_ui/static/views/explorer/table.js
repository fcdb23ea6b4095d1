/** @file The ranked list as a table, a page at a time. */

import { button, element, listen, section, setShown, tint, written } from "../../figures/dom.js";
import { Pages } from "../../figures/pages.js";

/** @param {import("../../session/contract").CutState} [cut] What lies before it, and after it. */
export const verdicts = (cut) =>
  cut?.kind ? ["flagged", "not flagged"] : ["accepted", "rejected"];

const PAGE = 100;
const HEADS = ["Rank", "Point", "Captured at", "Precision", "Verdict"];

export class RankingTable {
  /** @type {import("./order.js").Order | null} */
  #order = null;
  /** @type {Film | null} */
  #film = null;
  /** Told of the place that is pointed at. @type {(place: number | null) => void} */
  onPoint = () => {};
  onToggle = () => {};

  constructor() {
    this.pages = new Pages(
      HEADS.map((text) => element("th", { scope: "col" }, text)),
      PAGE,
      () => this.#order?.length ?? 0,
      (place) => this.#row(place),
      ["Better ranks", "Worse ranks"],
    );
    const { sheet, body, place, back, on } = this.pages;
    this.pages.describe = (range, last) => {
      if (!this.#order) return "No ranking yet";
      const { size, length } = this.#order;
      return `${range} of ${written(size)}${last && length < size ? "; the rest is in Export" : ""}`;
    };
    sheet.setAttribute("role", "group");
    sheet.setAttribute("aria-label", "Rows of the ranking");
    const toCut = button("To the cut", "Go to the bar in the list.", () =>
      this.open(this.#order?.cut ?? 0),
    );
    const close = button("Close the table", "", () => this.close(), "✕");
    const header = element("header", {}, element("b", {}, place), back, on, toCut, close);
    this.node = section("op-inset op-table", "Ranking table", header, sheet);
    listen(body, ["pointerover", "pointerleave"], ({ target }) => {
      const row = target.closest("tr");
      this.onPoint(row ? Number(row.dataset.place) : null);
    });
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  get isOpen() {
    return !this.node.hidden;
  }

  /** @param {number} place The one to bring into view. */
  open(place) {
    const opening = !this.isOpen;
    const { sheet, body } = this.pages;
    this.node.hidden = false;
    this.pages.turnTo(place);
    const row = /** @type {HTMLElement | null} */ (
      body.querySelector(`[data-place="${place}"]`) ?? body.lastChild
    );
    sheet.scrollTop = (row?.offsetTop ?? 0) - sheet.clientHeight / 2;
    if (opening) sheet.focus();
    this.onToggle();
  }

  close() {
    setShown(this.node, false);
    this.onToggle();
  }

  /**
   * @param {import("./order.js").Order | null} order
   * @param {Film} film
   */
  show(order, film) {
    [this.#order, this.#film] = [order, film];
    if (this.isOpen) this.pages.turnTo();
  }

  /** @param {number} place */
  #row(place) {
    const order = /** @type {import("./order.js").Order} */ (this.#order);
    const { name, positive, set, rank, found, ties } = order.at(place);
    const { palette, frames, cut } = /** @type {Film} */ (this.#film);
    const mark = element("i", {
      class: positive ? `op-circle${set === null ? " op-hollow" : ""}` : "op-cross",
    });
    tint(mark, set === null ? palette[positive ? "positive" : "negative"] : frames[set].colour);
    const cells = [
      [`${written(rank)}${ties ? ", tied" : ""}`],
      [mark, `${positive ? "positive" : "negative"} ${name}`],
      [set === null ? "" : `stage ${set}`],
      [positive ? `${found}/${rank} = ${(found / rank).toFixed(2)}` : ""],
      [verdicts(cut)[Number(place >= order.cut)]],
    ];
    const attributes = { "data-place": place, class: place < order.cut ? "op-accepted" : "" };
    return element("tr", attributes, ...cells.map((cell) => element("td", {}, ...cell)));
  }
}

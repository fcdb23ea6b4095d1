/** @file The ranked list as a table, a page at a time. */

import { button, element, setShown, setUsable, tint, written } from "../../figures/dom.js";

/** @param {import("../../session/contract").CutState} [cut] What lies before it, and after it. */
export const verdicts = (cut) =>
  cut?.kind ? ["flagged", "not flagged"] : ["accepted", "rejected"];

const PAGE = 100;
const HEADS = ["Rank", "Point", "Captured at", "Precision", "Verdict"];

export class RankingTable {
  /** @type {import("./order.js").Order | null} */
  #order = null;
  /** @type {import("../../session/contract").Film | null} */
  #film = null;
  #page = 0;
  /** Told of the place that is pointed at. @type {(place: number | null) => void} */
  onPoint = () => {};
  onToggle = () => {};

  constructor() {
    this.title = element("b");
    this.body = element("tbody");
    const heads = HEADS.map((text) => element("th", { scope: "col" }, text));
    const table = element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...heads)),
      this.body,
    );
    this.scroller = element(
      "div",
      { tabindex: 0, role: "group", "aria-label": "Rows of the ranking" },
      table,
    );
    this.earlier = button("Better ranks", "", () => this.open((this.#page - 1) * PAGE), "‹");
    this.later = button("Worse ranks", "", () => this.open((this.#page + 1) * PAGE), "›");
    const toCut = button("To the cut", "Go to the bar in the list.", () =>
      this.open(this.#order?.cut ?? 0),
    );
    const close = button("Close the table", "", () => this.close(), "✕");
    const header = element("header", {}, this.title, this.earlier, this.later, toCut, close);
    this.node = element(
      "section",
      { class: "op-table", "aria-label": "Ranking table", hidden: "" },
      header,
      this.scroller,
    );
    this.body.addEventListener("pointerover", ({ target }) => {
      const row = /** @type {Element} */ (target).closest("tr");
      this.onPoint(row ? Number(row.dataset.place) : null);
    });
    this.body.addEventListener("pointerleave", () => this.onPoint(null));
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
  }

  get isOpen() {
    return !this.node.hidden;
  }

  /** @param {number} place The one to bring into view. */
  open(place) {
    const opening = !this.isOpen;
    const listed = Math.max(Math.min(place, (this.#order?.length ?? 0) - 1), 0);
    this.#page = Math.floor(listed / PAGE);
    this.node.hidden = false;
    this.#fill();
    const row = /** @type {HTMLElement | undefined} */ (this.body.children[listed % PAGE]);
    this.scroller.scrollTop = (row?.offsetTop ?? 0) - this.scroller.clientHeight / 2;
    if (opening) this.scroller.focus();
    this.onToggle();
  }

  close() {
    setShown(this.node, false);
    this.onToggle();
  }

  /**
   * @param {import("./order.js").Order | null} order
   * @param {import("../../session/contract").Film} film
   */
  show(order, film) {
    [this.#order, this.#film] = [order, film];
    if (this.isOpen) this.#fill();
  }

  #fill() {
    const [order, length] = [this.#order, this.#order?.length ?? 0];
    this.#page = Math.min(this.#page, Math.floor(Math.max(length - 1, 0) / PAGE));
    const [from, to] = [this.#page * PAGE, Math.min((this.#page + 1) * PAGE, length)];
    const unlisted = order && to === length && length < order.size ? "; the rest is in Export" : "";
    this.title.textContent = order
      ? `${written(from + 1)} to ${written(to)} of ${written(order.size)}${unlisted}`
      : "No ranking yet";
    setUsable(this.earlier, from > 0);
    setUsable(this.later, to < length);
    const rows = order
      ? Array.from({ length: to - from }, (_, i) => this.#row(order, from + i))
      : [];
    this.body.replaceChildren(...rows);
  }

  /**
   * @param {import("./order.js").Order} order
   * @param {number} place
   */
  #row(order, place) {
    const { name, positive, set, rank, found, ties } = order.at(place);
    const { palette, frames, cut } = /** @type {import("../../session/contract").Film} */ (
      this.#film
    );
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

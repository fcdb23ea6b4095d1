/** @file The one table of points: the ranking with its features, to sort, search, filter and edit. */

import {
  button,
  div,
  element,
  listen,
  pointButton,
  setPressed,
  setShown,
  tint,
  written,
} from "../../../figures/dom.js";
import { Pages } from "../../../figures/pages.js";
import { Drafts } from "./drafts.js";

/**
 * @typedef {import("../order.js").Order} Order
 * @typedef {{id: number, place: number, at: number}} Row
 *   Its `place` in the order on show, and where it is `at` in the film's points. Either may be -1.
 * @typedef {{name: string, cell: (row: Row) => Content[], key?: (row: Row) => number | string}} Column
 */

const [MOST_ROWS, MOST_CELLS] = [100, 3000];
/** For a negative and a positive, after the cut and before it. */
const OUTCOMES = [
  ["rejected", "false alarm"],
  ["missed", "found"],
];
const FILTERS = {
  all: "All",
  found: "Found",
  missed: "Missed",
  "false alarm": "False alarms",
  lit: "Lit up",
};

export class PointTable {
  /** @type {Order | null} */
  #order = null;
  /** @type {Row[]} */
  #rows = [];
  #sort = { name: "Rank", sign: 1 };
  #wantsToEdit = false;
  /** What the rows on show were made from. @type {unknown[]} */
  #made = [];
  /** The place to bring into view. @type {number | null} */
  #wanted = null;
  /** Told of the place that is pointed at. @type {(place: number | null) => void} */
  onPoint = () => {};

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const name = "Search by id";
    this.search = element("input", { type: "search", "aria-label": name, placeholder: name });
    this.filter = element("select", { "aria-label": "Show only" });
    this.filter.append(...Object.entries(FILTERS).map(([value, text]) => new Option(text, value)));
    for (const control of [this.search, this.filter])
      control.addEventListener("input", () => this.#fill(0));
    this.search.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") player.card.open(this.#rows[0]?.id ?? (Number(this.#sought) || null));
    });
    this.drafts = new Drafts((row) => this.#fill(row));
    this.edit = button("Edit", "Change, add and delete points by keyboard.", () => {
      this.#wantsToEdit = !this.#editing;
      this.#fill(0);
    });
    this.toCut = button("To the cut", "Go to the bar in the list.", () =>
      this.goTo(this.#order?.cut ?? 0),
    );
    this.pages = new Pages(
      [],
      MOST_ROWS,
      () => this.#rows.length,
      () => element("tr"),
    );
    const { sheet, body, place, back, on } = this.pages;
    this.pages.describe = (range, last) => {
      const cut = last && this.#order && this.#order.length < this.#order.size;
      const count = this.#rows.length;
      return count
        ? `${range} of ${written(count)}${cut ? "; the rest is in Export" : ""}`
        : "None";
    };
    Object.assign(sheet, { role: "group", ariaLabel: "Rows of the ranking" });
    const tools = div("op-row", this.search, this.filter, this.toCut, this.edit);
    const pager = div("op-row", back, place, on, this.drafts.node);
    this.node = element(
      "div",
      { class: "op-table", "aria-label": "Ranking table" },
      tools,
      sheet,
      pager,
    );
    listen(body, ["pointerover", "pointerleave"], ({ target }) => {
      const place = Number(target.closest("tr")?.dataset.place ?? -1);
      this.onPoint(place < 0 ? null : place);
    });
  }

  get #points() {
    return this.player.film?.points;
  }

  get #editable() {
    return Boolean(this.#points?.editable && this.drafts.onApply);
  }

  /** Without a run there is nothing else to do. */
  get #editing() {
    return this.#editable && (this.#wantsToEdit || !this.player.film?.frames.length);
  }

  get #sought() {
    return this.search.value.trim().replace(/^#/, "").toLowerCase();
  }

  /** Bring a place of the ranking into view. @param {number} place */
  goTo(place) {
    [this.search.value, this.filter.value, this.#wantsToEdit] = ["", "all", false];
    [this.#sort, this.#wanted, this.#made] = [{ name: "Rank", sign: 1 }, place, []];
    this.player.draw();
  }

  /** @param {Order | null} order */
  show(order) {
    const { film, lighting } = this.player;
    const made = [film, order?.list, order?.stage, lighting.ids];
    if (this.node.hidden || made.every((each, i) => each === this.#made[i])) return;
    const newlyLit = lighting.ids !== (this.#made[3] ?? null) && this.#wanted === null;
    if (newlyLit) this.filter.value = lighting.ids ? "lit" : "all";
    [this.#order, this.#made] = [order, made];
    if (this.#points) this.drafts.load(this.#points);
    this.#fill(this.#wanted ?? undefined);
    const { sheet, body } = this.pages;
    const row = /** @type {HTMLElement | null} */ (
      body.querySelector(`[data-place="${this.#wanted}"]`) ?? body.lastChild
    );
    if (this.#wanted !== null) sheet.scrollTop = (row?.offsetTop ?? 0) - sheet.clientHeight / 2;
    this.#wanted = null;
  }

  /** @param {number} [row] The one whose page to show. */
  #fill(row) {
    const [columns, editing, { name, sign }] = [this.#columns(), this.#editing, this.#sort];
    const key = columns.find((column) => column.name === name)?.key;
    const keyed = this.#chosenRows().map((each) => ({ each, key: key?.(each) ?? "" }));
    const exact = (/** @type {Row} */ { id }) => Number(String(id) === this.#sought);
    // A row without a value comes last in either direction.
    keyed.sort(
      (a, b) =>
        exact(b.each) - exact(a.each) ||
        Number(a.key === "") - Number(b.key === "") ||
        sign * (Number(a.key > b.key) - Number(a.key < b.key)),
    );
    this.#rows = keyed.map(({ each }) => each);
    if (editing) this.#rows = this.drafts.among(this.#rows);

    const { pages } = this;
    const sorting = pages.sheet.querySelector("th :focus")?.textContent;
    const heads = columns.map((column) => this.#head(column));
    pages.sheet.querySelector("thead tr")?.replaceChildren(...heads);
    heads
      .find((head) => head.textContent === sorting)
      ?.querySelector("button")
      ?.focus();
    pages.size = Math.max(Math.min(Math.floor(MOST_CELLS / columns.length), MOST_ROWS), 1);
    pages.rowAt = (i) => {
      const { place } = this.#rows[i];
      const accepted = place >= 0 && place < (this.#order?.cut ?? 0);
      const cells = columns.map(({ cell }) => element("td", {}, ...cell(this.#rows[i])));
      return element("tr", { "data-place": place, class: accepted ? "op-accepted" : "" }, ...cells);
    };
    pages.turnTo(row);
    setPressed(this.edit, editing);
    setShown(this.edit, this.#editable && Boolean(this.player.film?.frames.length));
    setShown(this.toCut, Boolean(this.#order) && !editing);
    setShown(this.filter, Boolean(this.#order));
    setShown(this.drafts.node, editing);
    this.filter.options[4].hidden = !this.player.lighting.ids;
  }

  /** The side on show; and the other too, for a search, an edit or the points that are lit. */
  #chosenRows() {
    const [order, points, sought, only] = [
      this.#order,
      this.#points,
      this.#sought,
      this.filter.value,
    ];
    const others = new Map(Array.from(points?.ids ?? [], (id, at) => [Number(id), at]));
    /** @type {Row[]} */
    const rows = Array.from(order?.places ?? [], (listed, place) => {
      const id = order?.list.ids[Number(listed)];
      const at = others.get(id) ?? -1;
      others.delete(id);
      return { id, place, at };
    });
    if (!order || sought || this.#editing || only === "lit")
      for (const [id, at] of others) rows.push({ id, place: -1, at });
    return rows.filter(
      (row) =>
        (String(row.id).startsWith(sought) ||
          `${this.#ownName(row)} ${this.player.faces.textOf(row.id)}`
            .toLowerCase()
            .includes(sought)) &&
        (only === "lit"
          ? this.player.lighting.ids?.has(row.id)
          : only === "all" || !order || this.#outcome(row) === only),
    );
  }

  /** @param {Row} row */
  #ownName = ({ place, at }) =>
    this.#points?.names[at] ?? this.#order?.list.names?.[this.#order.places[place]] ?? "";

  /** @param {Row} row */
  #outcome({ place, at }) {
    const order = this.#order;
    if (order && place >= 0)
      return OUTCOMES[Number(order.kind(place) > -2)][Number(place < order.cut)];
    return this.#points?.heldOut[at] ? "held out" : "training";
  }

  /** @returns {Column[]} */
  #columns() {
    const [order, points] = [this.#order, this.#points];
    if (this.#editing) return this.drafts.columns();
    /** @type {(name: string, key: (row: Row) => number | string, text?: (row: Row) => string) => Column} */
    const plain = (name, key, text = (row) => String(key(row))) => ({
      name,
      key,
      cell: (row) => [key(row) === "" ? "" : text(row)],
    });
    const entry = (/** @type {Row} */ { place }) => /** @type {Order} */ (order).at(place);
    const stage = (/** @type {Row} */ { place }) => {
      const first = order?.list.events[order.places[place]] ?? -1;
      return first >= 0 && first <= (order?.stage ?? 0) ? first : "";
    };
    const precision = (/** @type {Row} */ row) =>
      order && row.place >= 0 && order.kind(row.place) > -2
        ? entry(row).found / entry(row).rank
        : "";
    return [
      plain(
        "Rank",
        ({ place }) => (place < 0 ? "" : place),
        (row) => `${written(entry(row).rank)}${entry(row).ties ? ", tied" : ""}`,
      ),
      { name: "Point", key: ({ id }) => id, cell: (row) => this.#point(row) },
      plain("Stage", stage),
      plain("Precision", precision, (row) => {
        const { found, rank } = entry(row);
        return `${found}/${rank} = ${(found / rank).toFixed(2)}`;
      }),
      plain("Outcome", (row) => this.#outcome(row)),
      ...(points?.features ?? []).map(({ name, values, words }) =>
        plain(
          ["Rank", "Point", "Stage", "Precision", "Outcome"].includes(name)
            ? `${name} (feature)`
            : name,
          ({ at }) => values[at] ?? "",
          ({ at }) => words[values[at]] ?? String(Number(values[at].toPrecision(5))),
        ),
      ),
    ];
  }

  /** @param {Row} row */
  #point(row) {
    const { palette, frames } = /** @type {Film} */ (this.player.film);
    const kind =
      row.place < 0
        ? this.#points?.positive[row.at]
          ? -1
          : -2
        : (this.#order?.kind(row.place) ?? -2);
    const label = kind > -2 ? "positive" : "negative";
    const shape = kind > -2 ? `op-circle${kind < 0 ? " op-hollow" : ""}` : "op-cross";
    const mark = element("i", { class: shape });
    tint(mark, kind < 0 ? palette[label] : frames[kind].colour);
    const own = this.#ownName(row);
    const name = `${label} ${row.id}${own ? ` (“${own}”)` : ""}`;
    return [
      mark,
      this.player.card.offered ? pointButton(row.id, name) : name,
      ...this.player.faces.of(row.id),
    ];
  }

  /** @param {Column} column */
  #head({ name, key }) {
    const { name: sorted, sign } = this.#sort;
    const sort = () => {
      this.#sort = { name, sign: name === sorted ? -sign : 1 };
      this.#fill(0);
    };
    const head = element(
      "th",
      { scope: "col" },
      key ? button(`Sort by ${name}`, "", sort, name) : name,
    );
    if (name === sorted) head.ariaSort = sign > 0 ? "ascending" : "descending";
    return head;
  }
}

/** @file The ranked list as a strip of circles and crosses, best first. */

import { element, listen, setText, tint, written } from "../../figures/dom.js";
import { laidOut, PICTURE_WIDTHS, WIDTHS } from "./folding.js";

/**
 * @typedef {import("./folding.js").Piece} Piece
 * @typedef {import("./order.js").Order} Order
 * @typedef {object} Look
 * @property {Film} film
 * @property {number | null} next The id of the negative that is removed next.
 * @property {number | null} chosenSet
 * @property {import("./faces.js").Faces} faces
 * @property {Set<number> | null} lit The ids that are lit up, if any.
 */

/** A narrower strip than this many marks takes a second row. */
const LEAST_IN_ONE_ROW = 45;
/** A picture is up to this many times as wide as a mark. */
const PICTURE_PITCHES = 2.4;
const short = new Intl.NumberFormat("en-US", { notation: "compact" });
const counted = (/** @type {number} */ n) => (n < 10_000 ? written(n) : short.format(n));

export class Strip {
  /** @type {Order | null} */
  order = null;
  /** @type {Look | null} */
  #look = null;
  /** What is on show, by a key that a point keeps as it moves. @type {Map<string, {node: HTMLElement, piece: Piece}>} */
  #shown = new Map();
  /** The sets whose first piece has been drawn. @type {Set<number>} */
  #named = new Set();
  #size = { width: 0, pitch: 16 };
  /** The place that the keyboard is at. */
  #cursor = 0;
  /** Told of the piece that is pointed at. @type {(piece: Piece | null) => void} */
  onPoint = () => {};
  /** Told of a click on a piece, or of Enter. @type {(piece: Piece, byPointer: boolean) => void} */
  onOpen = () => {};

  /** @param {AbortSignal} signal */
  constructor(signal, name = "Ranking") {
    this.node = element("div", {
      class: "op-strip",
      role: "listbox",
      tabindex: 0,
      "aria-label": name,
      "aria-orientation": "horizontal",
    });
    const observer = new ResizeObserver(() => {
      if (!this.#measure()) return;
      // Later, since the strip's own height may change with it.
      requestAnimationFrame(() => this.#look && this.show(this.order, this.#look, false));
    });
    observer.observe(this.node);
    signal.addEventListener("abort", () => observer.disconnect());

    const pieceAt = (/** @type {Event} */ { target }) =>
      [...this.#shown.values()].find(
        ({ node, piece }) => piece.type !== "cut" && node.contains(/** @type {Node} */ (target)),
      )?.piece ?? null;
    listen(this.node, ["pointerover", "pointerleave"], (event) => {
      if (event.pointerType !== "touch") this.onPoint(pieceAt(event));
    });
    this.node.addEventListener("click", (event) => {
      const piece = pieceAt(event);
      if (piece) this.onOpen(piece, true);
      // After the drawing, which would take the tip away.
      if (piece?.type === "mark") requestAnimationFrame(() => this.onPoint(piece));
    });
    this.node.addEventListener("focus", () => this.node.matches(":focus-visible") && this.#walk(0));
    this.node.addEventListener("blur", () => this.onPoint(null));
    this.node.addEventListener("keydown", (event) => {
      const stride = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
      const piece = event.key === "Enter" && this.#walk(0);
      if (piece) this.onOpen(piece, false);
      if (!stride) return;
      event.preventDefault();
      this.#walk(stride);
    });
  }

  /**
   * @param {Order | null} order Null before there is a ranking.
   * @param {Look} look
   * @param {boolean} moving Whether points slide to their new places.
   */
  show(order, look, moving) {
    const sameFilm = look.film === this.#look?.film;
    [this.order, this.#look] = [order, look];
    if (!this.#size.width) this.#measure();
    const [{ width }, pictured] = [this.#size, look.faces.arePictures];
    if (!width) return;
    const roomy = Math.floor(
      Math.min(Math.max(width / 26, 28), PICTURE_PITCHES * this.#size.pitch),
    );
    const pitch = pictured ? roomy : this.#size.pitch;
    const across = Math.max(Math.floor(width / pitch), pictured ? 12 : 16);
    const rows = across < (pictured ? 24 : LEAST_IN_ONE_ROW) ? 2 : 1;
    this.node.classList.toggle("op-pictured", pictured);
    this.node.classList.toggle("op-moving", moving);
    this.node.style.cssText = `--op-pitch: ${pitch}px; --op-rows: ${rows}`;

    const before = this.#shown;
    this.#shown = new Map();
    this.#named.clear();
    for (const [piece, slot] of order ? laidOut(order, across, rows, this.#widths) : []) {
      const entry = piece.type === "mark" ? order?.at(piece.from) : undefined;
      const key = entry ? `${entry.id}` : piece.type === "cut" ? "cut" : `${piece.type} ${slot}`;
      const node = before.get(key)?.node ?? element("span");
      if (entry && !(sameFilm && before.has(key)))
        node.replaceChildren(...(pictured ? look.faces.of(entry.id) : []));
      before.delete(key);
      this.#shown.set(key, { node, piece });
      this.#dress(node, piece, entry);
      node.style.translate = `${(slot % across) * pitch}px calc(${Math.floor(slot / across)} * var(--op-row))`;
    }
    for (const { node } of before.values()) node.remove();
    this.#putInOrder();
  }

  /** @returns {boolean} Whether its size has changed. */
  #measure() {
    const [before, { width }] = [this.#size, this.node.getBoundingClientRect()];
    const pitch = Math.round(1.1 * parseFloat(getComputedStyle(this.node).fontSize));
    this.#size = { width, pitch };
    return width !== before.width || pitch !== before.pitch;
  }

  get #widths() {
    return this.#look?.faces.arePictures ? PICTURE_WIDTHS : WIDTHS;
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {number | null} How many places lie before it, going by the nearest piece.
   */
  placeAt({ clientX: x, clientY: y }) {
    let [place, least] = [/** @type {number | null} */ (null), Infinity];
    for (const { node, piece } of this.#shown.values()) {
      const { left, right, top, height, width } = node.getBoundingClientRect();
      const distance =
        Math.max(left - x, x - right, 0) + 1000 * Math.round(Math.abs(top + height / 2 - y) / 4);
      if (distance >= least) continue;
      const share = Math.min(Math.max((x - left) / width, 0), 1);
      [place, least] = [Math.round(piece.from + share * (piece.to - piece.from)), distance];
    }
    return place;
  }

  /**
   * Single out the piece that holds a place, or none.
   * @param {number | null} place
   * @returns {HTMLElement | null}
   */
  highlight(place) {
    let found = null;
    for (const { node, piece } of this.#shown.values()) {
      const holds = place !== null && piece.from <= place && place < piece.to;
      if (holds) found = node;
      if (holds !== (node.getAttribute("aria-selected") === "true"))
        node.setAttribute("aria-selected", String(holds));
    }
    return found;
  }

  /**
   * @param {HTMLElement} node
   * @param {Piece} piece
   * @param {import("./order.js").Entry} [entry]
   */
  #dress(node, { type, from, to }, entry) {
    const order = /** @type {Order} */ (this.order);
    const { film, next, chosenSet, lit } = /** @type {Look} */ (this.#look);
    if (type === "cut") {
      node.className = "op-cut";
      node.setAttribute("aria-hidden", "true");
      return;
    }
    const kind = type === "mixture" ? -1 : order.kind(from);
    const classes = [
      entry ? (entry.positive ? "op-circle" : "op-cross") : `op-fold op-${type}`,
      kind === -1 && "op-hollow",
      from < order.cut && "op-accepted",
      entry?.ties && "op-tied",
      entry?.id === next && "op-next",
      ((chosenSet !== null && kind !== chosenSet) || (entry && lit?.has(entry.id) === false)) &&
        "op-unlit",
    ];
    node.className = classes.filter(Boolean).join(" ");
    const plain = entry?.id === next ? "support" : kind === -2 ? "negative" : "positive";
    tint(node, kind < 0 ? film.palette[plain] : film.frames[kind].colour);
    node.setAttribute("role", "option");
    Object.assign(node.dataset, { from, to }, entry && { id: entry.id });
    // The first of each set bears its number, so that colour is not the only cue.
    node.dataset.set = kind >= 0 && !this.#named.has(kind) ? `${kind}` : "";
    this.#named.add(kind);
    const about = kind >= 0 ? `set ${kind}` : from < order.cut ? "accepted" : "rejected";
    if (entry) {
      const who = `${entry.positive ? "Positive" : "Negative"} ${entry.id}`;
      node.ariaLabel = who;
      node.ariaDescription = `rank ${entry.rank}, ${about}`;
      return;
    }
    node.ariaDescription = `ranks ${from + 1} to ${to}, ${about}`;
    const [n, positives] = [to - from, order.positivesIn(from, to)];
    node.style.width = `calc(${this.#widths[type]} * var(--op-pitch))`;
    const mixed = `${counted(n)} more${positives ? `, ${counted(positives)}\u00a0○` : " ✕"}`;
    setText(node, type === "run" ? counted(n) : mixed);
    node.dataset.glyph = type === "run" ? (kind === -2 ? "✕" : kind === -1 ? "○" : "●") : "";
  }

  /** For a screen reader. Moving an element ends its transition, so that waits until they have. */
  #putInOrder() {
    const nodes = [...this.#shown.values()].map(({ node }) => node);
    if (this.node.classList.contains("op-moving"))
      this.node.append(...nodes.filter((node) => !node.isConnected));
    else if (nodes.some((node, i) => this.node.children[i] !== node))
      this.node.replaceChildren(...nodes);
  }

  /** Call when a motion has ended. */
  settle() {
    this.node.classList.remove("op-moving");
    this.#putInOrder();
  }

  /** @param {number} stride In pieces. */
  #walk(stride) {
    const pieces = [...this.#shown.values()]
      .map(({ piece }) => piece)
      .filter(({ type }) => type !== "cut");
    const now = pieces.findIndex(({ to }) => this.#cursor < to);
    const piece = pieces[Math.min(Math.max(Math.max(now, 0) + stride, 0), pieces.length - 1)];
    this.#cursor = piece?.from ?? 0;
    this.onPoint(piece ?? null);
    this.node.ariaActiveDescendantElement = this.highlight(this.#cursor);
    return piece;
  }
}

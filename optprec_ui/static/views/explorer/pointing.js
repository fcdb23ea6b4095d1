/** @file What is pointed at in the list, the scatter or the curve lights up in all three, and is told. */

import { element, listen, written } from "../../figures/dom.js";
import { Tip } from "../../figures/help.js";
import { hoverText, richText } from "../../figures/markup.js";

/**
 * @typedef {import("../../figures/painted.js").PaintedPlot} PaintedPlot
 * @typedef {import("./order.js").Entry} Entry
 */

export class Pointing {
  /**
   * @param {Player} player
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(player, root, signal) {
    this.player = player;
    this.tip = new Tip(root, "tooltip");
    this.tip.node.classList.add("op-pointed");
    for (const plot of player.plots) this.follow(plot);
    player.strip.onPoint = (piece) => this.#inStrip(piece);
    player.otherModel.strip.onPoint = (piece) => this.#inOtherModel(piece);
    player.inspector.table.onPoint = (place) =>
      this.#link(place === null ? null : (player.strip.order?.at(place) ?? null));
    listen(window, ["pointerdown", "scroll"], () => this.clear(), { capture: true, signal });
  }

  /** @param {PaintedPlot} plot */
  follow(plot) {
    listen(plot.graph, ["pointermove", "pointerup", "pointerleave"], (event) => {
      // A finger points as it lifts, and a mouse until it is pressed or leaves.
      const [byFinger, lifted] = [event.pointerType === "touch", event.type === "pointerup"];
      if (byFinger !== lifted) return;
      if (event.type === "pointerleave" || (!byFinger && event.buttons)) return this.clear();
      const point = () => this.inPlot(plot, plot.pixelOf(event));
      // A tap also opens a card, and that drawing would take the tip away.
      if (byFinger) requestAnimationFrame(() => requestAnimationFrame(point));
      else point();
    });
  }

  clear() {
    this.tip.hide();
    this.#link(null);
  }

  /**
   * @param {PaintedPlot} plot
   * @param {Pair} pixel
   */
  inPlot(plot, pixel) {
    const { curve, strip } = this.player;
    this.clear();
    if (!plot.graph.layout || !plot.holds(pixel)) return;
    const part = plot.partAt(pixel, (trace) => trace.hovertemplate);
    const id = part?.trace.$ids?.[part.index];
    let entry = id === undefined ? null : (strip.order?.withId(id) ?? null);
    if (!part && plot === curve) entry = strip.order?.atRecall(plot.toData(pixel)[0]) ?? null;
    if (!part && !entry) return;
    this.#link(entry);
    if (part?.trace.$ids) plot.highlight([part.trace.x[part.index], part.trace.y[part.index]]);
    const { left, top } = plot.surface.getBoundingClientRect();
    const [x, y] = [left + pixel[0], top + pixel[1]];
    const place = { left: x + 14, top: y - 14, bottom: y + 14 };
    const head = part ? richText(hoverText(part.trace, part.index)) : undefined;
    this.tip.show(
      entry ? this.#told(entry, head) : [...(head ?? []), ...this.player.faces.of(id)],
      place,
      true,
    );
  }

  /** @param {Pair | null} pixel The cursor's, in the scatter. @returns {string} The tip's words. */
  byKeys(pixel) {
    if (pixel) this.inPlot(this.player.scatter, pixel);
    else this.clear();
    const parts = this.tip.node.hidden ? [] : [...this.tip.node.childNodes];
    const lines = parts.map((part) => (part.nodeName === "BR" ? "\n" : part.textContent));
    return lines.length ? `${lines.join("")}\n`.replace(/\.?\n/g, ". ").trim() : "";
  }

  /** @param {import("./folding.js").Piece | null} piece */
  #inStrip(piece) {
    const { strip } = this.player;
    this.clear();
    if (!piece || !strip.order) return;
    const { type, from, to } = piece;
    const entry = type === "mark" ? strip.order.at(from) : null;
    this.#link(entry);
    const positives = strip.order.positivesIn(from, to);
    const fold = [
      element("b", {}, `Ranks ${written(from + 1)} to ${written(to)}`),
      element("br"),
      `positives: ${written(positives)}, negatives: ${written(to - from - positives)}. Click for the table.`,
    ];
    const place = strip.highlight(from)?.getBoundingClientRect();
    if (place) this.tip.show(entry ? this.#told(entry) : fold, place, true);
  }

  /** @param {import("./folding.js").Piece | null} piece */
  #inOtherModel(piece) {
    const { strip, otherModel } = this.player;
    this.clear();
    const theirs = piece?.type === "mark" && otherModel.strip.order?.at(piece.from);
    const entry = theirs && strip.order?.withId(theirs.id);
    if (!entry) return;
    this.#link(entry);
    const place = otherModel.strip.highlight(piece.from)?.getBoundingClientRect();
    if (place) this.tip.show(this.#told(entry), place, true);
  }

  /** @param {Entry | null} entry */
  #link(entry) {
    const { scatter, curve, strip } = this.player;
    for (const plot of this.player.plots) plot.highlight(null);
    const other = this.player.otherModel.strip;
    strip.highlight(entry?.place ?? null);
    other.highlight((entry && other.order?.withId(entry.id)?.place) ?? null);
    if (!entry || !strip.order) return;
    curve.highlight([entry.found / strip.order.list.positives, entry.found / entry.rank]);
    for (const { $ids, x, y } of scatter.traces) {
      const index = $ids?.indexOf(entry.id) ?? -1;
      if (index >= 0) scatter.highlight([x[index], y[index]]);
    }
  }

  /**
   * @param {Entry} entry
   * @param {Content[]} [head] Who it is.
   */
  #told({ id, name, positive, rank, found, ties }, head) {
    const side = this.player.film?.sides[this.player.side].name;
    const tied = ties ? `, tied with ${written(ties)} more` : "";
    const more = name.startsWith(`${id} `) ? name.slice(`${id} `.length) : `Point ${name}`;
    const own = head && name !== String(id) ? [element("br"), more] : [];
    const [face, first] = [this.player.faces.of(id), this.player.faces.arePictures];
    return [
      ...(first ? face : []),
      ...(head ?? [element("b", {}, `${positive ? "Positive" : "Negative"} ${name}`)]),
      ...own,
      element("br"),
      `Rank ${written(rank)}${tied}. Positives so far: ${written(found)}, negatives: ${written(rank - found)}.`,
      element("br"),
      `Precision here, ${side}: `,
      element("b", {}, `${written(found)}/${written(rank)} = ${(found / rank).toFixed(2)}`),
      ...(first ? [] : face),
    ];
  }
}

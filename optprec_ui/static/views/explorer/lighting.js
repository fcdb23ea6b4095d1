/** @file Singles points out in the scatter: those of a count, and the one whose card is open. */

import { button, setShown } from "../../figures/dom.js";
import { resolve } from "../../figures/timeline.js";
import { CLEAR, circles, marks } from "../../figures/traces.js";

/** More rings than this would hide their points. */
const MOST_RINGS = 150;
const DIMMED = 0.18;

export class Lighting {
  /** The ids that are lit up, if any. @type {Set<number> | null} */
  ids = null;
  group = "";
  #toReveal = false;
  /** The zoom that brought them into view. @type {Pair[] | null} */
  #zoom = null;
  onRelease = () => {};

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.release = button("Clear the highlight", "Stop lighting these up.", () => this.onRelease());
    this.release.hidden = true;
  }

  /** @param {import("../../session/contract").Lit | null} lit */
  show(lit) {
    if ((lit?.group ?? "") === this.group) return;
    [this.group, this.ids] = [lit?.group ?? "", lit && new Set(lit.ids)];
    if (lit && this.player.film?.sides[lit.side]) this.player.chooseSide(lit.side);
    if (lit) this.player.scatter.node.scrollIntoView({ block: "nearest" });
    setShown(this.release, Boolean(lit));
    this.reveal();
  }

  /** Widen the axes to what is singled out, at the next drawing. */
  reveal() {
    if (this.player.scatter.zoom === this.#zoom) this.player.scatter.zoom = null;
    this.#toReveal = true;
    this.player.draw();
  }

  /** Mark the count that was clicked. Call when sentences have been written. */
  markCounts() {
    const { node, inspector, card } = this.player;
    for (const count of node.querySelectorAll(".op-count")) {
      count.ariaPressed = String(count.getAttribute("data-group") === this.group);
      // On the first screen they are words, which Tab should not have to pass.
      count.setAttribute("tabindex", inspector.tab || card.point ? "0" : "-1");
    }
  }

  /** @type {(figure: import("./forces.js").Figure, dark: boolean) => void} */
  addTo({ data, layout }, dark) {
    const [{ ids }, { card, film }] = [this, this.player];
    /** @type {Pair[][]} */
    const [lit, chosen, crosses] = [[], [], []];
    for (const [place, trace] of ids || card.point ? [...data.entries()] : []) {
      for (let i = 0; i < trace.$ids?.length; i++) {
        if (ids?.has(trace.$ids[i])) lit.push([trace.x[i], trace.y[i]]);
        if (ids?.has(trace.$ids[i]) && trace.marker.symbol?.startsWith("x"))
          crosses.push(lit[lit.length - 1]);
        if (trace.$ids[i] === card.point) chosen.push([trace.x[i], trace.y[i]]);
      }
      if (ids && trace.mode === "markers")
        data[place] = { ...trace, opacity: DIMMED * (trace.opacity ?? 1) };
    }
    const { text, lit: colour } = resolve(film?.palette, 0, dark);
    const crowded = lit.length > MOST_RINGS;
    const rings = crowded
      ? marks(lit, { size: 5, color: colour })
      : circles(lit, 13, colour, CLEAR, 2);
    if (ids) data.push({ ...rings, name: "lit", $glides: true });
    // Or a lit negative would look like a circle.
    const cross = { symbol: "x", size: 6, line: { color: text, width: 1.6 } };
    if (ids) data.push({ ...marks(crowded ? [] : crosses, cross), $glides: true });
    if (card.point)
      data.push({ ...circles(chosen, 20, text, CLEAR, 2.5), name: "card", $glides: true });
    if (this.#toReveal) this.#widen(layout, [...(crowded ? [] : lit), ...chosen]);
    this.#toReveal = false;
  }

  /** @type {(layout: any, spots: Pair[]) => void} */
  #widen({ xaxis, yaxis }, spots) {
    const ranges = [xaxis, yaxis].map(({ range: [low, high] }, i) => {
      const values = spots.map((spot) => spot[i]);
      const [least, most] = [Math.min(low, ...values), Math.max(high, ...values)];
      const room = 0.05 * (most - least);
      return /** @type {Pair} */ ([
        least < low ? least - room : low,
        most > high ? most + room : high,
      ]);
    });
    if (String(ranges) === String([xaxis.range, yaxis.range])) return;
    this.player.scatter.zoom = this.#zoom = ranges;
    [xaxis.range, yaxis.range] = structuredClone(ranges);
  }
}

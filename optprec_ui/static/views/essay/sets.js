/** @file Part 2: the sets E_k in the cumulative counts, under the curve, and in eq. 14. */

import { div, element, listen } from "../../figures/dom.js";
import { Steered } from "./steered.js";

/**
 * @typedef {{k: number, terms: import("./terms.js").Term[], colour: string, before: number}} Group
 *   One set. `before` counts the positives in earlier ones.
 */

const MAX_WRITTEN_SETS = 7;
const MAX_WRITTEN_TERMS = 3;

/** @param {number} k */
const nameOf = (k) => `E${[...String(k)].map((digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]).join("")}`;

/** @type {(above: number, below: string | number) => HTMLElement} */
const fraction = (above, below) =>
  element(
    "span",
    { class: "op-essay-fraction" },
    element("span", {}, `${above}`),
    element("span", {}, `${below}`),
  );

export class Sets extends Steered {
  /** The k of the set that the reader points at. @type {number | null} */
  #lit = null;
  #written = "";

  /** @param {ConstructorParameters<typeof Steered>} given */
  constructor(...given) {
    super(...given);
    this.sum = this.node.appendChild(div("op-essay-says op-essay-sum"));
    listen(this.sum, ["pointerover", "pointerleave", "focusin", "focusout"], ({ type, target }) => {
      const k = target.closest("[data-k]")?.dataset.k;
      this.#lit = k && type !== "focusout" ? Number(k) : null;
      this.repaint();
    });
  }

  /** @param {import("./terms.js").Ranked} ranked */
  paint(ranked) {
    const { scale } = this.colours;
    /** @type {Group[]} */
    const sets = [];
    ranked.terms.forEach((term, before) => {
      if (sets.at(-1)?.k !== term.k) sets.push({ k: term.k, terms: [], colour: "", before });
      sets[sets.length - 1].terms.push(term);
    });
    sets.forEach((set, place) => {
      set.colour = scale[Math.round((place / Math.max(sets.length - 1, 1)) * (scale.length - 1))];
    });
    this.#paintCounts(ranked, sets);
    this.#paintCurve(ranked, sets);
    this.#writeSum(ranked, sets);
  }

  /** @param {Group} set */
  #shade({ k, colour }) {
    return this.#lit === null || this.#lit === k ? colour : `${colour}28`;
  }

  /**
   * @param {import("./terms.js").Ranked} ranked
   * @param {Group[]} sets
   */
  #paintCounts({ positives, negatives }, sets) {
    const [counts] = this.plots;
    const { reach } = this.payload;
    counts.begin();
    const ceiling = counts.ranges()[1][1] + 2;
    /** @param {Float64Array} scores */
    const stairs = (scores) => {
      const seen = scores.subarray(0, ceiling);
      /** @type {Pair[]} */
      const corners = [[reach, 0]];
      for (const [n, score] of seen.entries()) corners.push([score, n], [score, n + 1]);
      corners.push([-reach, seen.length]);
      return [corners.map((corner) => counts.toPixel(corner))];
    };
    counts.stroke(stairs(negatives), this.colours.negative, 2);
    counts.stroke(stairs(positives), this.colours.faint, 1.2);
    for (const set of sets) {
      const colour = this.#shade(set);
      for (const { score, i, k } of set.terms) {
        const place = counts.toPixel([score, i]);
        if (k === this.#lit)
          counts.stroke([[place, counts.toPixel([score, k])]], colour, 1, [2, 2]);
        counts.circle(place, positives.length > 100 ? 2 : 3.6, colour, colour);
      }
    }
  }

  /**
   * @param {import("./terms.js").Ranked} ranked
   * @param {Group[]} sets
   */
  #paintCurve({ terms, meanPrecision }, sets) {
    const [, curve] = this.plots;
    const { text, paper } = this.colours;
    const { width } = curve.begin();
    /** @type {(n: number, precision: number) => Pair} */
    const at = (n, precision) => curve.toPixel([n / terms.length, precision]);
    const bar = width / 1.02 / terms.length;
    for (const set of sets) {
      curve.pen.fillStyle = this.#shade(set);
      set.terms.forEach(({ i, k }, place) => {
        const [x, y] = at(set.before + place, i / (i + k));
        curve.pen.fillRect(x, y, bar > 5 ? bar - 1 : bar + 0.5, at(0, 0)[1] - y);
      });
    }
    for (const { k, before, terms: own } of sets) {
      if (own.length * bar < 24 && k !== this.#lit) continue;
      curve.write(nameOf(k), at(before + own.length / 2, 0.06), text, { halo: paper });
    }
    const level = [[at(0, meanPrecision), at(terms.length, meanPrecision)]];
    curve.stroke(level, paper, 3.5);
    curve.stroke(level, text, 1.6, [6, 4]);
  }

  /**
   * @param {import("./terms.js").Ranked} ranked
   * @param {Group[]} sets
   */
  #writeSum({ terms, meanPrecision }, sets) {
    // Writing it anew would take the pointer's or the keyboard's place away.
    const content = `${sets[0].colour} ${terms.map(({ i, k }) => [i, k])}`;
    if (content === this.#written) return;
    this.#written = content;

    /** @type {(Node | string)[]} */
    const parts = sets.slice(0, MAX_WRITTEN_SETS).map(({ k, terms: own, colour }) => {
      const term = (/** @type {number} */ n) => fraction(own[n].i, `${own[n].i}+${k}`);
      const shown =
        own.length > MAX_WRITTEN_TERMS
          ? [term(0), "⋯", term(own.length - 1)]
          : own.map((_, n) => term(n));
      const help = `${nameOf(k)}: the positives with exactly ${k} of the negatives ranked at or before them. Here there are ${own.length}.`;
      const chip = element(
        "span",
        { class: "op-essay-set", "data-k": k, "data-help": help, tabindex: 0 },
        element("span", {}, ...added(shown)),
        element("small", {}, `|${nameOf(k)}| = ${own.length}`),
      );
      chip.style.setProperty("--set", colour);
      return chip;
    });
    const rest = sets[MAX_WRITTEN_SETS];
    if (rest) parts.push(element("span", {}, `⋯ ${terms.length - rest.before} more`));
    const help = "Eq. 14: the mean of i / (i + k) over all the positives.";
    this.sum.replaceChildren(
      element(
        "span",
        { "data-help": help },
        "mean precision ",
        element("b", {}, meanPrecision.toFixed(3)),
        " =",
      ),
      fraction(1, terms.length),
      "× (",
      ...added(parts),
      ")",
    );
  }
}

/** @param {(Node | string)[]} parts */
function added(parts) {
  return parts.flatMap((part, n) => (n ? ["+", part] : [part]));
}

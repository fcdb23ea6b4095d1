/** @file Part 2: the sets E_k in the cumulative counts, under the curve, and in eq. 14. */

import { div, element, listen } from "../../figures/dom.js";
import { dashed, marks, path, words } from "../../figures/traces.js";
import { level, upright } from "./sketch.js";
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
    this.#paintPlots(ranked, sets);
    this.#writeSum(ranked, sets);
  }

  /**
   * @param {import("./terms.js").Ranked} ranked
   * @param {Group[]} sets
   */
  #paintPlots({ terms, positives, negatives, meanPrecision }, sets) {
    const [[counts, curve], { reach }, lit] = [this.plots, this.payload, this.#lit];
    const { text, paper, negative, faint } = this.colours;
    const $sets = terms.map(({ k }) => k);
    const color = sets.flatMap((set) => set.terms.map(() => set.colour));
    /** @param {Float64Array} scores */
    const stairs = (scores) => {
      const seen = [...scores.subarray(0, counts.ranges()[1][1] + 2)];
      const steps = seen.flatMap((score, n) => upright(score, [n, n + 1]));
      return /** @type {Pair[]} */ ([[reach, 0], ...steps, [-reach, seen.length]]);
    };
    /** @type {Pair[]} */
    const ranks = terms.map(({ score, i }) => [score, i]);
    const dots = { ...marks(ranks, { color, size: terms.length > 100 ? 5 : 8.5 }), $sets };
    const gaps = terms.flatMap(({ score, i, k }, n) =>
      k === lit ? [dashed(upright(score, [i, k]), color[n], 1)] : [],
    );
    const lines = [
      path(stairs(negatives), negative, 2, { name: "negatives" }),
      path(stairs(positives), faint, 1.2, { name: "positives" }),
    ];
    counts.paint([...lines, ...gaps, dots], { lit });

    const [share, pixels] = [1 / terms.length, curve.area().width / terms.length];
    /** @type {Pair[]} */
    const tops = terms.map(({ i, k }, n) => [(n + 1) * share, i / (i + k)]);
    const width = pixels > 5 ? share * (1 - 1 / pixels) : share;
    const layout = { type: "bar", mode: "", width, offset: -(share + width) / 2 };
    const bars = { ...marks(tops, { color }), ...layout, name: "marks", $sets };
    const font = { halo: paper, weight: 600 };
    const names = sets
      .filter(({ k, terms: own }) => own.length * pixels >= 24 || k === lit)
      .map(({ k, before, terms: own }) =>
        words(nameOf(k), [(before + own.length / 2) * share, 0.06], text, font),
      );
    const mean = level([0, 1], meanPrecision);
    curve.paint([bars, ...names, path(mean, paper, 3.5), dashed(mean, text, 1.6)], { lit });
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

/** @file A stage's linear program, typeset, with each term in the colour of its part of the picture. */

import { div, element, setText } from "../../figures/dom.js";

const [NORM, SLACK] = ["‖<i>w</i>‖<sub>1</sub>", "<i>C</i> Σ <i>ξ<sub>i</sub></i>"];
/** Each part's colour, its formula, and what it says. */
const ROWS = [
  ["margin", `minimise ${NORM}`, "A narrower margin costs more."],
  ["positive", `+ ${SLACK}`, "Each unit of slack costs C."],
  [
    "support",
    "<i>w</i>·<i>z<sub>j</sub></i> ≥ <i>θ</i>",
    "No remaining negative may cross the line.",
  ],
  [
    "positive",
    "<i>w</i>·<i>z<sub>i</sub></i> ≤ <i>θ</i> − 1 + <i>ξ<sub>i</sub></i>",
    "A positive clears the margin, or has slack ξ ≥ 0.",
  ],
  [
    "anchor",
    "<i>w</i>·(<i>μ</i><sup>−</sup> − <i>μ</i><sup>+</sup>) ≥ 1",
    "The anchor is the arrow from the negatives' centre to the positives'. The accepted side must " +
      "face that way, and the margin cannot be wider than the arrow is long.",
  ],
];

/** @type {(part: string, markup: string) => HTMLElement} */
function formula(part, markup) {
  const node = element("span", { class: "op-formula", "data-part": part });
  // Only the constants above come here.
  node.innerHTML = markup;
  return node;
}

const figure = (/** @type {number} */ value) =>
  value.toLocaleString("en-US", { maximumFractionDigits: 1, minimumFractionDigits: 1 });

export class Program {
  constructor() {
    this.rows = ROWS.map(([part, markup, words]) =>
      element("div", {}, element("dt", {}, formula(part, markup)), element("dd", {}, words)),
    );
    this.node = div(
      "op-why-program",
      element("dl", {}, ...this.rows),
      element("small", {}, "z is a point in standardised units. The line is w·z = θ."),
    );
    /** The cost, its two parts, and the count that it takes no notice of. */
    this.values = [0, 1, 2, 3].map(() => element("b"));
    const [cost, norm, slack, captured] = this.values;
    /** @type {(part: string, markup: string, value: HTMLElement, name: string) => HTMLElement} */
    const term = (part, markup, value, name) =>
      element(
        "span",
        { "data-part": part },
        value,
        element("small", {}, name, formula(part, markup)),
      );
    this.sum = element(
      "span",
      {},
      element("span", {}, cost, element("small", {}, "cost")),
      "=",
      term("margin", NORM, norm, "narrowness "),
      "+",
      term("positive", SLACK, slack, "slack "),
    );
    this.remark = element("span", { class: "op-why-remark" });
    this.count = element("span", {}, captured, element("small", {}, "captured"));
    this.cost = element("p", { class: "op-why-cost" }, this.sum, this.remark, this.count);
  }

  /**
   * @param {{cost: number, norm: number, captured: number}} line A cost of NaN is forbidden.
   * @param {boolean} anchored
   */
  show({ cost, norm, captured }, anchored) {
    this.rows[4].hidden = !anchored;
    this.sum.hidden = Number.isNaN(cost);
    setText(this.remark, this.sum.hidden ? "The anchor forbids this direction." : "");
    // The parts as they are shown add up to the whole.
    const [whole, part] = [cost, norm].map((value) => Math.round(10 * value) / 10);
    [whole, part, whole - part].forEach((value, i) => {
      setText(this.values[i], figure(value));
    });
    setText(this.values[3], captured.toLocaleString("en-US"));
  }
}

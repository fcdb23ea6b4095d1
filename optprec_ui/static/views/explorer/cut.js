/** @file Sets the user's own cut: by a budget, a precision or a recall, or by dragging the bar. */

import { element, followDrag, setShown, written } from "../../figures/dom.js";
import { Tip } from "../../figures/help.js";
import { ARROWS } from "../../figures/keys.js";

/** @typedef {import("../../session/contract").CutState["kind"]} Kind */

/** Each kind with its name, and the value that it starts at. @type {[Kind, string, number][]} */
const KINDS = [
  [null, "The cascade's cut", 0],
  ["budget", "I can check", 50],
  ["precision", "Precision of", 0.8],
  ["recall", "Recall of", 0.8],
];
const REFUSAL_MILLISECONDS = 4000;
const HELP =
  "Where to stop reading. It is chosen on the training points, so a budget flags fewer of the " +
  "held-out ones if they are fewer. Under Training you can also drag the bar, " +
  "or move it with Shift and the arrows in the ranking.";

export class CutControl {
  /**
   * @param {Player} player
   * @param {HTMLElement} root
   * @param {(kind: Kind, value: number) => void} set
   */
  constructor(player, root, set) {
    this.player = player;
    this.set = set;
    this.tip = new Tip(root, "status");
    this.kind = element("select", { "aria-label": "Cut", "data-help": HELP });
    this.kind.append(...KINDS.map(([, name]) => new Option(name)));
    this.value = element("input", { type: "number", "aria-label": "Value of the cut" });
    this.node = element("span", { class: "op-cut-control", hidden: "" }, this.kind, this.value);
    this.kind.addEventListener("change", () => {
      const [kind, , value] = KINDS[this.kind.selectedIndex];
      this.value.value = String(value);
      this.#show(kind, value);
      set(kind, value);
    });
    this.value.addEventListener("change", () => {
      const [kind] = KINDS[this.kind.selectedIndex];
      const value = this.value.valueAsNumber;
      const budgeted = kind === "budget";
      if (value > 0 && (budgeted ? Number.isInteger(value) : value <= 1)) return set(kind, value);
      const cure = budgeted ? "a whole number, from 1" : "a share above 0 and up to 1, such as 0.8";
      this.tip.show([`Give ${cure}.`], this.value.getBoundingClientRect(), true);
      setTimeout(() => this.tip.hide(), REFUSAL_MILLISECONDS);
      this.value.value = String(player.film?.cut?.value);
    });
    player.strip.node.addEventListener("pointerdown", (press) => {
      const onBar = /** @type {Element} */ (press.target).matches(".op-cut");
      if (onBar && player.film?.cut && !player.side) this.#drag(press);
    });
    player.strip.node.addEventListener("keydown", ({ key, shiftKey }) => {
      const [{ order }, way] = [player.strip, shiftKey && ARROWS[key]?.[0]];
      if (!way || !order || !player.film?.cut || player.side) return;
      const now =
        KINDS[this.kind.selectedIndex][0] === "budget" ? this.value.valueAsNumber : order.cut;
      this.#show("budget", Math.max(now + way, 1));
      set("budget", this.value.valueAsNumber);
    });
  }

  /** @param {Film} film */
  show({ cut }) {
    setShown(this.node, Boolean(cut));
    this.player.node.classList.toggle("op-cuttable", Boolean(cut));
    if (cut) this.#show(cut.kind, cut.value);
  }

  /**
   * @param {Kind} kind
   * @param {number} value
   */
  #show(kind, value) {
    const changed = KINDS[this.kind.selectedIndex][0] !== kind;
    this.kind.selectedIndex = KINDS.findIndex(([each]) => each === kind);
    setShown(this.value, Boolean(kind));
    const range = kind === "budget" ? { min: 1, max: "", step: 1 } : { min: 0, max: 1, step: 0.05 };
    Object.assign(this.value, range);
    if (changed || !this.value.matches(":focus")) this.value.value = String(value);
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    const { strip } = this.player;
    /** @type {number | null} */
    let budget = null;
    /** @param {PointerEvent} event */
    const move = (event) => {
      budget = Math.max(strip.placeAt(event) ?? 0, 1);
      const { top, bottom } = strip.node.getBoundingClientRect();
      strip.highlight(budget - 1);
      this.tip.show([`Check ${written(budget)}`], { left: event.clientX, top, bottom }, true);
    };
    press.preventDefault();
    followDrag(press, move, () => {
      this.tip.hide();
      if (budget) this.set("budget", budget);
    });
  }
}

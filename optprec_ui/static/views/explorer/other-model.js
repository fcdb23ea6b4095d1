/** @file Another model beside the cascade: the verdict on the two, and its own ranked list. */

import { button, element, section, setShown, setText, written } from "../../figures/dom.js";
import { Order } from "./order.js";
import { Strip } from "./strip.js";

export class OtherModel {
  /** Only a host can check. @type {(() => void) | null} */
  onCheck = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.table = element("table");
    this.text = element("p", { role: "status" });
    const help = "Fit both runs again on many splits, to see whether the difference holds.";
    this.check = button("Check on other splits", help, () => this.onCheck?.());
    this.check.className = "op-suggestion op-check-splits";
    this.verdict = section(
      "op-verdict op-contest",
      "Against the other model",
      this.table,
      this.text,
      this.check,
    );
    this.strip = new Strip(signal, "The other model's ranking");
    this.name = element("b");
    this.found = element("span");
    const heading = element("p", {}, this.name, this.found, " (colours as in the list above)");
    this.list = element("div", { class: "op-other-model", hidden: "" }, heading, this.strip.node);
  }

  /** @param {Film} film */
  load({ contest }) {
    setShown(this.verdict, Boolean(contest));
    if (!contest) return;
    const rows = contest.table.map((cells, i) =>
      element("tr", {}, ...cells.map((cell, j) => element(i && j ? "td" : "th", {}, cell))),
    );
    this.table.replaceChildren(...rows);
    setShown(this.table, rows.length > 0);
    this.verdict.dataset.help = contest.help;
    setText(this.text, contest.text);
    setShown(this.check, contest.checkable && Boolean(this.onCheck));
    setText(this.name, contest.name);
  }

  /**
   * @param {Order | null} ours Its list gets a bar as far down as this one's.
   * @param {import("./strip.js").Look} look
   * @param {number} side
   */
  show(ours, look, side) {
    const list = look.film.sides.at(side)?.otherModel;
    const order = list && ours ? new Order(list, ours.stage, ours.cut) : null;
    setShown(this.list, Boolean(list));
    this.strip.show(order, look, false);
    const found = order?.cut && ` finds ${written(order.found)} in its first ${written(order.cut)}`;
    setText(this.found, found || "");
  }
}

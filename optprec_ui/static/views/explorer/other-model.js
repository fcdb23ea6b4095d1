/** @file Another model beside the cascade: the verdict on the two, and its own ranked list. */

import { element, section, setShown, setText, written } from "../../figures/dom.js";
import { Order } from "./order.js";
import { Strip } from "./strip.js";

export class OtherModel {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.table = element("table");
    this.text = element("p", { role: "status" });
    this.verdict = section(
      "op-verdict op-contest",
      "Against the other model",
      this.table,
      this.text,
    );
    this.strip = new Strip(signal, "The other model's ranking");
    this.name = element("b");
    this.found = element("span");
    const heading = element("p", {}, this.name, this.found);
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

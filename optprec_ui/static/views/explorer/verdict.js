/** @file Your order of removals beside the greedy one and the best. */

import { button, element, section, setShown, setText, term } from "../../figures/dom.js";

export class VerdictLine {
  /** @type {[number, number][] | null} */
  #best = null;

  /** @param {(forced: [number, number][]) => void} showBest */
  constructor(showBest) {
    this.table = element("table");
    this.text = element("p", { role: "status" });
    const play = () => this.#best && showBest(this.#best);
    this.button = button("Show the best order", "Play it from the start.", play);
    this.button.className = "op-suggestion";
    this.node = section("op-verdict", "Verdict", this.table, this.text, this.button);
  }

  /** @param {Film} film */
  load({ verdict, terms }) {
    setShown(this.node, Boolean(verdict));
    if (!verdict) return;
    const help = Object.fromEntries(terms);
    /** @type {(figure: "guaranteed" | "heldOut", name: string, topic: string) => HTMLElement[]} */
    const row = (figure, name, topic) => {
      const cells = verdict.scores.map((score) => element("td", {}, score[figure]));
      const head = element("th", { scope: "row" }, term(name, help[topic]));
      return verdict.scores[0][figure] ? [element("tr", {}, head, ...cells)] : [];
    };
    const names = verdict.scores.map(({ name }) =>
      element("th", { scope: "col", "data-path": name }, name),
    );
    this.table.replaceChildren(
      element("tr", {}, element("td", {}, "at the end"), ...names),
      ...row("guaranteed", "guaranteed", "guaranteed"),
      ...row("heldOut", "held out", "interval"),
    );
    setText(this.text, verdict.text);
    this.text.dataset.help = verdict.help;
    this.#best = verdict.best;
    setShown(this.button, Boolean(verdict.best));
  }
}

/** @file Your order of removals beside the greedy one and the best. */

import { button, element, setShown, setText } from "../../figures/dom.js";

export class VerdictLine {
  /** @type {[number, number][] | null} */
  #best = null;

  /** @param {(forced: [number, number][]) => void} showBest */
  constructor(showBest) {
    this.table = element("table");
    this.text = element("p", { role: "status" });
    this.button = button(
      "Show the best order",
      "Play it from the start.",
      () => this.#best && showBest(this.#best),
    );
    this.button.className = "op-suggestion";
    this.node = element(
      "section",
      { class: "op-verdict", "aria-label": "Verdict", hidden: "" },
      this.table,
      this.text,
      this.button,
    );
  }

  /** @param {import("../../session/contract").Film} film */
  load({ verdict, terms }) {
    setShown(this.node, Boolean(verdict));
    if (!verdict) return;
    const help = Object.fromEntries(terms);
    /** @type {(figure: "guaranteed" | "heldOut", name: string, term: string) => HTMLElement[]} */
    const row = (figure, name, term) => {
      const cells = verdict.scores.map((score) => element("td", {}, score[figure]));
      const head = element(
        "th",
        { scope: "row" },
        element("span", { class: "op-term", "data-help": help[term] }, name),
      );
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

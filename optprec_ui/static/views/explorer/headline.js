/** @file Mean precision, the Training / Held out switch, and the lesser numbers behind a menu. */

import {
  button,
  div,
  element,
  group,
  setPressed,
  setText,
  setUsable,
  term,
} from "../../figures/dom.js";
import { definitions, Menu } from "./menu.js";

/** @typedef {import("../../session/contract").Score} Score */

const NAMES = ["Training", "Held out"];
const NONE_HELD_OUT = "No positive is held out. Raise “Share held out” under Settings.";

export class Headline {
  /** @type {Score | undefined} */
  #score;
  #topSize = "10";

  /**
   * @param {(side: number) => void} choose
   * @param {AbortSignal} signal
   */
  constructor(choose, signal) {
    this.name = element("span", { class: "op-term" }, "Mean precision");
    this.value = element("b", { class: "op-value" });
    this.change = element("span", {
      class: "op-change",
      "data-help": "How much the mean precision changed since the stage before.",
    });
    this.figures = NAMES.map(() => element("b"));
    this.sides = NAMES.map((name, side) =>
      button(name, "", () => choose(side), `${name} `, this.figures[side]),
    );
    this.basis = element("span", { class: "op-basis" });
    this.program = element("span", { class: "op-program" });

    this.more = new Menu(
      "More numbers",
      "Precision, recall, and the top of the list.",
      signal,
      "More",
    );
    this.moreTitle = element("h2");
    this.numbers = element("dl", { class: "op-readout" });
    this.topChoice = element("select", { "aria-label": "Size of the top" });
    this.topChoice.addEventListener("change", () => {
      this.#topSize = this.topChoice.value;
      this.#writeNumbers();
    });
    this.topValue = element("dd");
    const topName = element("dt", {}, "precision in the top ", this.topChoice);
    const top = element("dl", { class: "op-readout op-top" }, topName, this.topValue);
    this.more.panel.append(this.moreTitle, this.numbers, top);
    this.more.onOpen = () => this.#writeNumbers();

    this.node = div(
      "op-headline",
      div("op-figure", this.name, element("span", {}, this.value, this.change)),
      group("op-group op-sides", "Judge on", ...this.sides),
      div("op-under", this.basis, this.program, this.more.node),
    );
  }

  /**
   * @param {Film} film
   * @param {Score[]} scores For each side; none before the first capture.
   * @param {number} side
   */
  show(film, scores, side) {
    const [terms, score] = [Object.fromEntries(film.terms), scores[side]];
    this.#score = score;
    this.node.dataset.side = String(side);
    this.name.dataset.help = terms["mean precision"];
    setText(this.name, `Mean precision, ${NAMES[side].toLowerCase()}`);
    setText(this.value, score?.value ?? "–");
    const change = score?.trend ? (score.trend > 0 ? "▲" : "▼") + score.change : "same";
    setText(this.change, score?.change ? change : "");
    this.change.dataset.trend = String(score?.trend ?? 0);
    this.sides.forEach((node, i) => {
      const offered = i < film.sides.length;
      setPressed(node, i === side);
      setUsable(node, offered);
      node.dataset.help = offered || !i ? terms[NAMES[i].toLowerCase()] : NONE_HELD_OUT;
      const figure = scores[i]?.value ?? "";
      setText(this.figures[i], film.both ? figure : "");
      node.ariaLabel = film.both ? `${NAMES[i]} ${figure}` : NAMES[i];
      node.ariaDescription = film.both ? "" : figure;
    });
    // For a user's own data the held-out figure is always on show, and so is its range.
    const [unseen, { basis = "" } = {}] = [(side || film.both) && scores[1], film.sides[side]];
    const range = unseen && `${unseen.interval} (${film.sides[1].basis})`;
    setText(this.basis, range ? `${side ? "probably" : "held out:"} ${range}` : basis);
    this.basis.dataset.help = terms[range ? "interval" : "training"];
    setText(this.program, film.program?.text ?? "");
    this.program.dataset.help = film.program?.help ?? "";
    setText(this.moreTitle, side ? "Held out, with 95% intervals" : "Training");
    if (this.more.isOpen) this.#writeNumbers();
  }

  #writeNumbers() {
    const { numbers = [], top = {} } = this.#score ?? {};
    const entries = numbers.map(({ name, value, help }) => [term(name, help), value]);
    this.numbers.replaceChildren(...definitions(entries));
    const sizes = Object.keys(top);
    this.topChoice.replaceChildren(
      ...sizes.map((n) => new Option(n, n, false, n === this.#topSize)),
    );
    setText(this.topValue, top[this.topChoice.value] ?? "–");
  }
}

/** @file Words with live figures among them. See optprec_ui/views/essay/article.py. */

import { div } from "../../figures/dom.js";
import { View } from "../view.js";
import { flipbook } from "./flipbook.js";
import { Landscape } from "./landscape.js";
import { Ranking } from "./ranking.js";
import { Sets } from "./sets.js";

/** @type {Record<string, typeof Ranking | typeof Sets | typeof Landscape>} */
const STEERED = { ranking: Ranking, sets: Sets, landscape: Landscape };
/** The pair of populations that the reader chose. A module outlives a change of page. */
let pair = 0;

export default class Article extends View {
  node = this.root.appendChild(div("op-article"));
  /** @type {{draw: (pair: number) => void}[]} */
  #figures = [];
  #replaced = new AbortController();

  /** @param {{html: string, figures: Record<string, any[]> | null}} section */
  load({ html, figures }) {
    this.#replaced.abort();
    this.#replaced = new AbortController();
    this.signal.addEventListener("abort", () => this.#replaced.abort());
    const { signal } = this.#replaced;
    // Python wrote it, and escaped all that is not our own words.
    this.node.innerHTML = html;
    this.#figures = Object.entries(figures ?? {}).map(([name, payloads]) => {
      const figure = STEERED[name]
        ? new STEERED[name](payloads[0], signal)
        : flipbook(name, payloads, signal);
      figure.node.dataset.part = name;
      this.node.querySelector(`[data-figure=${name}]`)?.append(figure.node);
      return figure;
    });
    this.node.querySelectorAll("input[name=pair]").forEach((radio, i) => {
      radio.toggleAttribute("checked", i === pair);
      radio.addEventListener("change", () => {
        pair = i;
        this.draw();
      });
    });
  }

  draw() {
    for (const figure of this.#figures) figure.draw(pair);
  }
}

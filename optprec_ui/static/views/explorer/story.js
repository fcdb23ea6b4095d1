/** @file The words above the plots: the stage's sentence, and what to do after the last one. */

import { button, element, setShown, setText } from "../../figures/dom.js";
import { BEATS } from "../../figures/timeline.js";

/**
 * @typedef {import("../../session/contract").Film} Film
 * @typedef {{name: string, act: () => void}} Suggestion
 */

export class Story {
  /** @type {Suggestion | null} */
  #suggestion = null;

  constructor() {
    this.sentence = element("p", { class: "op-sentence", "aria-live": "polite" });
    this.next = button("", "", () => this.#suggestion?.act());
    this.next.className = "op-suggestion";
    // The longest sentence holds the room for all, so that the plots stay where they are.
    this.longest = element("div", { class: "op-longest", "aria-hidden": "true" });
    this.aside = element("p", { class: "op-aside" });
    this.lines = Array.from({ length: BEATS }, () => element("li"));
    this.algorithm = element(
      "div",
      { class: "op-algorithm" },
      "for k = 0, 1, …",
      element("ol", {}, ...this.lines),
    );
    const told = element(
      "div",
      { class: "op-told" },
      this.longest,
      element("div", {}, this.sentence, this.next),
    );
    this.node = element(
      "div",
      { class: "op-words" },
      element("div", {}, told, this.aside),
      this.algorithm,
    );
  }

  /** @param {Film} film */
  load({ frames }) {
    const texts = frames.flatMap(({ scores }, k) =>
      scores.map(
        ({ summary }) =>
          summary + (k + 1 === frames.length ? " and what to do next, in a button" : ""),
      ),
    );
    this.longest.dataset.text = texts.reduce((a, b) => (b.length > a.length ? b : a), "");
  }

  /**
   * @param {Film} film
   * @param {{stage: number, beat: number, slow: boolean}} moment
   * @param {number} side
   * @param {Suggestion | null} suggestion
   */
  show(film, { stage, beat, slow }, side, suggestion) {
    const frame = film.frames.at(stage);
    const inBeats = slow && !(side && beat === 1);
    setText(
      this.sentence,
      (inBeats ? frame?.beats[beat] : frame?.scores[side].summary) ?? film.hint ?? "",
    );
    this.#suggestion = suggestion;
    setShown(this.next, Boolean(suggestion));
    setText(this.next, suggestion?.name ?? "");
    this.next.setAttribute("aria-label", suggestion?.name ?? "");
    // A drag leaves the aside out. It keeps its room, or the axes would move under the pointer.
    this.aside.hidden = !film.aside;
    setText(this.aside, frame?.aside ? `In training: ${frame.aside}` : "…");
    this.algorithm.hidden = !slow || !frame;
    this.lines.forEach((line, i) => {
      setText(line, frame?.algorithm[i] ?? "");
      if (i === beat) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
  }
}

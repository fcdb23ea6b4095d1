/** @file The words above the plots: the stage's sentence, and what to do after the last one. */

import { button, div, element, setShown, setText } from "../../figures/dom.js";
import { BEATS } from "../../figures/timeline.js";
import { setSentence, unlinked } from "./sentence.js";

/** @typedef {{name: string, act: () => void}} Suggestion */

export class Story {
  /** @type {Suggestion | null} */
  #suggestion = null;
  /** The longest sentence without Why?, and with it. */
  #longest = ["", ""];

  constructor() {
    this.sentence = element("p", { class: "op-sentence", "aria-live": "polite" });
    this.next = button("", "", () => this.#suggestion?.act());
    this.next.className = "op-suggestion";
    // The longest sentence holds the room for all, so that the plots stay where they are.
    this.longest = element("div", { class: "op-longest", "aria-hidden": "true" });
    this.aside = element("p", { class: "op-aside" });
    this.lines = Array.from({ length: BEATS }, () => element("li"));
    this.algorithm = div("op-algorithm", "for k = 0, 1, …", element("ol", {}, ...this.lines));
    const told = div("op-told", this.longest, element("div", {}, this.sentence, this.next));
    this.named = div("op-named");
    this.node = div("op-words", element("div", {}, told, this.aside), this.named, this.algorithm);
  }

  /**
   * Show the faces of some points. Their room is kept, so that the plots stay where they are.
   * @param {[number, string][]} points
   * @param {import("./faces.js").Faces} faces
   * @param {boolean} any Whether the data has faces.
   */
  name(points, faces, any) {
    this.named.hidden = !any;
    const cards = (any ? points : []).flatMap(([id, words]) =>
      faces
        .of(id)
        .map((face) => element("button", { "data-point": id }, element("b", {}, words), face)),
    );
    this.named.replaceChildren(...cards);
  }

  /** @param {Film} film */
  load({ frames, why }) {
    const texts = frames.flatMap(({ scores }, k) =>
      scores.map(
        ({ summary }) =>
          summary + (k + 1 === frames.length ? " and what to do next, in a button" : ""),
      ),
    );
    const reasons = why?.stages.map(
      ({ sentence }) => `${sentence} and what to do next, in a button`,
    );
    this.#longest = [texts, [why?.ranking ?? "", ...(reasons ?? texts)]].map((each) =>
      each.map(unlinked).reduce((a, b) => (b.length > a.length ? b : a), ""),
    );
  }

  /**
   * @param {Film} film
   * @param {{stage: number, beat: number, slow: boolean}} moment
   * @param {number} side
   * @param {Suggestion | null} suggestion
   * @param {{on: boolean, sentence: string}} why
   */
  show(film, { stage, beat, slow }, side, suggestion, why) {
    const frame = film.frames.at(stage);
    const inBeats = slow && !(side && beat === 1);
    const told = (inBeats ? frame?.beats[beat] : frame?.scores[side].summary) ?? film.hint ?? "";
    setSentence(this.sentence, why.sentence || told);
    this.longest.dataset.text = this.#longest[Number(why.on)];
    this.#suggestion = suggestion;
    setShown(this.next, Boolean(suggestion));
    setText(this.next, suggestion?.name ?? "");
    this.next.setAttribute("aria-label", suggestion?.name ?? "");
    // A drag leaves the aside out. It keeps its room, or the axes would move under the pointer.
    this.aside.hidden = !film.aside;
    setSentence(this.aside, frame?.aside ? `In training: ${frame.aside}` : "…");
    this.algorithm.hidden = !slow || !frame;
    this.lines.forEach((line, i) => {
      setText(line, frame?.algorithm[i] ?? "");
      line.ariaCurrent = i === beat ? "step" : null;
    });
  }
}

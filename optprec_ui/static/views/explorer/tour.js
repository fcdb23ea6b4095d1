/** @file The tour. It takes the sentence's place, and steers the player. Its words are in tour.py. */

import {
  button,
  element,
  mayMove,
  setPressed,
  setShown,
  setText,
  setUsable,
} from "../../figures/dom.js";

export class Tour {
  /** @type {number | null} */
  #step = null;
  /** Told when the tour ends in drawing. */
  onDraw = () => {};

  /** @param {import("./player.js").Player} player */
  constructor(player) {
    this.player = player;
    this.button = button("Tour", "New here? A few short steps explain this page.", () =>
      this.#step === null ? this.#go(0) : this.end(),
    );
    this.button.className = "op-inviting";
    this.text = element("p", { "aria-live": "polite" });
    this.count = element("small");
    this.back = button("Back", "", () => this.#go((this.#step ?? 0) - 1));
    this.onward = button("Continue", "", () => this.#go((this.#step ?? 0) + 1));
    this.onward.className = "op-primary";
    const end = button("End the tour", "", () => this.end(), "✕");
    const buttons = element("div", {}, this.count, this.back, this.onward, end);
    this.node = element(
      "section",
      { class: "op-tour", "aria-label": "The tour", hidden: "" },
      this.text,
      buttons,
    );
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.end());
  }

  get #steps() {
    return this.player.film?.tour ?? [];
  }

  /** Call with each new film, whose numbers may be others. */
  refresh() {
    setUsable(this.button, this.#steps.length > 0);
    if (this.#step === null) return;
    this.#step = Math.min(this.#step, this.#steps.length - 1);
    if (this.#step < 0) this.end();
    else this.#write(this.#step);
  }

  end() {
    if (this.node.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    this.#step = null;
    this.#point([]);
    this.#display(false);
  }

  /** @param {number} index */
  #go(index) {
    const { player } = this;
    const [step, starting] = [this.#steps.at(index), this.#step === null];
    if (!step) return this.end();
    this.#step = index;
    this.button.className = "";
    this.#display(true);
    this.#write(index);
    player.chooseSide(step.side);
    player.transport.seek(step.stage);
    if (step.draw) this.onDraw();
    if (starting) this.onward.focus({ preventScroll: true });
    this.#point(step.targets)[0]?.scrollIntoView({
      block: "nearest",
      behavior: mayMove() ? "smooth" : "auto",
    });
  }

  /** @param {boolean} on */
  #display(on) {
    setShown(this.node, on);
    setPressed(this.button, on);
    this.player.node.classList.toggle("op-touring", on);
  }

  /** @param {number} index */
  #write(index) {
    const parts = this.#steps[index].text.split("*");
    this.text.replaceChildren(...parts.map((part, i) => (i % 2 ? element("dfn", {}, part) : part)));
    setText(this.count, `${index + 1} of ${this.#steps.length}`);
    setUsable(this.back, index > 0);
    const name = index + 1 < this.#steps.length ? "Continue" : "Done";
    setText(this.onward, name);
    this.onward.setAttribute("aria-label", name);
  }

  /** @param {string[]} targets */
  #point(targets) {
    const { node } = this.player;
    for (const part of node.querySelectorAll(".op-toured")) part.classList.remove("op-toured");
    const parts = targets.flatMap(
      (name) => node.querySelector(`[data-plot=${name}], .op-${name}`) ?? [],
    );
    for (const part of parts) part.classList.add("op-toured");
    return parts;
  }
}

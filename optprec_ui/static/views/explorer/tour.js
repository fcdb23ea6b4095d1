/** @file The tour. It takes the sentence's place, and steers the player. Its words are in tour.py. */

import {
  button,
  element,
  section,
  setPressed,
  setShown,
  setText,
  setUsable,
} from "../../figures/dom.js";

const GAP = 8;

export class Tour {
  /** @type {number | null} */
  #step = null;

  /** @param {Player} player */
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
    this.node = section("op-tour", "The tour", this.text, buttons);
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
    if (this.#step < 0) return this.end();
    this.#write(this.#step);
    // Why? may have arrived only now.
    const { target } = this.#steps[this.#step];
    requestAnimationFrame(() => this.#step !== null && this.#reveal(this.#point(target)));
  }

  end() {
    if (this.node.contains(document.activeElement)) this.button.focus({ preventScroll: true });
    this.#step = null;
    this.#point(null);
    this.player.node.style.removeProperty("--op-below-card");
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
    player.why.choose(step.why);
    if (starting) this.onward.focus({ preventScroll: true });
    this.#reveal(this.#point(step.target));
  }

  /**
   * Scroll such that this part lies below the card, which stays at the top.
   * @param {Element | null} part
   */
  #reveal(part) {
    const { player } = this;
    player.drawNow();
    const card = /** @type {HTMLElement} */ (player.storyBox.parentElement);
    const room = Number.parseFloat(getComputedStyle(card).top) + card.offsetHeight + GAP;
    player.node.style.setProperty("--op-below-card", `${room}px`);
    part?.scrollIntoView({ block: "nearest" });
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

  /** @param {string | null} name */
  #point(name) {
    const { node } = this.player;
    node.querySelector(".op-toured")?.classList.remove("op-toured");
    const part = name ? node.querySelector(`[data-plot=${name}], .op-${name}`) : null;
    part?.classList.add("op-toured");
    return part;
  }
}

/** @file The two questions that a click in the scatter asks: what if this one went, and what of a new point here? */

import { button, element, setShown } from "../../figures/dom.js";

const DOUBLE_CLICK_MILLISECONDS = 300;

export class Questions {
  /** The number of the probe whose journey is yet to be played. */
  #probing = 0;
  /** Where the user was before a probe took the stages over. @type {number | null} */
  #beforeProbe = null;
  #timer = 0;
  /** In a challenge, all that a click may do. @type {"guess" | "force" | "nothing" | null} */
  only = null;

  /**
   * @param {Player} player
   * @param {(operation: import("../../session/contract").Operation) => number} post
   */
  constructor(player, post) {
    this.player = player;
    this.post = post;
    this.offer = element("div", { class: "op-offer", tabindex: -1, hidden: "" });
    player.scatter.surface.append(this.offer);
    this.unforce = button("Back to greedy", "Drop your own removals.", () =>
      post({ type: "unforce" }),
    );
    this.unprobe = button("Remove probe", "Take the probe away, and go back to your stage.", () => {
      post({ type: "probe", spot: null });
      player.transport.seek(this.#beforeProbe ?? player.transport.stage);
      this.#beforeProbe = null;
    });
    player.corner.append(this.unforce, this.unprobe);
    player.scatter.graph.addEventListener("pointerdown", () => this.withdraw());
    this.offer.addEventListener("keydown", ({ key }) => key === "Escape" && this.withdraw());
    player.onTap = (pixel, by) => {
      const second = this.#timer !== 0;
      clearTimeout(this.#timer);
      this.#timer = 0;
      if (by === "key") {
        this.#ask(pixel, false);
        // Mere words must not take the focus from a card that has just opened.
        const said = player.card.point ? null : this.offer;
        if (!this.offer.hidden) (this.offer.querySelector("button") ?? said)?.focus();
      } else if (!second) {
        // Two quick clicks zoom, and ask nothing.
        const ask = () => this.#ask(pixel, by === "touch");
        this.#timer = setTimeout(ask, DOUBLE_CLICK_MILLISECONDS);
      }
    };
  }

  /** @param {Film} film */
  load(film) {
    this.withdraw();
    setShown(this.unforce, film.forced > 0);
    setShown(this.unprobe, film.probe !== null);
    if (film.probe === null && !this.#probing) this.#beforeProbe = null;
  }

  /** Play the probe's journey, once Python has it. @param {(n: number) => boolean} done */
  follow(done) {
    const { film, transport } = this.player;
    if (!this.#probing || !done(this.#probing)) return;
    this.#probing = 0;
    if (film && film.probe !== null) transport.playFromStart(film.probe);
  }

  withdraw() {
    if (this.offer.matches(":focus-within")) this.player.scatter.graph.focus();
    setShown(this.offer, false);
  }

  /**
   * @param {Pair} pixel
   * @param {boolean} byFinger
   */
  #ask(pixel, byFinger) {
    const { scatter, frame, film, transport, pointing } = this.player;
    this.#timer = 0;
    if (!frame || !scatter.holds(pixel) || this.only === "nothing") return;
    const point = scatter.nearest(pixel, 12);
    const probe = () => {
      this.#beforeProbe ??= transport.stage;
      this.#probing = this.post({ type: "probe", spot: scatter.toData(pixel) });
    };
    if (point?.trace.$removable && this.only === "guess") {
      this.post({ type: "guess", id: point.id });
    } else if (point?.trace.$removable) {
      const force = () => {
        this.player.card.open(null);
        this.post({ type: "force", stage: transport.stage, id: point.id });
      };
      if (frame.removed === null) this.#offer("The last stage removes nothing.", point.pixel);
      else if (frame.removed === point.id)
        this.#offer(`#${point.id} is removed next already.`, point.pixel);
      else this.#offer(button(`Remove #${point.id} instead`, "", force), point.pixel);
      if (!byFinger) pointing.clear();
    } else if (!point && film?.drawable && !this.only) {
      // A finger often misses the point that it was after, so it is asked first.
      if (byFinger) this.#offer(button("Probe this spot", "", probe), pixel);
      else probe();
    }
  }

  /**
   * @param {Content} content
   * @param {Pair} pixel
   */
  #offer(content, [x, y]) {
    const { offer } = this;
    offer.replaceChildren(content);
    offer.hidden = false;
    const left = Math.min(x - 20, this.player.scatter.surface.clientWidth - offer.offsetWidth);
    Object.assign(offer.style, { left: `${left}px`, top: `${y + 14}px` });
  }
}

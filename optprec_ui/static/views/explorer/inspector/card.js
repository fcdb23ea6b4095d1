/** @file A point's card. Its head comes from the film, and a host adds what Python knows. */

import { button, div, element, section, setShown, setText, written } from "../../../figures/dom.js";

export class Card {
  /** The id of the point that it is open for. @type {number | null} */
  point = null;
  /** A challenge has no cards. */
  offered = true;
  /** From Python, where the film has none. @type {import("../../../session/contract").Lateness | null} */
  lateness = null;
  /** @type {Element | null} */
  #opener = null;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.title = element("h2");
    this.place = element("span");
    this.late = element("p");
    this.body = element("div", { tabindex: -1, role: "group" }, this.late);
    const close = button("Close the card", "", () => this.open(null), "✕");
    this.name = div("op-card-name", this.title, this.place);
    const header = element("header", {}, this.name, close);
    this.node = section("op-inset op-card", "A point's card", header, this.body);
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.open(null));
  }

  /**
   * Open it as the user's own act, or with null close it.
   * @param {number | null} point
   * @param {boolean} [inPlace] Whether the focus and the page's scroll are to stay as they are.
   */
  open(point, inPlace = false) {
    const { player } = this;
    const sides = player.film?.sides ?? [];
    if (!this.offered || point === this.point || (point && !sides.length)) return;
    const side = sides.findIndex(({ ranking }) => ranking.ids.includes(point));
    const focused = this.node.contains(document.activeElement);
    if (!focused) this.#opener = document.activeElement;
    this.show(point);
    if (side >= 0 && !inPlace) player.chooseSide(side);
    if (point && !inPlace) {
      this.body.focus({ preventScroll: true });
      this.node.scrollIntoView({ block: "nearest" });
    }
    if (!point && focused && this.#opener instanceof HTMLElement) this.#opener.focus();
    player.onInspect();
  }

  /** @param {number | null} point */
  show(point) {
    if (point === this.point) return;
    [this.point, this.lateness, this.body.scrollTop] = [point, null, 0];
    setShown(this.node, Boolean(point));
    this.player.node.classList.toggle("op-with-card", Boolean(point));
    this.player.why.ask(point);
    this.player.lighting.reveal();
  }

  /** @param {import("../order.js").Order | null} order The one on show. */
  write(order) {
    const [{ point }, { film, side }] = [this, this.player];
    if (!point || !film) return;
    const list = film.sides.map(({ ranking }) => ranking).find(({ ids }) => ids.includes(point));
    const row = list?.ids.indexOf(point);
    const kind = list ? (list.positive[row] ? "Positive" : "Negative") : "Point";
    const own = list?.names?.[row];
    setText(this.title, `${kind} ${point}${own ? ` (“${own}”)` : ""}`);
    this.body.ariaLabel = this.title.textContent;
    const face = this.player.faces.of(point);
    if (this.player.faces.arePictures) this.name.replaceChildren(...face, this.title, this.place);
    else this.name.replaceChildren(this.title, this.place, ...face);
    const entry = order?.withId(point);
    const rank = entry && `rank ${written(entry.rank)}${entry.ties ? ", tied," : ""}`;
    setText(this.place, rank ? `${film.sides[side].name}, ${rank} at stage ${order?.stage}` : "");

    const lateness = this.lateness ?? film.why?.lateness;
    const i = lateness?.ids.indexOf(point) ?? -1;
    this.late.hidden = i < 0;
    if (lateness && i >= 0) setText(this.late, whyLate(lateness.fewest[i], lateness.ahead[i]));
  }
}

/** @type {(fewest: number, ahead: number) => string} */
function whyLate(fewest, ahead) {
  if (!ahead) return "One straight line can rank it before every negative, and so does the run.";
  const least = fewest
    ? `Any straight line must rank at least ${written(fewest)} negative${fewest === 1 ? "" : "s"} before it.`
    : "One straight line can rank it before every negative.";
  const verdict = ahead > fewest ? ", so it comes later than it must" : "";
  return `${least} The whole run ranks ${written(ahead)} before it${verdict}.`;
}

/** @file The keyboard's pointer in a plot: it goes from point to point, or anywhere, and presses. */

import { element, listen, setText, showAt } from "./dom.js";
import { ARROWS } from "./keys.js";
import { hoverText } from "./markup.js";
import { spoken, spotInWords } from "./twin.js";

/**
 * @typedef {object} Tool What a drawing tool does with the cursor.
 * @property {boolean} placing Whether it wants a spot, and not a point.
 * @property {(pixel: Pair) => string} press Returns what to say, or "" to leave the press to others.
 * @property {(pixel: Pair) => void} carry
 * @property {() => boolean} cancel
 */

/** In shares of the plot's size. */
const [SMALL_STEP, LARGE_STEP] = [0.01, 0.1];
const TYPING_MILLISECONDS = 2000;
const KEYS =
  "Arrows go from point to point, or anywhere with Shift or a point in hand. " +
  "Type an id, or S for a support. " +
  "Enter clicks, or uses the tool. + and − zoom.";
let made = 0;

export class Cursor {
  /** Where it is, in the data's units. @type {Pair | null} */
  spot = null;
  /** The point that it is on. @type {number | null} */
  #id = null;
  #typed = { digits: "", time: 0 };
  /** @type {Tool | null} */
  tool = null;
  /** May show more about a point, and return that in words. @type {(pixel: Pair | null) => string} */
  onPoint = () => "";

  /**
   * @param {import("./painted.js").PaintedPlot} plot
   * @param {(from: Pair, to: Pair, factor: number) => void} carry Pans and zooms.
   * @param {(pixel: Pair) => void} onPress
   */
  constructor(plot, carry, onPress) {
    this.plot = plot;
    this.carry = carry;
    this.onPress = onPress;
    const id = `op-keys-${++made}`;
    this.ring = element("div", { class: "op-cursor", hidden: "" });
    this.voice = element("p", { class: "op-unseen", role: "status" });
    plot.surface.append(this.ring, element("p", { class: "op-keys", id }, KEYS), this.voice);
    plot.takeKeys((event) => this.#actionFor(event));
    plot.graph.setAttribute("aria-describedby", id);
    listen(plot.graph, ["focus", "blur"], ({ type }) => {
      if (type === "blur") this.onPoint(null);
      this.follow();
    });
  }

  /** Call after each drawing, in which its point may have moved or gone. */
  follow() {
    const { plot } = this;
    const seen = plot.graph.matches(":focus-visible") && plot.graph.layout;
    if (seen && this.#id !== null)
      this.spot = this.#points().find(({ id }) => id === this.#id)?.spot ?? this.spot;
    const pixel = seen && this.#pixel();
    showAt(this.ring, pixel && plot.holds(pixel) ? pixel : null);
  }

  /** @returns {Pair} */
  #pixel() {
    const { left, top, width, height } = this.plot.area();
    const middle = /** @type {Pair} */ ([left + width / 2, top + height / 2]);
    return this.spot ? this.plot.toPixel(this.spot) : middle;
  }

  #points(traces = this.plot.traces.filter(({ $ids, visible }) => $ids && visible !== false)) {
    return traces.flatMap(({ x, y, $ids }) =>
      Array.from(x, (_, i) => ({ id: $ids?.[i], spot: /** @type {Pair} */ ([x[i], y[i]]) })),
    );
  }

  /** @param {string} wanted */
  #named(wanted) {
    return this.#points(this.plot.traces.filter(({ name }) => name === wanted));
  }

  /** @param {KeyboardEvent} event */
  #actionFor({ key, shiftKey }) {
    const [arrow, pixel, { tool }] = [ARROWS[key], this.#pixel(), this];
    if (!/^(\d|Shift)$/.test(key)) this.#typed.digits = "";
    if (arrow && (shiftKey || tool?.placing))
      return () => this.#step(arrow, shiftKey ? SMALL_STEP : LARGE_STEP);
    if (arrow) return () => this.#goTo(this.#nextTowards(arrow), "No point lies that way.");
    if (/^\d$/.test(key)) return () => this.#type(key);
    if (key === "s" || key === "S") return () => this.#nextSupport();
    if (["+", "=", "-"].includes(key))
      return () => {
        this.carry(pixel, pixel, key === "-" ? 0.5 : 2);
        setText(this.voice, key === "-" ? "Zoomed out." : "Zoomed in.");
      };
    if (key === "Escape" && tool?.cancel()) return () => setText(this.voice, "Put back.");
    if (key !== "Enter" && key !== " ") return undefined;
    return () => {
      const said = tool?.press(pixel);
      if (tool?.placing) this.#id = null;
      if (said) setText(this.voice, said);
      else this.onPress(pixel);
    };
  }

  /** @type {(arrow: Pair, share: number) => void} */
  #step([right, up], share) {
    const [{ plot }, [x, y]] = [this, this.#pixel()];
    const { width, height } = plot.area();
    const pixel = plot.clamp([x + right * share * width, y - up * share * height]);
    this.#goTo({ id: null, spot: plot.toData(pixel) });
  }

  /** @param {Pair} arrow */
  #nextTowards([right, up]) {
    const [[x, y], toPixel] = [this.#pixel(), this.plot.projection()];
    let [best, least] = [/** @type {{id: number, spot: Pair} | undefined} */ (undefined), Infinity];
    for (const point of this.#points()) {
      const [dx, dy] = toPixel(point.spot).map((value, i) => (i ? y - value : value - x));
      const along = dx * right + dy * up;
      const effort = along + 2 * Math.abs(dx * up + dy * right);
      if (along > 1e-6 && effort < least) [best, least] = [point, effort];
    }
    return best;
  }

  /** @param {string} digit */
  #type(digit) {
    const time = performance.now();
    const before = time - this.#typed.time < TYPING_MILLISECONDS ? this.#typed.digits : "";
    const goesOn = this.#points().some(({ id }) => `${id}`.startsWith(before + digit));
    this.#typed = { digits: goesOn ? before + digit : digit, time };
    const wanted = Number(this.#typed.digits);
    const point = this.#points().find(({ id }) => id === wanted);
    this.#goTo(point, `Point ${wanted} is not on show.`);
  }

  #nextSupport() {
    const spots = this.#named("support").map(({ spot }) => spot);
    const next = spots[(spots.map(String).indexOf(String(this.spot)) + 1) % spots.length];
    const point = this.#points().find(({ spot }) => String(spot) === String(next));
    this.#goTo(point, "No support is on show.");
  }

  /** @type {(place: {id: number | null, spot: Pair} | undefined, otherwise?: string) => void} */
  #goTo(place, otherwise = "") {
    if (!place) return setText(this.voice, otherwise);
    const { plot } = this;
    [this.#id, this.spot] = [place.id, place.spot];
    if (place.id !== null && !plot.holds(this.#pixel())) {
      const { left, top, width, height } = plot.area();
      this.carry(this.#pixel(), [left + width / 2, top + height / 2], 1);
    }
    const pixel = plot.clamp(this.#pixel());
    this.tool?.carry(pixel);
    this.follow();
    const near = place.id === null ? null : plot.nearest(pixel, 1);
    const told = this.onPoint(near && pixel) || (near && spoken(hoverText(near.trace, near.index)));
    const on = (/** @type {string} */ name) =>
      this.#named(name).some(({ spot }) => String(spot) === String(place.spot));
    const bears = on("support") ? "The line rests on it." : on("slack") && "It has slack.";
    const words = [told, bears, `At ${spotInWords(plot, place.spot)}.`];
    setText(this.voice, words.filter(Boolean).join(" "));
  }
}

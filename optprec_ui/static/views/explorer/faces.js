/** @file An object's face: its small picture, or the start of its text. */

import { div, element } from "../../figures/dom.js";

export class Faces {
  /** @type {import("../../session/contract").Faces | undefined} */
  #faces;
  /** @type {Map<number, number>} */
  #places = new Map();
  /** A strip has no room for texts, so it gets those on either side of its bar. */
  edge = div("op-edge-texts");

  /** @param {import("../../session/contract").Faces} [faces] */
  load(faces) {
    this.#faces = faces;
    this.#places = new Map(Array.from(faces?.ids ?? [], (id, place) => [Number(id), place]));
  }

  /** @param {import("./order.js").Order | null} order */
  showEdge(order) {
    this.edge.hidden = !this.areTexts;
    if (this.edge.hidden) return;
    const sides = ["Last before the bar:", "First after it:"].map((words, i) => {
      const place = (order?.cut ?? 0) - 1 + i;
      const face = order && place >= 0 && place < order.length ? this.of(order.at(place).id) : [];
      return element("div", {}, element("span", {}, words), ...(face.length ? face : ["none"]));
    });
    this.edge.replaceChildren(...sides);
  }

  get areTexts() {
    return Boolean(this.#faces?.texts);
  }

  get arePictures() {
    return Boolean(this.#faces?.size);
  }

  /** A point's text, or "". @param {number} id */
  textOf(id) {
    return this.#faces?.texts?.[this.#places.get(id) ?? -1] ?? "";
  }

  /**
   * @param {number} id
   * @returns {HTMLElement[]} A new element, or none if the point has no face.
   */
  of(id) {
    const [place, { size, pixels } = {}] = [this.#places.get(id), this.#faces];
    if (place === undefined) return [];
    if (!size) return [element("q", { class: "op-face", dir: "auto" }, this.textOf(id))];
    const [width, height] = size;
    const image = new ImageData(width, height);
    const channels = pixels.length / this.#places.size / (width * height);
    for (let i = 0; i < width * height; i++) {
      const at = (place * width * height + i) * channels;
      const colour = channels === 3 ? pixels.subarray(at, at + 3) : Array(3).fill(pixels[at]);
      image.data.set([...colour, 255], 4 * i);
    }
    const about = { class: "op-face", role: "img", "aria-label": `Picture of point ${id}` };
    const canvas = element("canvas", { ...about, width, height });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return [canvas];
  }
}

/** @file A slider with its name and its value in words. */

import { element } from "../../figures/dom.js";

export class Slider {
  /**
   * @param {string} name
   * @param {string} help
   * @param {(value: number) => void} onInput
   */
  constructor(name, help, onInput) {
    this.input = element("input", { type: "range", "aria-label": name });
    this.input.addEventListener("input", () => onInput(this.input.valueAsNumber));
    this.words = element("b", { "aria-hidden": "true" });
    const label = element("span", { "data-help": help }, name);
    this.node = element("label", { class: "op-essay-slider" }, label, this.input, this.words);
  }

  /**
   * @param {number} value
   * @param {string} words
   */
  show(value, words) {
    this.input.valueAsNumber = value;
    this.input.setAttribute("aria-valuetext", words);
    this.words.textContent = words;
  }
}

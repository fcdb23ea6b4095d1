/** @file Plays a film: the step controls, the linked plots and the story. It needs no server. */

import { button, element, onShortcut } from "../plot/dom.js";
import { Plot } from "../plot/plot.js";
import { BEATS } from "../plot/timeline.js";
import { Transport } from "./transport.js";

/**
 * @typedef {import("../bridge/contract").Film} Film
 * @typedef {import("../bridge/contract").FilmFrame} Frame
 */

const GLOSSARY =
  "A negative's dual is how hard it holds the line back: how fast the program's cost would fall " +
  "if it gave way. The anchor is an extra constraint that rules out the useless answer w = 0.";
const PRESENTATION_SCALE = 1.25;

export class Player {
  /** @type {Film | null} */
  film = null;
  /** @type {number | null} */
  #chosenSet = null;
  #scale = 1;
  #topSize = "10";
  #frameRequest = 0;
  /** Told when the user moves to another moment. */
  onStep = () => {};
  /** Told after each drawing. */
  onDrawn = () => {};

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.transport = new Transport(() => {
      this.draw();
      this.onStep();
    }, signal);
    this.plots = ["scatter", "weights", "curve", "progress", "sizes"].map((name) => new Plot(name));
    const [scatter, weights, ...charts] = this.plots;
    this.scatter = scatter;
    for (const chart of charts) chart.title.tabIndex = 0;
    for (const plot of this.plots) {
      plot.onPoint = ({ data, pointIndex }) => data.$sets && this.choose(data.$sets[pointIndex]);
    }

    const reset = button("Reset zoom", "Show all the points again.", () => scatter.resetZoom());
    const release = button("Show all sets", "Stop lighting up one set.", () => this.choose(null));
    reset.hidden = release.hidden = true;
    this.release = release;
    scatter.onZoom = () => {
      reset.hidden = !scatter.zoom;
    };
    /** Buttons that are there only while they have something to undo. */
    this.corner = element("div", { class: "op-corner" }, reset, release);
    scatter.surface.append(this.corner);

    this.numbers = element("span", { class: "op-numbers" });
    this.topChoice = element("select", { "aria-label": "Size of the top" });
    this.topChoice.addEventListener("change", () => {
      this.#topSize = this.topChoice.value;
      this.draw();
    });
    this.topValue = element("b");
    const topHelp = "The share of positives among the best-ranked training objects.";
    const top = element(
      "label",
      { "data-help": topHelp },
      "precision in the top ",
      this.topChoice,
      " ",
      this.topValue,
    );
    this.program = element("span", { class: "op-program" });
    this.sentence = element("p", {
      class: "op-sentence",
      "aria-live": "polite",
      "data-help": GLOSSARY,
      tabindex: 0,
    });
    this.aside = element("p", { class: "op-aside" });
    this.lines = Array.from({ length: BEATS }, () => element("li"));
    this.algorithm = element(
      "div",
      { class: "op-algorithm" },
      "for k = 0, 1, …",
      element("ol", {}, ...this.lines),
    );
    this.stageArea = element(
      "div",
      { class: "op-stage" },
      element("div", { class: "op-pair" }, scatter.node, weights.node),
    );
    this.node = element(
      "div",
      { class: "op-explorer" },
      this.transport.node,
      element("div", { class: "op-readout" }, this.numbers, top, this.program),
      element(
        "div",
        { class: "op-plots" },
        this.stageArea,
        element("div", { class: "op-charts" }, ...charts.map((plot) => plot.node)),
      ),
      element(
        "div",
        { class: "op-story" },
        element("div", { class: "op-words" }, this.sentence, this.aside),
        this.algorithm,
      ),
    );
    root.classList.add("op-player");
    root.append(this.node);
    onShortcut(
      ({ key, ctrlKey, metaKey }) =>
        key === "l" && !ctrlKey && !metaKey ? () => this.choose(this.transport.stage) : undefined,
      signal,
    );
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(this.#frameRequest);
      for (const plot of this.plots) plot.destroy();
    });
  }

  /** @returns {Frame | undefined} */
  get frame() {
    return this.film?.frames[this.transport.stage];
  }

  /** @param {Film} film */
  load(film) {
    const moved = film.view !== this.film?.view;
    this.film = film;
    if (moved) this.scatter.zoom = null;
    this.scatter.onZoom();
    for (const plot of this.plots) plot.load(film.plots[plot.name]);
    this.transport.load(film.frames.map((frame) => frame.colour));
    this.node.classList.toggle("op-unfitted", !film.frames.length);
    this.program.textContent = film.program?.text ?? "";
    this.program.dataset.help = film.program?.help;
    const sizes = Object.keys(film.frames[0]?.top ?? {});
    this.topChoice.replaceChildren(
      ...sizes.map((n) => new Option(n, n, false, n === this.#topSize)),
    );
    this.choose(null);
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.node.classList.contains("op-presenting")) return;
    this.node.classList.toggle("op-presenting", on);
    this.#scale = on ? PRESENTATION_SCALE : 1;
    this.draw();
  }

  /**
   * Light a set up in every plot; or none, if it is lit already.
   * @param {number | null} set
   */
  choose(set) {
    this.#chosenSet = set === this.#chosenSet ? null : set;
    this.draw();
  }

  /** Draw before the next repaint. Steps that come faster than that are drawn once. */
  draw() {
    this.#frameRequest ||= requestAnimationFrame(() => this.drawNow());
  }

  drawNow() {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    const { stage, time } = this.transport;
    if (this.#chosenSet !== null && this.#chosenSet > stage) this.#chosenSet = null;
    for (const plot of this.plots)
      plot.draw({ time, scale: this.#scale, chosenSet: this.#chosenSet });
    // After the plots, which read their sizes: the page is then laid out once and not twice.
    this.release.hidden = this.#chosenSet === null;
    this.#tell();
    this.node.dataset.stage = String(stage);
    this.onDrawn();
  }

  #tell() {
    const { frame } = this;
    const { slow, beat, stage } = this.transport;
    const sentence = (slow ? frame?.beats[beat] : frame?.summary) ?? this.film?.hint ?? "";
    if (sentence !== this.sentence.textContent) this.sentence.textContent = sentence;
    // A drag leaves the aside out. It keeps its room, or the axes would move under the pointer.
    this.aside.hidden = !this.film?.aside;
    this.aside.textContent = frame?.aside ?? "…";
    this.algorithm.hidden = !slow || !frame;
    this.lines.forEach((line, i) => {
      line.textContent = frame?.algorithm[i] ?? "";
      line.ariaCurrent = i === beat ? "step" : null;
    });
    // Until its capture, a stage has changed none of the numbers.
    const known = beat ? frame : this.film?.frames[stage - 1];
    const numbers = (known ?? frame)?.readout.map(({ name, value, help }) =>
      element(
        "span",
        { "data-help": help, tabindex: 0 },
        `${name} `,
        element("b", {}, known ? value : "–"),
      ),
    );
    this.numbers.replaceChildren(...(numbers ?? []));
    this.topValue.textContent = known?.top[this.topChoice.value] ?? "–";
  }
}

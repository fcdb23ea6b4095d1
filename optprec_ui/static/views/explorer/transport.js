/** @file The step controls, which hold the moment on show. */

import {
  button,
  div,
  element,
  group,
  icon,
  setPressed,
  setUsable,
  tint,
} from "../../figures/dom.js";
import { onShortcut } from "../../figures/keys.js";
import { BEATS } from "../../figures/timeline.js";
import { Menu } from "./menu.js";

const LAST_BEAT = BEATS - 1;
const CAPTURE_BEAT = 1;
const STAGE_MILLISECONDS = 1600;
/** Play gives a stage that captures nothing this share of the time. */
const HURRY = 0.25;
/** Each step button's help, its icon, and its words if it shows any. @type {Record<string, string[]>} */
const BUTTONS = {
  "First stage": ["First stage (Home)", "M3.5 3v10M12.5 3.5L7 8l5.5 4.5"],
  "Previous stage": ["Previous stage (←)", "M10.5 3.5L5 8l5.5 4.5"],
  Play: ["Play or pause (Space)", "M5 3v10l8-5z"],
  "Next stage": ["Next stage (→)", "M5.5 3.5L11 8l-5.5 4.5", "Next"],
  "Next capture": [
    "Skip to the next stage that captures a positive (Shift + →)",
    "M3 3.5L7.5 8 3 12.5M8.5 3.5L13 8l-4.5 4.5",
    "Next capture",
  ],
  "Last stage": ["Last stage (End)", "M12.5 3v10M3.5 3.5L9 8l-5.5 4.5"],
};
const [PLAY, PAUSE] = [BUTTONS.Play[1], "M4.5 3h1.5v10H4.5zM10 3h1.5v10H10z"];

export class Transport {
  /** Each stage's colour, or null if it captures nothing. @type {(string | null)[]} */
  #colours = [];
  /** The stage asked for. An edit may shorten the run below it, and a later one bring it back. */
  wanted = 0;
  beat = LAST_BEAT;
  #timer = 0;
  slow = false;
  /** Whether the run goes on past the stages that are here. */
  openEnded = false;

  /**
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(onChange, signal) {
    this.onChange = onChange;
    /** @type {(name: string, action: () => void, className?: string) => HTMLElement} */
    const control = (name, action, className = "") => {
      const [help, outline, words] = BUTTONS[name];
      const face = [icon(outline), words ? element("span", {}, words) : ""];
      return Object.assign(button(name, help, action, ...face), { className });
    };
    this.backwards = [
      control("First stage", () => this.first()),
      control("Previous stage", () => this.step(-1)),
    ];
    this.playButton = control("Play", () => this.toggle(), "op-play");
    const next = control("Next stage", () => this.step(1), "op-primary");
    this.captureButton = control("Next capture", () => this.nextCapture(), "op-capture");
    const last = control("Last stage", () => this.seek(this.last));
    this.forwards = [next, last];

    this.slider = element("input", {
      type: "range",
      class: "op-stage-slider",
      min: 0,
      "aria-label": "Stage",
    });
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    this.ticks = div("op-ticks");
    this.position = element("span", {
      class: "op-position",
      "data-help":
        "Each stage adds one line. They count from 0, so at stage k the paper's M is k + 1.",
    });
    const speeds = [0.5, 1, 2, 4].map(
      (speed) => new Option(`${speed}×`, String(speed), false, speed === 1),
    );
    this.speed = element(
      "select",
      { "aria-label": "Speed", "data-help": "How fast Play goes." },
      ...speeds,
    );
    this.slowButton = button(
      "Slow mode",
      "Split each stage into its three beats: solve, capture, remove.",
      () => {
        this.slow = !this.slow;
        this.seek(this.stage, this.slow ? 0 : LAST_BEAT);
      },
    );
    const pace = new Menu(
      "Playback",
      "Speed, and slow mode.",
      signal,
      icon("M3 8h.1M8 8h.1M13 8h.1"),
    );
    pace.button.className = "op-dots";
    pace.panel.classList.add("op-pace");
    pace.panel.append(element("label", {}, "Speed of Play ", this.speed), this.slowButton);
    const track = {
      class: "op-track",
      "data-help": "The coloured dots are the stages that capture positives.",
    };
    this.node = group(
      "op-transport",
      "Step controls",
      div("op-backwards", ...this.backwards),
      this.playButton,
      next,
      this.captureButton,
      last,
      element("div", track, this.slider, this.ticks),
      this.position,
      pace.node,
    );
    onShortcut((event) => this.#actionFor(event), signal);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get last() {
    return Math.max(this.#colours.length - 1, 0);
  }

  get stage() {
    return Math.min(this.wanted, this.last);
  }

  /** The moment on show, in beats. */
  get time() {
    return this.stage * BEATS + this.beat;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** @param {(string | null)[]} colours */
  load(colours) {
    this.#colours = colours;
    this.slider.max = String(this.last);
    const ticks = colours.flatMap((colour, stage) => {
      if (!colour && colours.length > 60) return [];
      const tick = element("i", colour ? { class: "op-captures" } : {});
      tick.style.left = `${(100 * stage) / (this.last || 1)}%`;
      if (colour) tint(tick, colour);
      return [tick];
    });
    this.ticks.replaceChildren(...ticks);
    this.#refresh();
  }

  /**
   * Stop, and show this stage.
   * @param {number} stage
   */
  seek(stage, beat = LAST_BEAT) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#go(stage, beat);
  }

  first() {
    this.seek(0, this.slow ? 0 : LAST_BEAT);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.seek(...this.#after(direction));
  }

  nextCapture() {
    if (this.#nextCapture() >= 0)
      this.seek(this.#nextCapture(), this.slow ? CAPTURE_BEAT : LAST_BEAT);
  }

  toggle() {
    if (this.playing) this.seek(this.stage, this.beat);
    else if (this.#at(this.last)) this.playFromStart(this.last);
    else this.#play(this.last, ...this.#after(1));
  }

  /** @param {number} until The stage to stop at. */
  playFromStart(until) {
    this.#play(until, 0, this.slow ? 0 : LAST_BEAT);
  }

  /**
   * @param {number} until
   * @param {number} stage
   * @param {number} beat
   */
  #play(until, stage, beat) {
    clearTimeout(this.#timer);
    const share = this.#colours[stage] || this.slow ? 1 : HURRY;
    const pause = (share * STAGE_MILLISECONDS) / Number(this.speed.value);
    const ends = stage >= Math.min(until, this.last) && beat === LAST_BEAT;
    // Set before drawing, so that a slow drawing does not stretch the beat.
    this.#timer = ends ? 0 : setTimeout(() => this.#play(until, ...this.#after(1)), pause);
    this.#go(stage, beat);
  }

  /**
   * @param {1 | -1} direction
   * @returns {[number, number]} The stage and beat that one step leads to.
   */
  #after(direction) {
    const [stride, earliest] = this.slow ? [1, 0] : [BEATS, LAST_BEAT];
    const time = Math.min(
      Math.max(this.time + stride * direction, earliest),
      this.last * BEATS + LAST_BEAT,
    );
    return [Math.floor(time / BEATS), time % BEATS];
  }

  /** @param {number} stage */
  #at(stage) {
    return this.stage === stage && this.beat === LAST_BEAT;
  }

  #nextCapture() {
    return this.#colours.findIndex(
      (colour, stage) => colour && stage * BEATS + CAPTURE_BEAT > this.time,
    );
  }

  /**
   * @param {number} stage
   * @param {number} beat
   */
  #go(stage, beat) {
    [this.wanted, this.beat] = [stage, beat];
    this.#refresh();
    this.onChange();
  }

  #refresh() {
    const { stage, playing } = this;
    for (const node of this.backwards) setUsable(node, this.slow ? this.time > 0 : stage > 0);
    for (const node of this.forwards) setUsable(node, !this.#at(this.last));
    setUsable(this.captureButton, this.#nextCapture() >= 0);
    setUsable(this.playButton, this.last > 0 || this.slow);
    setPressed(this.slowButton, this.slow);
    const name = playing ? "Pause" : "Play";
    if (this.playButton.getAttribute("aria-label") !== name)
      this.playButton.replaceChildren(icon(playing ? PAUSE : PLAY));
    this.playButton.setAttribute("aria-label", name);
    this.slider.value = String(stage);
    const count = this.last ? ` of ${this.last}` : " only";
    const position = [element("b", {}, `stage ${stage}`), this.openEnded ? "" : count];
    this.position.replaceChildren(...(this.#colours.length ? position : ["no stages yet"]));
  }

  /** @param {KeyboardEvent} event */
  #actionFor(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => (event.shiftKey ? this.nextCapture() : this.step(1)),
      PageUp: () => this.step(-1),
      PageDown: () => this.step(1),
      Home: () => this.first(),
      End: () => this.seek(this.last),
      " ": () => this.toggle(),
    };
    return actions[event.key];
  }
}

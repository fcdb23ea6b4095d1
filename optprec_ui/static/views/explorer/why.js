/** @file The mode Why?. It takes the place of the small charts, and adds the forces to the scatter. */

import {
  button,
  div,
  element,
  isDark,
  section,
  setPressed,
  showAt,
  written,
} from "../../figures/dom.js";
import { PaintedPlot } from "../../figures/painted.js";
import { resolve } from "../../figures/timeline.js";
import { addBestFor, addMargin, addShares, addTurned, keptClear, Levels } from "./forces.js";
import { Program } from "./program.js";
import { Turning } from "./turning.js";

/** @typedef {"line" | "program" | "ranking"} Tab */

const HANDLE_PIXELS = [160, -160, 125, -125, 90, -90, 45, -45, 0];
const CLICK = "Click a circle to see why it comes when it does.";

export class Why {
  wanted = false;
  /** @type {Tab} */
  tab = "line";
  /** The id of the positive that the user asked about. @type {number | null} */
  #asked = null;
  #stage = 0;
  #cameFromHeldOut = false;
  /** Told when the user switches the mode. */
  onToggle = () => {};

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    const help = "Why is the line there, and why does that negative go?";
    this.button = button("Why?", help, () => {
      // The forces are on the training points. Who came from the held-out ones goes back there.
      const back = this.on && this.#cameFromHeldOut;
      this.#cameFromHeldOut = player.side === 1;
      this.choose(this.on ? null : this.tab);
      if (back) player.chooseSide(1);
    });
    this.button.className = "op-why-button";
    this.program = new Program();
    this.turning = new Turning(
      player.scatter,
      () => this.#colours(),
      () => this.ask(null),
    );
    this.bound = element(
      "p",
      {},
      "Stage k captures the set Sₖ. Those have at most k negatives ahead: blue is never above grey.",
    );
    const [shares, places, bound] = ["shares", "places", "bound"].map((n) => new PaintedPlot(n));
    this.plots = [...this.turning.plots, shares, places, bound];
    /** Where a host puts the control for C. */
    this.controls = div("op-why-controls");
    /** @type {(...plots: PaintedPlot[]) => HTMLElement} */
    const row = (...plots) => div("op-why-plots", ...plots.map((p) => p.node));
    /** @type {Record<Tab, HTMLElement[]>} */
    const parts = {
      line: [
        this.program.cost,
        row(...this.turning.plots, shares),
        this.turning.node,
        this.controls,
      ],
      program: [this.program.node],
      ranking: [row(places, bound), this.bound, element("p", {}, CLICK)],
    };
    this.tabs = /** @type {Tab[]} */ (Object.keys(parts)).map((tab) => ({
      tab,
      node: button(`The ${tab}`, "", () => this.choose(tab)),
      panel: div("op-why-tab", ...parts[tab]),
    }));
    this.header = element("header", {}, ...this.tabs.map(({ node }) => node));
    this.node = section("op-why", "Why?", this.header, ...this.tabs.map(({ panel }) => panel));
    player.scatter.moreKeys = () => (this.on ? (this.#data?.keys ?? []) : []);
  }

  /** The forces are those on the training points. */
  get on() {
    return this.wanted && !this.player.side;
  }

  get #data() {
    return this.on ? this.player.film?.why : undefined;
  }

  #colours(dark = isDark()) {
    const { film, frame } = this.player;
    return resolve({ ...film?.palette, own: frame?.colour }, 0, dark);
  }

  /** Open a tab, or with null leave the mode. @param {Tab | null} tab */
  choose(tab) {
    const changed = this.wanted !== (tab !== null);
    [this.wanted, this.tab, this.turning.turn] = [tab !== null, tab ?? "line", 0];
    if (tab) this.player.chooseSide(0);
    if (tab) this.player.inspector.open(null);
    if (changed) this.onToggle();
    this.ask(null);
  }

  /** Draw the best line for this point, if it is a positive, or for none. @param {number | null} point */
  ask(point) {
    this.#asked = this.#data?.lateness?.ids.includes(point) ? point : null;
    if (point) this.turning.turn = 0;
    this.player.draw();
  }

  /** Call with each new film. */
  load() {
    this.#asked = null;
    for (const plot of this.plots) plot.load(this.player.film?.why?.plots[plot.name]);
  }

  /** Lay the page out, before the plots are drawn. */
  arrange() {
    const [why, { film, transport, node }] = [this.#data, this.player];
    if (transport.stage !== this.#stage) [this.#asked, this.turning.turn] = [null, 0];
    this.#stage = transport.stage;
    const [stage, panelled] = [why?.stages[this.#stage], Object.keys(why?.plots ?? {}).length > 0];
    setPressed(this.button, this.on);
    this.button.setAttribute("aria-disabled", String(!film?.frames.length && !this.wanted));
    node.classList.toggle("op-asking-why", panelled);
    this.node.hidden = !panelled;
    this.turning.show(why, stage?.turns);
    if (!why || !stage) return;
    for (const { tab, node, panel } of this.tabs) {
      setPressed(node, tab === this.tab);
      panel.hidden = tab !== this.tab;
    }
    this.bound.hidden = !why.plots.bound;
    this.program.show(this.turning.turn ? this.turning.line : stage, stage.anchored);
  }

  /** What is said in place of the stage's sentence, if anything. Ask after drawing. */
  get sentence() {
    const why = this.#data;
    const stage = why?.stages[this.#stage];
    if (!why || !stage) return "";
    if (this.#asked !== null)
      return `No straight line ranks positive ${this.#asked} earlier than the green one. Any negatives that it still ranks first are ringed.`;
    if (!this.turning.turn) return this.tab === "ranking" ? why.ranking : stage.sentence;
    const { cost, captured } = this.turning.line;
    const more = captured - stage.captured;
    const count = more ? `${written(Math.abs(more))} ${more > 0 ? "more" : "fewer"}` : "as many";
    const price = cost > stage.cost * (1 + 1e-5) ? "costs more" : "costs the same";
    return (
      `Turned by ${Math.abs(this.turning.turn)}°, the line captures ${count}, and ` +
      `${Number.isNaN(cost) ? "the anchor forbids it" : `it ${price}`}. The program never counts ` +
      "captures: it takes the cheapest line, which has little slack and a wide margin."
    );
  }

  /**
   * @param {import("./forces.js").Figure} figure
   * @param {boolean} dark
   */
  addTo(figure, dark) {
    const onScreen = figure.layout.width === this.player.scatter.surface.clientWidth;
    // Only once, since a handle that is hidden for a moment loses the focus.
    const handle = this.#addForces(figure, dark, onScreen);
    if (onScreen) showAt(this.turning.handle, handle);
  }

  /** @type {(figure: import("./forces.js").Figure, dark: boolean, onScreen: boolean) => Pair | null} Where the handle goes. */
  #addForces(figure, dark, onScreen) {
    const { player, turning } = this;
    const [why, { scatter }, { layout }] = [this.#data, player, figure];
    if (!why?.stages[this.#stage]) return null;
    const colours = this.#colours(dark);
    const timed = (/** @type {any} */ part) => resolve(part, player.transport.time, dark);
    const stage = why.stages[this.#stage];
    if (why.lateness && this.#asked !== null) {
      const weights = why.lateness.weights[why.lateness.ids.indexOf(this.#asked)];
      addBestFor(figure, this.#asked, new Levels(weights, why.mean, scatter, layout), colours);
      return null;
    }
    if (this.tab === "ranking") {
      const areas = timed(why.areas).map((/** @type {any} */ each) => each ?? { visible: false });
      figure.data.splice(0, Math.min(areas.length, 1), ...areas);
      return null;
    }
    const numbers = turning.turn || (!stage.line && stage.turns) ? turning.line : stage.line;
    /** @type {(angle: number) => Pair} */
    const facing = (angle) => [Math.cos(angle) * why.factor[0], Math.sin(angle) * why.factor[1]];
    const line = numbers && {
      ...numbers,
      levels: new Levels(facing(numbers.angle), why.mean, scatter, layout),
    };
    const toPixel = scatter.projection(layout);
    if (line && turning.turn) addTurned(figure, line, this.#stage, colours);
    else addShares(figure, { ...stage, traces: timed(stage.traces) }, colours);
    addMargin(figure, stage, line ?? null, colours, toPixel);
    if (!line || !stage.turns || !onScreen) return null;
    const { left, top, width, height } = scatter.area(layout);
    turning.pivot = line.levels.middle;
    const places = HANDLE_PIXELS.map((along) =>
      toPixel(line.levels.go(turning.pivot, line.offset, (along * height) / 280)),
    );
    const fits = places.find(
      ([x, y]) => x > left + 12 && x < left + width - 12 && y > top + 12 && y < top + height - 12,
    );
    const handle = fits ?? scatter.clamp(places[0]);
    figure.data.push(keptClear(handle, (pixel) => scatter.toData(pixel, layout)));
    return handle;
  }
}

/** @file Plays a film: the step controls, the linked plots, the list and the story. It needs no server. */

import { button, div, element, isDark, mayMove, setShown, setText } from "../../figures/dom.js";
import { PaintedPlot } from "../../figures/painted.js";
import { BEATS, resolve } from "../../figures/timeline.js";
import { followClicks } from "./clicks.js";
import { Faces } from "./faces.js";
import { Headline } from "./headline.js";
import { Card } from "./inspector/card.js";
import { Inspector, POINTS } from "./inspector/tabs.js";
import { Key } from "./key.js";
import { Lighting } from "./lighting.js";
import { Order } from "./order.js";
import { OtherModel } from "./other-model.js";
import { Pointing } from "./pointing.js";
import { setSentence } from "./sentence.js";
import { Story } from "./story.js";
import { Strip } from "./strip.js";
import { Transport } from "./transport.js";
import { Why } from "./why.js";

const PRESENTATION_SCALE = 1.25;
/** The same as in ranking.css. */
const MOTION_MILLISECONDS = 340;

export class Player {
  /** @type {Film | null} */
  film = null;
  faces = new Faces();
  #wantedSide = 0;
  /** @type {number | null} */
  #chosenSet = null;
  #scale = 1;
  #frameRequest = 0;
  #motionRequest = 0;
  /** The moment and side that the plots show of this film, if any. @type {{time: number, side: number} | null} */
  #drawn = null;
  /** Told when the user moves to another moment. */
  onStep = () => {};
  /** Told when the user turns the Training / Held out switch. */
  onSide = () => {};
  /** Told when the user opens or closes a tab of the inspector, or a card. */
  onInspect = () => {};
  /** Told after each drawing. */
  onDrawn = () => {};
  /** Told of a tap, a click or Enter in the scatter. @type {(pixel: Pair, by: string) => void} */
  onTap = () => {};
  /** What to suggest at the end, after the held-out points. @type {() => import("./story.js").Suggestion | null} */
  suggest = () => null;
  /** Whether to suggest anything. */
  suggests = true;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.transport = new Transport(() => {
      this.draw();
      this.onStep();
    }, signal);
    this.plots = ["scatter", "weights", "curve", "progress", "sizes"].map(
      (name) => new PaintedPlot(name),
    );
    this.scatter = this.plots[0];
    this.curve = this.plots[2];
    this.story = new Story();
    this.headline = new Headline((side) => this.chooseSide(side), signal);
    this.strip = new Strip(signal);
    this.otherModel = new OtherModel(signal);
    this.inspector = new Inspector(this);
    this.card = new Card(this);
    this.lighting = new Lighting(this);
    this.why = new Why(this);
    this.scatter.adjust = (figure, dark) => {
      this.why.addTo(figure, dark);
      this.lighting.addTo(figure, dark);
    };
    /** The key to the marks and the words. */
    this.key = new Key(this, signal);
    this.why.header.append(this.key.node);
    this.pointing = new Pointing(this, root, signal);

    this.reset = button("Reset zoom", "Go back to the usual axes.", () => this.scatter.resetZoom());
    this.showAll = button("Show all points", "Zoom out until every point is in view.", () =>
      this.#zoomOut(),
    );
    this.release = button("Show all sets", "Stop lighting up one set.", () => this.choose(null));
    /** Buttons that are there only while they have something to do. */
    this.corner = div("op-corner", this.showAll, this.reset, this.release, this.lighting.release);
    this.scatter.surface.append(this.corner);
    this.scatter.onZoom = () => this.#fillCorner();

    this.title = element("h1");
    this.task = element("span");
    this.caption = element("span", { class: "op-caption" });
    this.heading = div("op-heading", this.title, this.task, " ", this.caption);
    /** Where a host puts its choice of data, and its menus. */
    this.source = div("op-source");
    this.actions = div("op-actions", this.why.button);
    this.rankingTitle = element("h2");
    const help = "All before the bar is taken for a positive, and all after it for a negative.";
    this.cutKey = element("span", { class: "op-cut-key", "data-help": help });
    this.cutCounts = element("span", { class: "op-cut-counts" });
    this.storyBox = div("op-story", this.story.node);
    this.warning = element("p", { class: "op-verdict op-warning", role: "alert", hidden: "" });
    /** Where a host puts a challenge, or the verdict on a forced removal. */
    this.scoreboard = div("op-scoreboard", this.warning, this.otherModel.verdict);
    this.stageArea = div("op-stage", this.scatter.node, this.plots[1].node);
    const { rankingTitle, cutKey, cutCounts, inspector } = this;
    const header = element("header", {}, rankingTitle, cutKey, cutCounts, inspector.buttons);
    const lists = [this.strip.node, this.faces.edge, this.otherModel.list];
    const ranking = element("section", { class: "op-ranking" }, header, ...lists);
    this.node = element(
      "div",
      { class: "op-explorer", tabindex: -1 },
      div("op-bar", this.source, this.heading, this.actions),
      div("op-above", this.scoreboard, this.storyBox),
      this.transport.node,
      this.stageArea,
      ranking,
      this.headline.node,
      this.inspector.node,
      this.card.node,
      div("op-charts", ...this.plots.slice(2).map(({ node }) => node)),
      this.why.node,
    );
    root.classList.add("op-player");
    root.append(this.node);
    this.inspector.show(null, [POINTS]);
    followClicks(this, signal);
    signal.addEventListener("abort", () => {
      this.#dropFrames();
      for (const plot of [...this.plots, ...this.why.plots]) plot.destroy();
    });
  }

  /** @returns {import("../../session/contract").FilmFrame | undefined} */
  get frame() {
    return this.film?.frames[this.transport.stage];
  }

  /** 0 under Training, 1 under Held out. An edit may leave no held-out positive for a while. */
  get side() {
    return this.film?.sides[this.#wantedSide] ? this.#wantedSide : 0;
  }

  /** @param {Film} film */
  load(film) {
    this.film = film;
    this.#drawn = null;
    this.faces.load(film.faces);
    this.plots[1].node.classList.toggle("op-square", Boolean(film.plots.weights?.square));
    for (const plot of this.plots) plot.load(film.plots[plot.name]);
    this.transport.load(film.frames.map(({ colour, captures }) => (captures ? colour : null)));
    this.why.load();
    this.story.load(film);
    this.otherModel.load(film);
    setShown(this.warning, Boolean(film.warning));
    setText(this.warning, film.warning ?? "");
    const [before, after] = film.cut?.kind ? ["flagged", "not flagged"] : ["accepted", "rejected"];
    this.cutKey.replaceChildren(element("i", {}, before), " ", after);
    this.node.classList.toggle("op-unfitted", !film.frames.length);
    this.node.classList.toggle("op-with-weights", Boolean(film.plots.weights));
    this.node.classList.toggle("op-with-contest", Boolean(film.contest));
    setText(this.title, film.title);
    setText(this.caption, film.caption);
    this.choose(null);
  }

  /** @param {boolean} on */
  present(on) {
    if (on === this.node.classList.contains("op-presenting")) return;
    this.node.classList.toggle("op-presenting", on);
    this.#scale = on ? PRESENTATION_SCALE : 1;
    this.draw();
  }

  /** @param {number} side */
  showSide(side) {
    this.#wantedSide = side;
    this.draw();
  }

  /** The same, as the user's own act. @param {number} side */
  chooseSide(side) {
    if (side === this.#wantedSide) return;
    this.showSide(side);
    this.onSide();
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

  #dropFrames() {
    for (const request of [this.#frameRequest, this.#motionRequest]) cancelAnimationFrame(request);
    this.#frameRequest = 0;
  }

  drawNow() {
    this.#dropFrames();
    const { film, side } = this;
    if (!film) return;
    const { stage, time } = this.transport;
    if (this.#chosenSet !== null && this.#chosenSet > stage) this.#chosenSet = null;
    // A step during a motion starts from where that one was heading, so that no key has to wait.
    const stride = this.#drawn?.side === side ? time - this.#drawn.time : 0;
    const direction = mayMove() ? Math.sign(stride) : 0;
    const look = { time, side, scale: this.#scale, chosenSet: this.#chosenSet };
    this.why.arrange();
    // A new film's words change the room for the plots, which would all be drawn a second time.
    if (!this.#drawn) this.#write(film, false);
    this.#drawn = { time, side };
    for (const plot of this.why.plots) plot.draw(look);
    for (const plot of this.plots) plot.draw(look, direction);
    // After the plots, which read their sizes: the page is then laid out once and not twice.
    this.#write(film, direction !== 0);
    this.pointing.clear();
    Object.assign(this.node.dataset, { stage, side, moving: direction !== 0 });
    if (direction) this.#move(performance.now());
    this.onDrawn();
  }

  /** @param {number} start */
  #move(start) {
    this.#motionRequest = requestAnimationFrame(() => {
      const progress = (performance.now() - start) / MOTION_MILLISECONDS;
      for (const plot of this.plots) plot.paint(progress);
      if (progress < 1) return this.#move(start);
      this.strip.settle();
      this.node.dataset.moving = "false";
    });
  }

  /**
   * @param {Film} film
   * @param {boolean} moving
   */
  #write(film, moving) {
    const { side, transport } = this;
    const { stage, beat } = transport;
    // Play would flood a screen reader. The stage at which it stops is told, and
    // a turned line is told by its slider.
    this.story.sentence.ariaLive = transport.playing || this.why.turning.turn ? "off" : "polite";
    const { name, task = "", ranking } = film.sides.at(side) ?? {};
    // Until its capture, a stage has changed neither the ranking nor the numbers.
    const known = beat ? stage : stage - 1;
    const order = ranking && known >= 0 ? new Order(ranking, known) : null;
    const next = !side && beat === BEATS - 1 ? (this.frame?.removed ?? null) : null;
    const look = {
      film,
      next,
      chosenSet: this.#chosenSet,
      lit: this.lighting.ids,
      faces: this.faces,
    };
    this.strip.show(order, look, moving);
    this.otherModel.show(order, look, side);
    this.faces.showEdge(order);
    this.story.name(this.#named(film), this.faces, Boolean(film.faces));
    setSentence(this.cutCounts, film.cut?.counts[known] ?? "");
    this.headline.show(film, film.frames[known]?.scores ?? [], side);
    const ended = this.suggests && ranking && stage === transport.last && beat === BEATS - 1;
    this.story.show(film, transport, side, ended ? this.#suggestion(film) : null, this.why);
    setText(this.task, task);
    this.rankingTitle.dataset.help = Object.fromEntries(film.terms).ranking;
    const reading = order?.hasMixedTie ? "ties underlined" : "best first";
    this.rankingTitle.replaceChildren(
      "Ranking ",
      element("small", {}, name ? `${name}, ${reading}` : ""),
    );
    for (const { content, title } of this.plots) {
      if (content?.sided) title.replaceChildren(content.title, element("small", {}, name ?? ""));
    }
    this.#fillCorner();
    this.writeDetails();
  }

  /**
   * The negatives that the sentence is about, each with a few words.
   * @param {Film} film
   * @returns {[number, string][]}
   */
  #named({ why }) {
    const shares = this.why.on && why?.stages[this.transport.stage]?.shares;
    if (shares) return shares.slice(0, this.faces.arePictures ? 2 : 1);
    const removed = this.side ? null : this.frame?.removed;
    return removed ? [[removed, `#${removed} goes next`]] : [];
  }

  /** Bring the table, the card and the counts up to date. */
  writeDetails() {
    this.inspector.table.show(this.strip.order);
    this.card.write(this.strip.order);
    this.lighting.markCounts();
  }

  /** @param {Film} film */
  #suggestion(film) {
    if (this.side || !film.sides[1]) return this.suggest();
    return { name: "Does it hold on new points?", act: () => this.chooseSide(1) };
  }

  #fillCorner() {
    const { zoom, content } = this.scatter;
    const outside = resolve(content?.outside ?? null, this.transport.time, isDark(), this.side);
    setText(this.showAll, `${outside}: show all`);
    setShown(this.showAll, Boolean(outside) && !zoom);
    setShown(this.reset, Boolean(zoom));
    setShown(this.release, this.#chosenSet !== null);
  }

  #zoomOut() {
    const [left, right, bottom, top] = this.scatter.content?.whole ?? [0, 1, 0, 1];
    this.scatter.zoom = [
      [left, right],
      [bottom, top],
    ];
    this.draw();
  }
}

/** @file The explorer's view: the player, and all that it asks of Python. */

import { button, setPressed, setShown, setText, setUsable } from "../../figures/dom.js";
import { inSlot, store, stored } from "../../session/storage.js";
import { View } from "../view.js";
import { ChallengeCard } from "./challenge.js";
import { ControlGroup } from "./controls.js";
import { CutControl } from "./cut.js";
import { DrawButton } from "./draw.js";
import { Contents } from "./inspector/contents.js";
import { MapOfChoices } from "./map.js";
import { Player } from "./player.js";
import { Questions } from "./questions.js";
import { RecentList } from "./recent-list.js";
import { savePlots } from "./snapshot.js";
import { Toolbar } from "./toolbar.js";
import { VerdictLine } from "./verdict.js";

/**
 * @typedef {import("../../session/contract").Live & {session: string, slot?: string, restored?: boolean}} Live
 * @typedef {import("../../session/contract").Operation | import("../../session/contract").Open} Operation
 */

const COST = {
  note: "Each unit of slack costs C. A higher C gives less slack and a narrower margin.",
};
const PIN = "Keep this run to compare with. Then change a setting or a point.";
const REPORT_MILLISECONDS = 450;
/**
 * The stage at which the page was left. Streamlit drops a report that a change of page overtakes.
 * @type {{live: Live, stage: number} | null}
 */
let left = null;

export default class ExplorerView extends View {
  /** @type {Live | null} */
  #live = null;
  #reportTimer = 0;
  #reported = 0;
  /** The cue at which the player last left the stage that Python had set. @type {number | undefined} */
  #steppedAt;
  /** The number of the operation whose run is to be played, once it is here. */
  #toPlay = 0;

  /** @param {ViewArguments} given */
  constructor(...[root, mailbox, signal]) {
    super(root, mailbox, signal);
    /** @param {Operation} operation */
    const post = (operation) => {
      // First the stage, which a link is to hold, and an Undo is to come back to.
      this.#report();
      return mailbox.post(operation);
    };
    this.player = new Player(root, signal);
    const { player } = this;
    this.toolbar = new Toolbar(async (operation) => {
      if (operation.type === "open" && operation.dialog === "share" && player.why.on)
        post({ type: "whyTab", tab: player.why.tab, turn: player.why.turning.turn });
      const id = this.recent.chosenBy(operation);
      const wanted = id ? await this.recent.choose(id, Boolean(this.#live?.slot)) : operation;
      if (wanted) post(wanted);
      else this.#showControls();
    }, signal);
    const showRecent = () => mailbox.hasEdits || this.#showControls();
    this.recent = new RecentList(this.toolbar.source[0], showRecent, signal);
    player.source.append(...this.toolbar.source);
    player.actions.prepend(...this.toolbar.actions);
    this.challenge = new ChallengeCard(post, signal);
    player.source.prepend(this.challenge.back);
    player.why.button.before(...this.challenge.actions);
    this.verdict = new VerdictLine((forced) => {
      this.#toPlay = post({ type: "route", forced, stage: 0 });
    });
    player.scoreboard.append(this.challenge.node, this.verdict.node);
    this.map = new MapOfChoices(
      ({ forced }, stage, own) =>
        own ? player.transport.seek(stage) : post({ type: "route", forced, stage }),
      () => {
        this.toolbar.choices.focus();
        post({ type: "map", open: false });
      },
    );
    player.inspector.node.before(this.map.node);
    this.toolbar.choices.addEventListener("click", () => player.inspector.open(null));
    this.toolbar.settings.below = player.headline.node;
    this.contents = new Contents(player, post, signal);
    /** @type {import("./controls.js").Setter} */
    const set = (name, value) => post({ type: "set", name, value });
    this.axes = new ControlGroup(
      ["axes"],
      (name, value) => {
        player.scatter.zoom = null;
        set(name, value);
      },
      true,
    );
    this.axes.node.classList.add("op-axes");
    player.scatter.node.append(this.axes.node);
    this.pin = button("Pin this run", PIN, () => set("pin", this.pin.ariaPressed !== "true"));
    player.headline.more.node.before(this.pin);
    player.otherModel.onCheck = () => {
      player.inspector.open("Two runs");
      post({ type: "check" });
    };
    this.cut = new CutControl(player, root, (kind, value) => post({ type: "cut", kind, value }));
    player.cutCounts.before(this.cut.node);
    this.tools = new DrawButton(player, mailbox, signal);
    this.questions = new Questions(player, post);
    this.resume = button("Go on", "Take up the work that was stopped.", () =>
      post({ type: "resume" }),
    );
    this.refit = button("Fit the axes", "Frame the points afresh.", () => {
      player.scatter.resetZoom();
      post({ type: "frame" });
    });
    player.corner.append(this.refit, this.resume);

    const { drawing } = this.tools;
    drawing.onTool = () => {
      this.questions.withdraw();
      // Drawn points train, so that is where they show.
      if (drawing.tool === "Add" || drawing.tool === "Spray") player.chooseSide(0);
    };
    const moveOne = () => {
      player.chooseSide(0);
      this.tools.open("Move");
    };
    player.why.onToggle = () => set("why", player.why.wanted);
    this.cost = new ControlGroup(["method"], set);
    player.why.controls.append(this.cost.node);
    player.suggest = () => {
      const { film, inspector } = player;
      if (film?.drawable && !film.cut) return { name: "Now move a point", act: moveOne };
      if (inspector.tab || inspector.button.hidden) return null;
      return { name: "Where is precision lost?", act: () => inspector.open("Lost precision") };
    };
    player.onDrawn = () => {
      drawing.settle();
      this.map.show(player.transport.stage);
      this.toolbar.showFigures(player);
    };
    player.onSide = () => post({ type: "judge", heldOut: player.side === 1 });
    player.onStep = () => {
      if (player.transport.wanted !== this.#reported) this.#steppedAt = this.#live?.cue;
      this.questions.withdraw();
      clearTimeout(this.#reportTimer);
      // Python needs the stage only for the inspector and for sharing, so a motion goes undisturbed.
      if (!player.transport.playing)
        this.#reportTimer = setTimeout(() => this.#report(), REPORT_MILLISECONDS);
    };
    // Whatever the user reaches for outside, such as another page, needs it at once.
    root.addEventListener(
      "pointerleave",
      ({ pointerType }) => pointerType === "touch" || this.#report(),
    );
    const holdStage = () => {
      const { slot, cue } = this.#live ?? {};
      // Before its first step the player may show another scene than the one that the tab holds.
      if (slot && cue === this.#steppedAt)
        store(inSlot(slot, "stage"), `${player.transport.wanted}`);
    };
    addEventListener("pagehide", holdStage, { signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#reportTimer);
      left = this.#live && { live: this.#live, stage: player.transport.wanted };
    });
  }

  /**
   * @param {Film} film
   * @param {Live} live
   * @param {boolean} fresh
   */
  update(film, live, fresh) {
    const { player, tools, mailbox } = this;
    const before = this.#live;
    this.#live = live;
    const restarted = live.session !== before?.session;
    // After a reload the app shows its first example, until the tab's own scene is fitted.
    const awaited = live.restored === false && (!before || player.node.inert);
    player.node.inert = awaited && Boolean(stored(inSlot(live.slot ?? "", "scene")));
    tools.update(live.tools, film);
    // Python's news is older than the user's hand while anything is on its way there.
    if (mailbox.settled || !before) this.#showControls();
    if (mailbox.settled || !before) this.cut.show(film);
    player.present(live.presentation);
    setShown(this.resume, live.stopped);
    // A notebook has no other pages.
    setShown(this.toolbar.tour, Boolean(live.slot));
    this.#showChallenge(live);
    if (restarted || live.dataset !== before.dataset) {
      player.scatter.zoom = null;
      if (!restarted) player.inspector.table.drafts.clear();
      if (live.tools.offered?.length) tools.open();
      else if (film.frames.length) tools.close();
      player.draw();
    }
    if (fresh) {
      player.load(film);
      this.questions.load(film);
      this.verdict.load(film);
      player.node.classList.toggle("op-mapping", Boolean(film.map?.junctions.length));
      this.map.load(film.map);
      setShown(this.refit, film.roomy);
      if (film.hint && film.drawable && !live.stopped && tools.drawing.tool === "Inspect")
        tools.open();
    } else {
      requestAnimationFrame(() => tools.drawing.settle());
    }
    if (restarted || live.cue !== before.cue) {
      this.#reported = live.stage;
      player.showSide(Number(live.heldOut));
      const back = !before && left?.live.session === live.session && left.live.cue === live.cue;
      player.transport.seek(back && left ? left.stage : live.stage);
    }
    // The site may show a view that an earlier release has stored.
    if (live.inspector) this.contents.show(live.inspector, mailbox.settled, restarted);
    this.questions.follow((n) => mailbox.done(n));
    if (this.#toPlay && mailbox.done(this.#toPlay)) {
      this.#toPlay = 0;
      player.transport.playFromStart(player.transport.last);
    }
    // A refit should not queue behind the rest of what the host is rendering.
    if (fresh) player.drawNow();
    if (before && live.download && live.download.request !== before.download?.request) {
      savePlots(player, live.download.format);
    }
  }

  draw() {
    this.player.draw();
    this.contents.draw();
  }

  #showControls() {
    if (!this.#live) return;
    const { player, toolbar } = this;
    toolbar.show(this.recent.addedTo(this.#live.controls));
    this.cost.show(
      this.#live.controls.flatMap((each) => (each.name === "C" ? { ...each, ...COST } : [])),
    );
    this.axes.show(this.#live.controls);
    const pin = this.#live.controls.find(({ name }) => name === "pin");
    setShown(this.pin, Boolean(pin));
    setUsable(this.pin, Boolean(pin?.enabled));
    setPressed(this.pin, Boolean(pin?.value));
    setText(this.pin, pin?.value ? "Pin this run ✕" : "Pin this run");
    this.pin.dataset.help = this.pin.ariaDescription = pin?.value
      ? "Let go of the pinned run."
      : PIN;
    if (player.why.wanted !== this.#live.why) player.draw();
    player.why.wanted = this.#live.why;
  }

  /** @param {Live} live */
  #showChallenge({ challenge, mapOpen }) {
    const { player, toolbar } = this;
    this.challenge.show(challenge);
    this.questions.only = challenge?.click ?? null;
    player.suggests = player.card.offered = !challenge;
    // A challenge has no Why? to hold the key.
    const home = challenge ? player.actions : player.why.header;
    if (player.key.node.parentNode !== home) home.append(player.key.node);
    player.transport.openEnded = challenge?.click === "guess";
    player.node.classList.toggle("op-challenged", Boolean(challenge));
    toolbar.choices.classList.toggle(
      "op-always",
      Boolean(challenge?.solved && challenge.click === "force"),
    );
    toolbar.choices.setAttribute("aria-expanded", String(mapOpen));
  }

  #report() {
    const { wanted } = this.player.transport;
    if (wanted === this.#reported || !this.#live) return;
    this.#reported = wanted;
    this.mailbox.post({ type: "stage", stage: wanted, cue: this.#live.cue });
  }
}

/** @file The explorer's view: the player, and all that it asks of Python. */

import { button, element } from "../plot/dom.js";
import { Drawing } from "../plot/drawing.js";
import { Player } from "./player.js";
import { savePlots } from "./snapshot.js";

/** @typedef {import("../bridge/contract").Live & {session: string}} Live */

const REPORT_MILLISECONDS = 200;
const DOUBLE_CLICK_MILLISECONDS = 300;

export default class Explorer {
  /** @type {Live | null} */
  #live = null;
  #reportTimer = 0;
  #reported = 0;
  /** The number of the probe whose journey is yet to be played. */
  #probing = 0;
  /** Where the user was before a probe took the stages over. @type {number | null} */
  #beforeProbe = null;

  /**
   * @param {HTMLElement} root
   * @param {import("../bridge/mailbox.js").Mailbox} mailbox
   * @param {AbortSignal} signal
   */
  constructor(root, mailbox, signal) {
    this.mailbox = mailbox;
    this.player = new Player(root, signal);
    const { player } = this;
    this.drawing = new Drawing(player.scatter, mailbox, signal);
    player.stageArea.prepend(this.drawing.node);

    this.offer = element("div", { class: "op-offer", hidden: "" });
    player.scatter.surface.append(this.offer);
    this.unforce = button("Back to greedy", "Drop your forced removals.", () =>
      mailbox.post({ type: "unforce" }),
    );
    this.unprobe = button("Remove probe", "Take the probe away, and go back to your stage.", () => {
      mailbox.post({ type: "probe", spot: null });
      player.transport.seek(this.#beforeProbe ?? player.transport.stage);
      this.#beforeProbe = null;
    });
    this.hint = element("span", { class: "op-hint" }, "Try clicking a cross, or an empty spot.");
    player.scatter.surface.append(this.hint);
    player.corner.append(this.unforce, this.unprobe);
    this.#listenForClicks();

    this.drawing.onTool = () => this.#withdraw();
    player.onDrawn = () => this.drawing.settle();
    player.onStep = () => {
      this.#withdraw();
      clearTimeout(this.#reportTimer);
      // Python needs the stage only for the inspector and for sharing, so play goes undisturbed.
      if (!player.transport.playing)
        this.#reportTimer = setTimeout(() => this.#report(), REPORT_MILLISECONDS);
    };
    // Whatever the user reaches for outside, such as a link or another page, needs it at once.
    root.addEventListener("pointerleave", () => this.#report());
    document.addEventListener("toggle", revealInspector, { capture: true, signal });
    signal.addEventListener("abort", () => clearTimeout(this.#reportTimer));
  }

  /**
   * @param {import("./player.js").Film} film
   * @param {Live} live
   * @param {boolean} fresh
   */
  update(film, live, fresh) {
    const { player, drawing } = this;
    const before = this.#live;
    this.#live = live;
    drawing.update(live.tools, film.drawable);
    player.present(live.presentation);
    if (fresh) {
      player.load(film);
      this.#withdraw();
      this.hint.hidden = !film.drawable || film.frames.length < 2;
      this.unforce.hidden = !film.forced;
      this.unprobe.hidden = film.probe === null;
      if (film.hint && film.drawable && drawing.tool === "Inspect") drawing.use("Add");
    } else {
      requestAnimationFrame(() => drawing.settle());
    }
    if (live.cue !== before?.cue || live.session !== before.session) {
      this.#reported = live.stage;
      player.transport.seek(live.stage);
    }
    if (this.#probing && this.mailbox.done(this.#probing)) {
      this.#probing = 0;
      if (film.probe !== null) player.transport.playFromStart(film.probe);
    }
    // A refit should not queue behind the rest of what Streamlit is rendering.
    if (fresh) player.drawNow();
    if (before && live.download && live.download.request !== before.download?.request) {
      savePlots(player.plots, live.download.format, `optprec-stage-${player.transport.stage}`);
    }
  }

  draw() {
    this.player.draw();
  }

  #report() {
    const { wanted } = this.player.transport;
    if (wanted === this.#reported || !this.#live) return;
    this.#reported = wanted;
    this.mailbox.post({ type: "stage", stage: wanted, cue: this.#live.cue });
  }

  /** Plotly reports clicks on points only, and swallows the browser's own click events. */
  #listenForClicks() {
    const { scatter } = this.player;
    let timer = 0;
    /** @param {PointerEvent} press */
    const onPress = (press) => {
      this.#withdraw();
      const second = timer !== 0;
      clearTimeout(timer);
      timer = 0;
      if (second || press.button) return;
      /** @param {PointerEvent} release */
      const onRelease = (release) => {
        if (Math.hypot(release.clientX - press.clientX, release.clientY - press.clientY) > 4)
          return;
        const pixel = scatter.pixelOf(release);
        timer = setTimeout(() => {
          timer = 0;
          this.#inspect(pixel);
        }, DOUBLE_CLICK_MILLISECONDS);
      };
      addEventListener("pointerup", onRelease, { once: true, capture: true });
    };
    scatter.graph.addEventListener("pointerdown", onPress, { capture: true });
  }

  /** @param {import("../plot/plot.js").Pair} pixel */
  #inspect(pixel) {
    const { scatter, frame, film, transport } = this.player;
    if (!frame || String(scatter.clamp(pixel)) !== String(pixel)) return;
    this.hint.remove();
    const point = scatter.nearest(pixel, 10);
    if (!point && film?.drawable) {
      this.#beforeProbe ??= transport.stage;
      this.#probing = this.mailbox.post({ type: "probe", spot: scatter.toData(pixel) });
    } else if (point?.trace.$removable) {
      const force = () =>
        this.mailbox.post({ type: "force", stage: transport.stage, id: point.id });
      if (frame.removed === null) this.offer.replaceChildren("The last stage removes nothing.");
      else if (frame.removed === point.id)
        this.offer.replaceChildren(`${point.id} goes next already.`);
      else this.offer.replaceChildren(button(`Remove ${point.id} instead`, "", force));
      this.offer.hidden = false;
      scatter.unhover();
      const left = Math.min(
        point.pixel[0] - 20,
        scatter.surface.clientWidth - this.offer.offsetWidth,
      );
      Object.assign(this.offer.style, { left: `${left}px`, top: `${point.pixel[1] + 14}px` });
    }
  }

  #withdraw() {
    this.offer.hidden = true;
  }
}

/**
 * The inspector opens below the window's edge, where it would go unnoticed.
 * @param {Event} event
 */
function revealInspector({ target }) {
  if (!(target instanceof HTMLDetailsElement && target.open && target.closest(".st-key-inspector")))
    return;
  // Its contents arrive later, so follow it as it grows, until the user takes over.
  const observer = new ResizeObserver(() => target.scrollIntoView({ block: "nearest" }));
  observer.observe(target);
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(type, () => observer.disconnect(), {
      once: true,
      capture: true,
      passive: true,
    });
  }
}

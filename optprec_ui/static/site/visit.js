/** @file An explorer on a page of the site: shows what is known at once, and outlives its worker. */

import { Line } from "../hosting/line.js";
import { Shell } from "../hosting/shell.js";
import { element } from "../plot/dom.js";
import { followSystem } from "../plot/theme.js";
import { embedded, handOver, Keeper } from "./keeping.js";
import { main, root, settings } from "./page.js";
import { Python } from "./python.js";

/**
 * @typedef {{scene: string, view: import("../bridge/contract").Shown}} Opening
 * @typedef {import("./keeping.js").Wish} Wish
 */

const MOST_DEATHS = 3;

export const keeper = new Keeper();
export const python = new Python({
  runtime: root + settings.runtime,
  assets: root + settings.assets,
  bytes: settings.bytes,
});

/** @type {Visit | null} */
let current = null;
followSystem(() => current?.shell.view.draw());
addEventListener("pagehide", () => keeper.keepView(current?.shell.shown ?? null));

/** End the visit that is on show, if any. */
export function leave() {
  keeper.keepView(current?.shell.shown ?? null);
  current?.end();
  current = null;
}

/**
 * @param {Opening} opening
 * @param {Wish} wish
 * @param {string} fragment The address of the opening, within its page.
 * @param {() => void} onList
 */
export function visit(opening, wish, fragment, onList) {
  leave();
  current = new Visit(opening, wish, fragment);
  current.shell.onList = onList;
}

class Visit {
  #leaving = new AbortController();
  #deaths = 0;

  /**
   * @param {Opening} opening
   * @param {Wish} wish
   * @param {string} fragment
   */
  constructor(opening, wish, fragment) {
    this.opening = opening;
    this.wish = wish;
    this.fragment = fragment;
    const [unsent, keep] = keeper.unsent();
    const own = wish.link === null && wish.scene === null;
    // Strokes that Python never got belong on the scene that they were drawn on.
    const sameScene = wish.link === null && wish.earlier === null && !fragment;
    this.line = new Line(sameScene ? unsent : null, keep);
    this.node = main.appendChild(element("div"));
    this.shell = new Shell(this.node, this.line, this.#leaving.signal, keeper.slot);
    this.shell.onStop = () => python.hurry();
    python.onAbsence = () => this.shell.absent(python.absence);
    python.onReply = (reply) => this.#receive(reply);
    python.onDeath = (cause, stopped) => this.#revive(cause, stopped);
    python.onAbsence();
    keeper.kept = null;
    this.#connect(wish, own);
    const view = own ? opening.view : wish.view;
    if (view)
      this.shell.show({ ...view, live: { ...view.live, stage: wish.stage ?? view.live.stage } });
    // A course page may hold many, which are to cost nothing until one is touched.
    if (embedded && view)
      for (const type of ["pointerdown", "keydown"])
        addEventListener(type, () => python.start(), true);
    else if (view) requestAnimationFrame(() => setTimeout(() => python.start()));
    else python.start();
  }

  end() {
    Object.assign(python, { onAbsence() {}, onReply() {}, onDeath() {} });
    this.#leaving.abort();
    this.node.remove();
  }

  /**
   * @param {Wish} wish
   * @param {boolean} shown
   */
  #connect({ link, scene, stage, earlier }, shown) {
    const address = location.origin + location.pathname + this.fragment;
    const opening = this.opening.scene;
    this.line.connect(python.begin({ opening, link, scene, stage, earlier, shown, address, root }));
  }

  /** @param {import("../bridge/contract").Reply} reply */
  #receive(reply) {
    if (reply.kept) keeper.note(reply.kept);
    if (this.#belongsElsewhere()) return;
    this.shell.receive(reply);
    if (!reply.view) return;
    this.#deaths = 0;
    const warning = keeper.write(this.fragment);
    if (warning) this.shell.say(warning);
  }

  /** Challenges have a page of their own, so that neither takes the other's place. */
  #belongsElsewhere() {
    const { challenge, scene } = keeper.kept ?? {};
    if (!scene || Boolean(challenge) === Boolean(this.opening.view.live.challenge)) return false;
    return handOver(challenge ? `${root}challenges/` : root, scene);
  }

  /**
   * @param {string} cause
   * @param {boolean} stopped
   */
  #revive(cause, stopped) {
    const restart = () => {
      const { kept } = keeper;
      const stage = this.shell.shown ? this.shell.view.player.transport.wanted : null;
      this.#connect(
        kept?.scene ? { link: null, scene: kept.scene, stage, earlier: null } : this.wish,
        false,
      );
      // The same work might end it again.
      if (stopped || this.#deaths > 1) this.line.post({ type: "stop" });
      python.start();
    };
    if (!stopped && ++this.#deaths >= MOST_DEATHS) {
      const text = `Python keeps failing (${cause}). Close other tabs, or use fewer points.`;
      return python.announce({ text, action: ["Try again", restart] });
    }
    restart();
    const why = stopped ? "to stop the solver" : `since it failed (${cause})`;
    this.shell.say(`Python was restarted ${why}. Your scene is kept, but not its Undo.`);
  }
}

/** @file An explorer on a page of the site: shows what is known at once, and outlives its worker. */

import { button, element } from "../../figures/dom.js";
import { Autosave, MOST_CHARACTERS } from "../../session/keeping.js";
import { Line } from "../../session/line.js";
import { attemptAt } from "../../session/recent.js";
import { Shell } from "../../session/shell.js";
import { linkPanel } from "./link.js";
import { embedded, fetched, go, handed, main, pageAddress, root, settings } from "./page.js";
import { python } from "./python.js";

/** @typedef {{scene: string, view: import("../../session/contract").Shown}} Opening */

const MOST_DEATHS = 3;

/** The scene of the address: in its fragment, or in its query if the app wrote it. */
export function linked() {
  const parts = [location.hash.slice(1), location.search].map((part) => new URLSearchParams(part));
  return parts[0].get("scene") ?? parts[1].get("scene");
}

/**
 * Show the scene that the address names, or else the page's own.
 * @param {string} content The file of the page's own.
 * @param {AbortSignal} signal
 * @param {string} fragment Its address within the page.
 */
export async function showScene(content, signal, fragment = "") {
  const [given, link, notices] = [handed.scene, linked(), /** @type {string[]} */ ([])];
  delete handed.scene;
  if (!embedded) python.start();
  // Iframes in one course page share their storage, and so go by their links.
  const slot = (/** @type {string} */ file) =>
    `site:${new URL(root).pathname}${pageAddress()}${file}${embedded ? `:${link?.slice(-24)}` : ""}`;
  // Earlier releases took a page's index.html for another page.
  const [autosave, former] = ["", "index.html"].map((file) => new Autosave(slot(file)));
  autosave.onNotice = (text) => notices.push(text);
  const [opening, held] = await Promise.all([
    fetched(content),
    autosave.held().then((own) => own ?? former.held()),
  ]);
  if (!opening) return;

  const wanted = async () => {
    const lineage = history.state?.lineage;
    const returned = lineage && (lineage === held?.lineage ? held : await autosave.held(lineage));
    // A reply may still come once a reload has begun. The address then misses that last change.
    const arrival = /** @type {any} */ (performance.getEntriesByType("navigation")[0]);
    const ours = [autosave.get("link"), arrival?.type === "reload" && autosave.get("link-before")];
    const named = link === null ? location.hash === "#kept" || !pageAddress() : ours.includes(link);
    if (given ?? returned) return given ?? returned;
    if (held && (named || embedded)) return held;
    if (link !== null) return { type: "restore", link };
    const code = opening.view.live.challenge?.code;
    return (code && (await attemptAt(code))) || ownScene(opening);
  };
  const found = await wanted();
  const first = held && found.lineage === held.lineage && found.scene === held.scene ? held : found;
  if (signal.aborted) return;
  const visit = new Visit(autosave, opening, fragment, signal);
  visit.begin(first, held);
  if (first === held && notices.length) visit.shell.say(notices[0]);
}

/** @returns {Restore} */
const ownScene = (/** @type {Opening} */ { scene }) => ({
  type: "restore",
  scene,
  kind: pageAddress() ? "opened" : "example",
});

class Visit {
  #deaths = 0;
  /** The scene that the session began on, until the tab holds it. @type {Restore | null} */
  #first = null;
  /** Whether the view on show is of the scene that the tab holds. */
  #viewIsCurrent = false;

  /**
   * @param {Autosave} autosave
   * @param {Opening} opening
   * @param {string} fragment
   * @param {AbortSignal} signal
   */
  constructor(autosave, opening, fragment, signal) {
    this.autosave = autosave;
    this.opening = opening;
    this.fragment = fragment;
    this.page = root + pageAddress();
    /** Edits that Python never got, and their scene if the tab does not hold that. */
    this.unsent = JSON.parse(autosave.get("unsent") ?? "null");
    this.line = new Line(this.unsent, (unsent) =>
      autosave.set("unsent", unsent && JSON.stringify({ ...unsent, first: this.#first })),
    );
    const node = main.appendChild(element("div"));
    this.shell = new Shell(node, this.line, signal, autosave);
    this.shell.onPage = (name) => go(name === "tour" ? "lessons/#tour/1" : "challenges/");
    this.shell.onShare = () => this.#shareWithoutPython();
    const [onReply, onDeath] = [this.#receive.bind(this), this.#revive.bind(this)];
    python.serve({ shell: this.shell, onReply, onDeath }, signal);
    addEventListener("pagehide", () => this.#keepView(), { signal });
    signal.addEventListener("abort", () => {
      this.#keepView();
      node.remove();
    });
    if (!embedded) return;
    const link = linked();
    const reset = () =>
      this.line.post(link === null ? ownScene(opening) : { type: "restore", link });
    if (!opening.view.live.challenge)
      this.shell.view.player.source.append(button("Reset", "Back to how it began.", reset));
  }

  /**
   * @param {Restore} wanted
   * @param {Restore | null} held
   */
  begin(wanted, held) {
    const { shell, unsent, opening } = this;
    // Edits belong on the scene that they were made on, whatever is wanted after them.
    const first = unsent ? (unsent.first ?? held ?? wanted) : wanted;
    const same = (/** @type {Restore | null} */ other) =>
      first.link === other?.link && first.scene === other?.scene;
    const continues = same(wanted) || wanted === held;
    const own = first.scene === opening.scene && first !== held;
    this.#first = first === held ? null : first;
    this.restart = () => this.#connect(first, held, false);
    this.#connect(first, held, own && continues);
    if (!continues) this.line.post(wanted);
    const kept = first === held && JSON.parse(this.autosave.get("view") ?? "null");
    const view = continues && (own ? opening.view : kept);
    if (view)
      shell.show({ ...view, live: { ...view.live, stage: first.stage ?? view.live.stage } });
    this.shown = view ? first : null;
    shell.absent(python.absence);
    if (embedded && !view && !python.started)
      shell.absent({
        text: `This scene needs Python, a download of ${Math.round(settings.bytes / 1e6)} MB.`,
        action: ["Start", () => python.start()],
      });
  }

  /**
   * @param {Restore} first
   * @param {Restore | null} earlier
   * @param {boolean} shown
   */
  #connect(first, earlier, shown) {
    const places = { opening: this.opening.scene, address: this.page + this.fragment, root };
    earlier = earlier === first ? null : earlier;
    this.line.connect(python.begin({ first, earlier, shown, ...places }));
  }

  /** @param {import("../../session/contract").Reply} reply */
  #receive(reply) {
    const [before, now] = [this.autosave.latest, reply.kept.at(-1)];
    const isOwn = (/** @type {{challenge: string}} */ { challenge }) =>
      Boolean(challenge) === Boolean(this.opening.view.live.challenge);
    if (now) this.#first = null;
    // Challenges have a page of their own, so that neither takes the other's place.
    if (now?.scene && !isOwn(now)) {
      this.autosave.take(reply.kept.filter(isOwn));
      this.line.receive(reply);
      handed.scene = { type: "restore", scene: now.scene, stage: now.stage, kind: now.kind };
      return go(now.challenge ? "challenges/#kept" : "", !before);
    }
    this.shell.receive(reply);
    this.#viewIsCurrent = Boolean(reply.view) && Boolean(this.autosave.latest?.scene);
    if (reply.view) this.#deaths = 0;
    if (!reply.address || embedded) return;
    const { link, asOpened } = reply.address;
    const { lineage, challenge, kind } = this.autosave.latest ?? {};
    const plain = asOpened && (this.fragment || pageAddress() || kind === "example");
    const address = this.page + (plain ? this.fragment : link ? `#scene=${link}` : "#kept");
    const another = before && before.challenge !== challenge;
    const earlier = this.autosave.get("link");
    if (earlier !== link) this.autosave.set("link-before", earlier);
    this.autosave.set("link", link);
    try {
      history[another ? "pushState" : "replaceState"]({ lineage }, "", address);
    } catch {
      // Safari limits how often. The lineage finds the scene even if the address lags.
    }
  }

  /** For after a reload or a change of page, while Python is not there yet. */
  #keepView() {
    const view = this.shell.shown;
    if (!view || !this.#viewIsCurrent) return;
    const tools = { ...view.live.tools, canUndo: false, canRedo: false };
    const closed = { tab: null, blocks: [], point: null, card: [], lit: null, problem: "" };
    const inspector = { ...view.live.inspector, ...closed };
    const live = { ...view.live, cue: 0, dataset: 0, download: null, tools, inspector };
    const text = JSON.stringify({ ...view, live, notice: null, dialog: null });
    if (text.length < MOST_CHARACTERS / 2) this.autosave.set("view", text);
    this.autosave.holdStage(this.shell.view.player.transport.wanted);
  }

  async #shareWithoutPython() {
    const { shown, opening, shell } = this;
    if (!shown?.scene || this.autosave.latest || this.line.hasEdits) return;
    const { transport, side } = shell.view.player;
    const address = shown.scene === opening.scene ? this.page + this.fragment : null;
    const panel = await linkPanel(shown.scene, transport.wanted, side === 1, address);
    if (panel && !this.autosave.latest) shell.dialog.blocks.show(panel);
  }

  /**
   * @param {string} cause
   * @param {boolean} stopped
   */
  #revive(cause, stopped) {
    const restart = () => {
      const { scene, kind, lineage, stage } = this.autosave.latest ?? {};
      const onShow = this.shell.shown ? this.shell.view.player.transport.wanted : stage;
      if (scene)
        this.#connect({ type: "restore", scene, stage: onShow, kind, lineage }, null, false);
      else this.restart?.();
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

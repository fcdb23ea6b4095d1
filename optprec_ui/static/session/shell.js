/** @file The explorer with its dialogs and messages, for the site and the notebook. */

import { div, element, save } from "../figures/dom.js";
import { offerHelp } from "../figures/help.js";
import { unpack } from "../figures/timeline.js";
import ExplorerView from "../views/explorer/view.js";
import { Banner } from "./banner.js";
import { Dialog } from "./dialog.js";

/** @typedef {import("./banner.js").Message} Message */

const QUIET_MILLISECONDS = 600;

export class Shell {
  /** @type {Film | null} */
  #film = null;
  /** @type {[number, string] | null} */
  #progress = null;
  /** @type {Message | null} */
  #absence = null;
  #timer = 0;
  #slow = false;
  /** The last view, with the last film as it came. @type {import("./contract").Shown | null} */
  shown = null;
  onStop = () => {};
  onShare = () => {};
  /** Told of a wish for another page, where there are such. @type {((name: "challenges" | "tour") => void) | null} */
  onPage = null;

  /**
   * @param {HTMLElement} root
   * @param {import("./line.js").Line} line
   * @param {AbortSignal} signal
   * @param {import("./keeping.js").Autosave} autosave
   * @param {typeof ExplorerView} View
   */
  constructor(root, line, signal, autosave, View = ExplorerView) {
    this.root = root;
    this.line = line;
    this.autosave = autosave;
    autosave.onAttempt = (restore) => line.post(restore);
    autosave.onNotice = (text) => this.say(text);
    root.classList.add("op-root", "op-shell", "op-empty");
    const stage = element("div");
    root.append(stage);
    offerHelp(root, signal);
    this.view = new View(stage, line, signal);
    this.dialog = new Dialog(line, signal);
    this.status = new Banner("status");
    this.notice = new Banner("alert");
    this.notice.node.classList.add("op-notice");
    const banners = div("op-banners", this.notice.node, this.status.node);
    root.append(banners, this.dialog.node);
    // All that lies behind a dialog is out of reach, and Stop must not be.
    this.dialog.onToggle = () =>
      (this.dialog.node.open ? this.dialog.body : banners).append(this.status.node);
    // Where there is no list, the way out of a challenge is other data.
    line.onOpen = (name) => {
      if ((name === "challenges" || name === "tour") && this.onPage) this.onPage(name);
      else this.dialog.open(name === "challenges" ? "data" : name);
      if (name === "share") this.onShare();
    };
    line.onPost = () => this.#watch();
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** @param {import("./contract").Reply} reply */
  receive(reply) {
    this.#progress = reply.progress ?? null;
    if (reply.view) this.#calm();
    this.line.receive(reply);
    if (reply.view) this.show(reply.view);
    this.autosave.take(reply.kept);
    if (reply.view) this.autosave.holdStage(reply.view.live.stage);
    this.#watch();
  }

  /** @param {import("./contract").Shown} view From Python, or from before it was there. */
  show(view) {
    const { film, live, notice, outcomes } = view;
    const before = this.shown;
    this.shown = { ...view, film: film ?? before?.film, outcomes: [] };
    if (film) this.#film = unpack(film);
    if (!this.#film) return;
    this.root.classList.remove("op-empty");
    const { session } = this.line;
    this.view.update(this.#film, { ...live, session, slot: this.autosave.slot }, Boolean(film));
    const loaded = before && live.dataset !== before.live.dataset;
    if (loaded && outcomes.length) this.dialog.close();
    this.dialog.fill(view.dialog);
    if (notice || before?.notice) this.say(notice);
    for (const { problem, file, content } of outcomes) {
      this.dialog.blocks.refuse(problem);
      if (file) save(new Blob([content]), file);
    }
  }

  /** @param {string | null} text It stands until it is dismissed. */
  say(text) {
    const dismiss = () => {
      this.notice.show(null);
      this.line.post({ type: "dismiss" });
    };
    this.notice.show(text ? { text, action: ["Dismiss", dismiss] } : null);
  }

  /** @param {Message | null} message Why Python cannot answer yet, or null once it can. */
  absent(message) {
    this.#absence = message;
    this.#calm();
    this.#watch();
  }

  #calm() {
    clearTimeout(this.#timer);
    [this.#timer, this.#slow] = [0, false];
  }

  /** Work that takes a moment goes unmentioned. */
  #watch() {
    const { line } = this;
    if (!line.settled) {
      this.#timer ||= setTimeout(() => {
        this.#slow = true;
        this.#watch();
      }, QUIET_MILLISECONDS);
    }
    const awaited = line.awaited || !this.#film;
    this.status.node.classList.toggle("op-awaited", awaited);
    this.status.show(
      this.#absence ?? (this.#slow && (awaited || this.#progress) ? this.#working() : null),
    );
  }

  /** @returns {Message} */
  #working() {
    const [share, text] = this.#progress ?? [0, "Waiting for Python"];
    const stop = () => {
      this.line.post({ type: "stop" });
      this.onStop();
    };
    return { text, share, action: ["Stop", stop] };
  }
}

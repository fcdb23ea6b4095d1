/** @file The worker that holds Python: starts it, talks to it, and notices when it is gone. */

import { embedded, root, settings } from "./page.js";

/**
 * @typedef {import("../../session/contract").Beginning} Beginning
 * @typedef {object} Page The one on show.
 * @property {import("../../session/shell.js").Shell} shell
 * @property {(reply: import("../../session/contract").Reply) => void} onReply
 * @property {(cause: string, stopped: boolean) => void} onDeath Told whether a Stop has ended it.
 * @typedef {import("../../session/banner.js").Message} Message
 */

/** In seconds. One step of a fit may take a minute, and a worker hears nothing meanwhile. */
const PATIENCE = { hearing: 5, stopping: 5, working: 120 };

class Python {
  /** @type {Worker | null} */
  #worker = null;
  #begun = false;
  #ready = false;
  /** @type {import("./worker.js").Order | null} */
  #waiting = null;
  #session = "";
  /** Orders that the worker has not answered, and the seconds that it has left to do so. */
  #open = 0;
  #seconds = 0;
  #stopping = false;
  /** Why it cannot answer yet. @type {Message | null} */
  absence = null;
  /** Once it has been started, tells when it is first ready. @type {Promise<void> | null} */
  started = null;
  #onReady = () => {};
  /** @type {Page | null} */
  page = null;

  constructor() {
    // Counted and not timed, since a phone freezes page and worker alike while they are hidden.
    setInterval(() => {
      if (this.#open && !document.hidden && --this.#seconds < 0) this.#die("it did not answer");
    }, 1000);
  }

  /** Make the worker, which loads nothing before `start`, and wait until it is up or has failed. */
  prepare() {
    const worker = new Worker(`${root}${settings.assets}/worker.js`, { type: "module" });
    this.#worker = worker;
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(this.#hear(data));
      worker.onerror = ({ message }) => resolve(this.#die(message ?? "its script did not load"));
    });
  }

  /** Start loading, unless that has been done. */
  start() {
    if (this.#begun) return;
    this.#begun = true;
    if (!this.#worker) this.prepare();
    this.started ??= new Promise((resolve) => {
      this.#onReady = resolve;
    });
    const { runtime, assets, bytes } = settings;
    this.#worker?.postMessage({ files: { runtime: root + runtime, assets: root + assets, bytes } });
    this.#hear({ loaded: 0 });
  }

  /**
   * @param {Beginning | import("../../session/contract").LessonBeginning} beginning
   * @returns {(request: import("../../session/contract").Request) => void} Asks the new session.
   */
  begin(beginning) {
    const session = String(Math.random());
    let first = /** @type {string | null} */ (JSON.stringify(beginning));
    this.#session = session;
    return (request) => {
      if (session !== this.#session) return;
      this.#waiting = { session, beginning: first, request: JSON.stringify(request) };
      first = null;
      this.#pass();
    };
  }

  /** Serve a page until it is left. @type {(page: Page, signal: AbortSignal) => void} */
  serve(page, signal) {
    this.page = page;
    page.shell.onStop = () => this.#hurry();
    signal.addEventListener("abort", () => Object.assign(this, { page: null }));
    // A course page may hold many, which are to cost nothing until one is touched.
    for (const type of embedded ? ["pointerdown", "keydown"] : [])
      addEventListener(type, () => page.shell.shown && this.start(), { capture: true, signal });
  }

  /** No Stop reaches a solver that is running, so one that goes unanswered ends the worker. */
  #hurry() {
    if (!this.#open) return;
    [this.#stopping, this.#seconds] = [true, Math.min(this.#seconds, PATIENCE.stopping)];
  }

  /** @param {Message | null} message */
  announce(message) {
    this.absence = message;
    this.page?.shell.absent(message);
  }

  #pass() {
    if (!this.#ready || !this.#waiting) return;
    if (!this.#open++) this.#seconds = PATIENCE.hearing;
    this.#worker?.postMessage(this.#waiting);
    this.#waiting = null;
  }

  /** @param {import("./worker.js").News} news */
  #hear(news) {
    if ("loaded" in news) {
      const text = news.loaded < 1 ? "Loading Python" : "Starting Python";
      this.announce({ text, share: 0.9 * news.loaded });
    } else if ("ready" in news) {
      this.#ready = true;
      this.#onReady();
      this.announce(null);
      this.#pass();
    } else if ("heard" in news) {
      if (!this.#stopping) this.#seconds = PATIENCE.working;
    } else if ("failed" in news) {
      this.#die(news.failed);
    } else {
      [this.#open, this.#stopping] = [this.#open - 1, false];
      if (news.session === this.#session) this.page?.onReply(JSON.parse(news.reply));
    }
  }

  /** @param {string} cause */
  #die(cause) {
    const [ran, stopped] = [this.#ready, this.#stopping];
    this.#worker?.terminate();
    this.#begun = false;
    [this.#worker, this.#ready, this.#open, this.#stopping] = [null, false, 0, false];
    if (ran) return this.page?.onDeath(cause, stopped);
    this.announce({
      text: `Python did not load (${cause}). Check your connection, or try a newer browser.`,
      action: ["Try again", () => this.start()],
    });
  }
}

export const python = new Python();

/** @file The line to a `Session` in Python. One request is under way at a time. */

import { Mailbox } from "./mailbox.js";

/**
 * @typedef {import("./contract").Request} Request
 * @typedef {import("./mailbox.js").Operation} Operation
 */

/** Nobody waits for the answer to these. */
const IN_PASSING = ["look", "stage", "judge"];

export class Line extends Mailbox {
  /** @type {{client: string, operations: Operation[]}} */
  #mail = { client: "", operations: [] };
  /** @type {(request: Request) => void} */
  #ask = () => {};
  #applied = 0;
  #underWay = false;
  #due = false;
  session = "";
  /** The dialog that each request asks for. @type {string | null} */
  dialog = null;
  /** Told of a wish for a dialog. @type {(dialog: string) => void} */
  onOpen = () => {};
  onPost = () => {};

  /** Whether the user has asked for something that has not come yet. */
  get awaited() {
    const matters = (/** @type {Operation} */ { type, n }) =>
      !this.done(n) && (!IN_PASSING.includes(type) || Boolean(this.dialog));
    return this.#mail.operations.some(matters);
  }

  /**
   * Turn to a new session. Of what the last one did not carry out, it gets only the edits.
   * @param {(request: Request) => void} ask
   */
  connect(ask) {
    [this.#ask, this.#underWay, this.session] = [ask, false, String(Math.random())];
    this.#acknowledge();
    this.post({ type: "look" });
  }

  /** @param {Operation} operation */
  post(operation) {
    if (operation.type === "open") {
      this.onOpen(operation.dialog);
      return 0;
    }
    const n = super.post(operation);
    this.onPost();
    return n;
  }

  /** @param {import("./contract").Reply} reply */
  receive({ applied, view }) {
    [this.#applied, this.#underWay] = [applied, false];
    this.noteApplied(applied);
    // Not before the view, since a stroke's ink goes when it is acknowledged.
    if (view) this.#acknowledge();
    if (!view || !this.settled) this.#request();
  }

  #acknowledge() {
    const receipt = {
      session: this.session,
      client: this.#mail.client,
      acknowledged: this.#applied,
    };
    this.acknowledge(receipt, (_, mail) => {
      this.#mail = /** @type {any} */ (mail);
      this.#request();
    });
  }

  /** All that is posted in one go is sent together. */
  #request() {
    if (this.#due) return;
    this.#due = true;
    queueMicrotask(() => {
      this.#due = false;
      if (this.#underWay) return;
      this.#underWay = true;
      const operations = this.#mail.operations.filter(({ n }) => n > this.#applied);
      this.#ask({ client: this.#mail.client, operations, dialog: this.dialog });
    });
  }
}

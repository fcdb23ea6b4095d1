/** @file The browser's end of the queue of operations. See optprec_ui/hosts/streamlit/component.py. */

/**
 * @typedef {{type: string, [detail: string]: any}} Operation
 * @typedef {{client: string, count: number, queue: Operation[]}} Unsent
 *   The edits that Python has not acknowledged, as they are kept over a reload.
 */

/** Besides strokes, these change the scene. */
const EDITS = "set force route unforce guess cut frame undo redo restart nextChallenge restore";
const isEdit = (/** @type {Operation} */ { type, stroke, preview }) =>
  !preview && (Boolean(stroke) || EDITS.split(" ").includes(type));

export class Mailbox {
  /** A mailbox made after a remount starts counting again, under a new name. */
  #client = Math.random().toString(36).slice(2);
  #count = 0;
  /** @type {Operation[]} */
  #queue = [];
  /** @type {Operation | null} */
  #held = null;
  #session = "";
  /** Whether the queue holds edits that were made in an earlier session. */
  #carried = false;
  #attempts = 0;
  #applied = 0;
  /** The first operation that was waiting at the last `remind`. @type {Operation | undefined} */
  #waiting;
  /** @type {(name: string, value: unknown) => void} */
  #send = () => {};
  #keep;
  /** Told whether an operation has been waiting for long. @type {(overdue: boolean) => void} */
  onOverdue = () => {};

  /**
   * @param {Unsent | null} [unsent] What an earlier mailbox left. Going on under its name lets
   *   Python tell which of those edits it has had already.
   * @param {(unsent: Unsent | null) => void} [keep]
   */
  constructor(unsent = null, keep = () => {}) {
    this.#keep = keep;
    if (unsent)
      [this.#client, this.#count, this.#queue] = [unsent.client, unsent.count, unsent.queue];
  }

  /** Whether Python has dealt with all that was sent. */
  get settled() {
    return !this.#queue.length;
  }

  /** Whether a change of the scene is still on its way. */
  get hasEdits() {
    return this.#queue.some(isEdit);
  }

  /** @param {number} n The stored scene holds the edits up to this, so a reload must not repeat them. */
  noteApplied(n) {
    this.#applied = n;
    this.#keepEdits();
  }

  /**
   * Send an operation that must arrive. It supersedes any preview that is still waiting.
   * @param {Operation} operation
   * @returns {number} Its number, for `done`.
   */
  post(operation) {
    this.#held = null;
    this.#queue.push({ ...operation, n: ++this.#count });
    this.#keepEdits();
    this.#sendQueue();
    return this.#count;
  }

  /**
   * Send an operation when Python is next free, unless a later one has taken its place by then.
   * @param {Operation} operation
   */
  preview(operation) {
    this.#held = { ...operation, preview: true };
    if (this.settled) this.post(this.#held);
  }

  /** @param {number} n */
  done(n) {
    return n < (this.#queue[0]?.n ?? Infinity);
  }

  /** Call every few seconds. What is sent while the connection is cut is lost without a word. */
  remind() {
    const overdue = !this.settled && this.#queue[0] === this.#waiting;
    this.#waiting = this.#queue[0];
    this.onOverdue(overdue);
    if (overdue) this.#sendQueue();
  }

  /**
   * Take note of what Python has acknowledged.
   * @param {{session: string, client: string, acknowledged: number}} receipt
   * @param {(name: string, value: unknown) => void} send
   */
  acknowledge({ session, client, acknowledged }, send) {
    const restarted = session !== this.#session;
    [this.#session, this.#send] = [session, send];
    const hadScenes = this.#queue.some(({ scene, scenes }) => scene ?? scenes);
    if (client === this.#client) this.#queue = this.#queue.filter(({ n }) => n > acknowledged);
    if (restarted) this.#queue = this.#queue.filter(isEdit);
    this.#carried = (restarted || this.#carried) && !this.settled;
    this.#keepEdits();
    if (this.settled) this.onOverdue(false);
    // Streamlit sends the last mail along with every later change, and a scene may be large.
    if (this.settled ? hadScenes : restarted) this.#sendQueue();
    if (this.#held && this.settled) this.post(this.#held);
  }

  #sendQueue() {
    this.#send("mail", {
      session: this.#session,
      client: this.#client,
      carried: this.#carried,
      // Streamlit passes on only what has changed.
      attempt: ++this.#attempts,
      operations: [...this.#queue],
    });
  }

  #keepEdits() {
    const queue = this.#queue.filter((each) => isEdit(each) && each.n > this.#applied);
    this.#keep(queue.length ? { client: this.#client, count: this.#count, queue } : null);
  }
}

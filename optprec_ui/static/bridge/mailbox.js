/** @file The browser's end of the queue of operations. See optprec_ui/app/component.py. */

/** @typedef {{type: string, [detail: string]: any}} Operation */

export class Mailbox {
  /** A mailbox made after a remount starts counting again, under a new name. */
  #client = Math.random().toString(36).slice(2);
  #count = 0;
  /** @type {Operation[]} */
  #queue = [];
  /** @type {Operation | null} */
  #held = null;
  #session = "";
  /** @type {(name: string, value: unknown) => void} */
  #send = () => {};

  /** Whether Python has dealt with all that was sent. */
  get settled() {
    return !this.#queue.length;
  }

  /**
   * Send an operation that must arrive. It supersedes any preview that is still waiting.
   * @param {Operation} operation
   * @returns {number} Its number, for `done`.
   */
  post(operation) {
    this.#held = null;
    this.#queue.push({ ...operation, n: ++this.#count });
    this.#send("mail", {
      session: this.#session,
      client: this.#client,
      operations: [...this.#queue],
    });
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

  /**
   * Take note of what Python has acknowledged.
   * @param {{session: string, client: string, acknowledged: number}} receipt
   * @param {(name: string, value: unknown) => void} send
   */
  acknowledge({ session, client, acknowledged }, send) {
    if (session !== this.#session) this.#queue = [];
    [this.#session, this.#send] = [session, send];
    if (client === this.#client) this.#queue = this.#queue.filter(({ n }) => n > acknowledged);
    if (this.#held && this.settled) this.post(this.#held);
  }
}

/** @file What a host expects of a view. A view's module exports such a class as its default. */

export class View {
  /** @type {import("../figures/plot.js").Plot[]} */
  plots = [];

  /**
   * @param {HTMLElement} root
   * @param {Mailbox} mailbox
   * @param {AbortSignal} signal Aborts when the view leaves the page.
   */
  constructor(root, mailbox, signal) {
    this.root = root;
    this.mailbox = mailbox;
    this.signal = signal;
  }

  /**
   * @param {any} payload
   * @param {any} live What may change while the payload stays the same.
   * @param {boolean} fresh Whether the payload is new.
   */
  update(payload, live, fresh) {
    if (!fresh) return;
    this.load(payload, live);
    this.draw();
  }

  /** Told of a new payload. @type {(payload: any, live: any) => void} */
  load() {}

  /** Also called when the theme changes. */
  draw() {
    for (const plot of this.plots) plot.draw();
  }
}

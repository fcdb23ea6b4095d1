/** @file Keeps the user's comparisons in the tab's storage, and hands them back after a reload. */

const [TABLES, OWNER] = ["optprec-comparison", "optprec-comparison-session"];

export default class Keeping {
  #session = "";
  #written = "";

  /**
   * @param {HTMLElement} _root
   * @param {import("../../session/mailbox.js").Mailbox} mailbox
   */
  constructor(_root, mailbox) {
    this.mailbox = mailbox;
  }

  /**
   * @param {string} text
   * @param {{session: string}} live
   */
  update(text, { session }) {
    try {
      if (session !== this.#session) {
        [this.#session, this.#written] = [session, ""];
        const stored = sessionStorage.getItem(OWNER) !== session && sessionStorage.getItem(TABLES);
        if (stored) this.mailbox.post({ type: "restore", text: stored });
      }
      // Until Python has the stored tables, what it sends would replace them by none.
      if (!this.mailbox.settled || text === this.#written) return;
      this.#written = text;
      sessionStorage.setItem(TABLES, text);
      sessionStorage.setItem(OWNER, session);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      if (!this.refused) this.mailbox.post({ type: "refused" });
      this.refused = true;
    }
  }
}

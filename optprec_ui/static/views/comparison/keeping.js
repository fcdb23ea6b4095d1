/** @file Keeps the user's comparisons in the tab's storage, and hands them back after a reload. */

import { store, stored } from "../../session/storage.js";
import { View } from "../view.js";

const [TABLES, OWNER] = ["comparison", "comparison-session"];

export default class Keeping extends View {
  #session = "";
  #written = "";

  /**
   * @param {string} text
   * @param {{session: string}} live
   */
  update(text, { session }) {
    if (session !== this.#session) {
      [this.#session, this.#written] = [session, ""];
      const tables = stored(OWNER) !== session && stored(TABLES);
      if (tables) this.mailbox.post({ type: "restore", text: tables });
    }
    // Until Python has the stored tables, what it sends would replace them by none.
    if (!this.mailbox.settled || text === this.#written) return;
    this.#written = text;
    if ((store(TABLES, text) && store(OWNER, session)) || this.refused) return;
    this.refused = true;
    this.mailbox.post({ type: "refused" });
  }
}

/** @file Keeps the scene in the tab's storage, and hands it back after a reload. It shows nothing. */

import { store, stored } from "./storage.js";

export default class Autosave {
  /**
   * @param {HTMLElement} _root
   * @param {import("./mailbox.js").Mailbox} mailbox
   */
  constructor(_root, mailbox) {
    this.mailbox = mailbox;
    /** @type {string | null} */
    this.written = null;
    this.refused = false;
  }

  /**
   * @param {string | null} scene Null if it is too big to keep.
   * @param {{stage: number, restored: boolean, session: string}} live
   */
  update(scene, { stage, restored, session }) {
    // Nothing is written before Python has been told what was there.
    if (!restored) {
      const restore = {
        type: "restore",
        scene: stored("session") === session ? null : stored("scene"),
        outgrown: stored("outgrown") === "true",
        stage: Number(stored("stage")),
      };
      if (this.mailbox.settled) this.mailbox.post(restore);
      return;
    }
    let allowed = store("outgrown", String(!scene));
    if (scene) {
      if (scene !== this.written) allowed &&= store("scene", scene);
      allowed &&= store("stage", String(stage)) && store("session", session);
      this.written = scene;
    }
    if (!allowed && !this.refused) this.mailbox.post({ type: "refused" });
    this.refused ||= !allowed;
  }
}

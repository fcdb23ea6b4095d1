/** @file Keeps the scene in the tab's storage, and hands it back after a reload. It shows nothing. */

import { inSlot, store, stored } from "./storage.js";

// A link from a course site has its scene in the fragment, which never reaches Python.
const followFragment = () =>
  location.hash.startsWith("#scene=") &&
  location.replace(`${location.pathname}?${location.hash.slice(1)}`);
followFragment();
addEventListener("hashchange", followFragment);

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
   * @param {{slot: string, stage: number, restored: boolean, session: string}} live
   */
  update(scene, { slot, stage, restored, session }) {
    const own = (/** @type {string} */ name) => inSlot(slot, name);
    // Nothing is written before Python has been told what was there.
    if (!restored) {
      const restore = {
        type: "restore",
        scene: stored(own("session")) === session ? null : stored(own("scene")),
        outgrown: stored(own("outgrown")) === "true",
        stage: Number(stored(own("stage"))),
      };
      if (this.mailbox.settled) this.mailbox.post(restore);
      return;
    }
    let allowed = store(own("outgrown"), String(!scene));
    if (scene) {
      if (scene !== this.written) allowed &&= store(own("scene"), scene);
      allowed &&= store(own("stage"), String(stage)) && store(own("session"), session);
      this.written = scene;
    }
    if (!allowed && !this.refused) this.mailbox.post({ type: "refused" });
    this.refused ||= !allowed;
  }
}

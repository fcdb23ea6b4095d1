/** @file Keeps the scene in the tab's storage, and hands it back after a reload. It shows nothing. */

const [SCENE, STAGE, OWNER, OUTGROWN] = ["scene", "stage", "session", "outgrown"].map(
  (name) => `optprec-${name}`,
);

export default class Autosave {
  /**
   * @param {HTMLElement} _root
   * @param {import("./mailbox.js").Mailbox} mailbox
   */
  constructor(_root, mailbox) {
    this.mailbox = mailbox;
    /** @type {string | null} */
    this.written = null;
  }

  /**
   * @param {string | null} scene Null if it is too big to keep.
   * @param {{stage: number, untouched: boolean, session: string}} live
   */
  update(scene, { stage, untouched, session }) {
    try {
      const stored =
        untouched && sessionStorage.getItem(OWNER) !== session && sessionStorage.getItem(SCENE);
      if (stored) {
        const restore = {
          type: "restore",
          scene: stored,
          outgrown: sessionStorage.getItem(OUTGROWN) === "true",
          stage: Number(sessionStorage.getItem(STAGE)),
        };
        if (this.mailbox.settled) this.mailbox.post(restore);
        return;
      }
      sessionStorage.setItem(OUTGROWN, String(!scene));
      if (scene) {
        if (scene !== this.written) sessionStorage.setItem(SCENE, scene);
        sessionStorage.setItem(STAGE, String(stage));
        sessionStorage.setItem(OWNER, session);
        this.written = scene;
      }
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
      if (!this.refused) this.mailbox.post({ type: "refused" });
      this.refused = true;
    }
  }
}

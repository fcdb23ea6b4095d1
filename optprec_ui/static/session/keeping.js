/**
 * @file Keeps the scenes that optprec_ui/session/keeping.py reports, on every host.
 * Each goes to the recent scenes. The one on show also goes to the tab's storage, which is written
 * at once, and which no other tab touches.
 */

import { markSolved } from "../views/challenges/progress.js";
import { attemptAt, keep, readEntries, reopening, unwritten } from "./recent.js";
import { inSlot, store, stored } from "./storage.js";

/** A tab stores about five million in all. */
export const MOST_CHARACTERS = 2_000_000;
const TOO_BIG = "This scene is too big to keep: after a reload you would open your file again.";
const OUTGROWN = "Your last scene was too big to keep. This is the one before it.";
const REFUSED =
  "This browser has no room for your scenes, or allows none to be stored. Share saves one as a file.";

/** The ids of the scenes that the tab's storage holds, by slot. @type {Map<string, string>} */
const inTab = new Map();
addEventListener("beforeunload", (event) => {
  const safe = new Set(inTab.values());
  const atRisk = [...unwritten.values()].filter(({ id }) => !safe.has(id));
  if (atRisk.some(({ kind }) => kind !== "example" && kind !== "opened")) event.preventDefault();
});

export class Autosave {
  /** The latest scene, whether or not it could be stored. @type {Kept | null} */
  latest = null;
  #refused = false;
  /** Told of a kept attempt that is to be opened. @type {(restore: Restore) => void} */
  onAttempt = () => {};
  /** @type {(text: string) => void} */
  onNotice = () => {};

  /** @param {string} [slot] Its name in the tab's storage. A notebook's kernel needs none. */
  constructor(slot) {
    this.slot = slot;
  }

  /**
   * @param {string} [wanted] The lineage that this step of the browser's history had on show.
   * @returns {Promise<Restore | null>} That scene, or without `wanted` the one that the tab holds.
   */
  async held(wanted) {
    // Earlier releases stored the scene alone.
    const { id, kind, lineage } = JSON.parse(this.get("about") ?? '{"kind": "drawn"}');
    const [own, scene] = [!wanted || wanted === lineage, this.get("scene")];
    const stage = Number(this.get("stage"));
    if (own && this.get("outgrown") === "true") this.onNotice(OUTGROWN);
    if (own && scene) return { type: "restore", scene, stage, kind, lineage };
    if (!(wanted ?? lineage)) return null;
    const versions = (await readEntries()).filter((each) => each.lineage === (wanted ?? lineage));
    const found = await reopening(versions.find((each) => own && each.id === id) ?? versions[0]);
    return found && own ? { ...found, stage } : found;
  }

  /** @param {Kept[]} changes The one on show comes last. */
  take(changes) {
    for (const kept of changes) {
      if (kept.kind === "solved") markSolved(kept.challenge);
      if (kept.scene) keep(kept).then((allowed) => this.#warn(!allowed));
    }
    const [before, now] = [this.latest, changes.at(-1)];
    if (!now) return;
    this.latest = now;
    if (this.slot && !now.scene && before?.scene !== "") this.onNotice(TOO_BIG);
    this.#hold(now);
    if (now.challenge && now.kind === "example" && now.lineage !== before?.lineage)
      attemptAt(now.challenge).then(
        (found) => found && now === this.latest && this.onAttempt(found),
      );
  }

  /** @param {number} stage Of the latest scene. */
  holdStage(stage) {
    if (this.latest?.scene) this.set("stage", String(stage));
  }

  /** @param {string} name */
  get(name) {
    return this.slot ? stored(inSlot(this.slot, name)) : null;
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @returns {boolean} Whether it was stored. If not, no older value stays in its place.
   */
  set(name, value) {
    if (!this.slot) return false;
    if (store(inSlot(this.slot, name), value)) return value !== null;
    store(inSlot(this.slot, name), null);
    return false;
  }

  /** @param {Kept} kept */
  #hold({ id, kind, lineage, scene, stage }) {
    this.set("outgrown", scene ? null : "true");
    if (!scene) return;
    if (scene !== this.get("scene")) this.set("view", null);
    this.set("about", JSON.stringify({ id, kind, lineage }));
    this.holdStage(stage);
    const fits = this.set("scene", scene.length <= MOST_CHARACTERS ? scene : null);
    inTab.set(this.slot ?? "", fits ? id : "");
  }

  /** @param {boolean} refused */
  #warn(refused) {
    if (refused && (this.#refused || this.latest?.kind === "example")) return;
    this.#refused = refused;
    if (refused && this.slot) this.onNotice(REFUSED);
  }
}

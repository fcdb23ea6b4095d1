/** @file Joins the autosaves to Streamlit, and shows nothing. See optprec_ui/hosts/streamlit/keeping.py. */

import { Autosave } from "../../session/keeping.js";
import { store, stored } from "../../session/storage.js";
import { View } from "../../views/view.js";

// A link from a course site has its scene in the fragment, which never reaches Python.
const followFragment = () =>
  location.hash.startsWith("#scene=") &&
  location.replace(`${location.pathname}?${location.hash.slice(1)}`);
followFragment();
addEventListener("hashchange", followFragment);

const autosaves = { explorer: new Autosave("explorer"), challenge: new Autosave("challenge") };
const SLOTS = /** @type {const} */ (["explorer", "challenge"]);

export default class AutosaveView extends View {
  #asked = "";

  /** @param {ViewArguments} given */
  constructor(...[root, mailbox, signal]) {
    super(root, mailbox, signal);
    for (const autosave of Object.values(autosaves)) {
      autosave.onAttempt = (restore) => mailbox.post(restore);
      autosave.onNotice = (text) => mailbox.post({ type: "say", text });
    }
  }

  /**
   * @param {Kept[]} changes
   * @param {{restored: boolean, stages: Record<string, number>, receipts: object, session: string}} live
   * @param {boolean} fresh
   */
  update(changes, { restored, stages, receipts, session }, fresh) {
    // Nothing is written before Python has been told what was there.
    if (!restored) return void this.#handBack(session);
    for (const slot of SLOTS) {
      const own = changes.filter(({ challenge }) => Boolean(challenge) === (slot === "challenge"));
      if (fresh) autosaves[slot].take(own);
      if (slot in stages) autosaves[slot].holdStage(stages[slot]);
    }
    store("receipts", JSON.stringify(receipts));
    // To confirm costs a run of the script, so a single scene, as after a stroke, gets none.
    if (fresh && changes.length > 1)
      this.mailbox.post({ type: "taken", ids: changes.map(({ id }) => id) });
    const address = new URL(location.href);
    const linked = address.searchParams.has("scene");
    address.searchParams.delete("scene");
    // So that a reload shows the changes and not the link again, and Back shows this scene.
    const lineages = Object.fromEntries(
      SLOTS.map((slot) => [slot, autosaves[slot].latest?.lineage]),
    );
    if (linked || JSON.stringify(history.state?.lineages) !== JSON.stringify(lineages))
      history.replaceState({ lineages }, "", address);
    if (linked) this.mailbox.post({ type: "unlinked" });
  }

  /** @param {string} session */
  async #handBack(session) {
    if (session === this.#asked) return;
    this.#asked = session;
    const scenes = [];
    for (const slot of SLOTS) {
      const [held, wanted] = [await autosaves[slot].held(), history.state?.lineages?.[slot]];
      const returned = wanted && wanted !== held?.lineage && (await autosaves[slot].held(wanted));
      // Python opens the first, and puts the other behind it.
      for (const scene of [returned, held]) if (scene) scenes.push([slot, scene]);
    }
    this.mailbox.post({ type: "begin", scenes, receipts: JSON.parse(stored("receipts") ?? "{}") });
  }
}

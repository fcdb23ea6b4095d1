/** @file Keeps a page's scene in the tab's storage and in the address, and finds it there again. */

import { inSlot, store, stored } from "../bridge/storage.js";

/**
 * @typedef {import("../bridge/contract").Shown} Shown
 * @typedef {Pick<import("../bridge/contract").Beginning, "link" | "scene" | "stage" | "earlier"> & {view?: Shown}} Wish
 *   What to open, and perhaps what it looked like. With neither link nor scene, the page's own.
 */

/** The same as MAX_KEPT_CHARACTERS in optprec_ui/limits.py. */
const MOST_CHARACTERS = 2_000_000;
const NOTHING = { link: null, scene: null, stage: null, earlier: null };
const TOO_BIG = "This scene is too big to keep in the tab: after a reload, open your file again.";
const REFUSED = "This browser lets the site store nothing, so a reload loses a scene this large.";

export const embedded = document.documentElement.classList.contains("op-embedded");

/** The scene of the address: in its fragment, or in its query if the app wrote it. */
function linked() {
  const parts = [location.hash.slice(1), location.search].map((part) => new URLSearchParams(part));
  return parts[0].get("scene") ?? parts[1].get("scene");
}

/**
 * Have another page of the site open a scene.
 * @param {string} address
 * @param {string} scene
 * @returns {boolean} Whether the tab allowed that.
 */
export function handOver(address, scene) {
  const allowed = !embedded && store("handed", scene);
  if (allowed) location[linked() ? "replace" : "assign"](`${address}#handed`);
  return allowed;
}

export class Keeper {
  // Iframes in one course page share their storage, and so go by their links.
  slot = `site:${location.pathname}${embedded ? `:${linked()?.slice(-24)}` : ""}`;
  /** The latest scene, whether or not it could be stored. @type {Required<import("../bridge/contract").Kept> | null} */
  kept = null;
  #stored = "";
  #warned = false;

  /** The code of the challenge that the tab holds, if any. */
  get challenge() {
    return this.#get("challenge");
  }

  /** @returns {Wish} What the tab holds. */
  resumed() {
    const [scene, stage] = [this.#get("scene"), this.#get("stage")];
    const wish = { ...NOTHING, scene, stage: stage === null ? null : Number(stage) };
    return scene ? { ...wish, view: JSON.parse(this.#get("view") ?? "null") ?? undefined } : wish;
  }

  /** @returns {Wish} The page's own scene, with what the tab holds one Undo behind. */
  afresh() {
    return { ...NOTHING, earlier: this.#get("scene") };
  }

  /** @returns {Wish | null} What the address names, if anything. */
  named() {
    const [link, handed] = [linked(), stored("handed")];
    store("handed", null);
    if (location.hash === "#handed" && handed) return { ...this.afresh(), scene: handed };
    const own = embedded ? this.#get("scene") : link && link === this.#get("link");
    if (own || location.hash === "#kept") return this.resumed();
    return link === null ? null : { ...this.afresh(), link };
  }

  /** @param {import("../bridge/contract").Kept} kept */
  note(kept) {
    this.kept = { scene: this.kept?.scene ?? "", ...kept };
  }

  /**
   * Store the latest scene, and put it in the address.
   * @param {string} plain The fragment of the page's own scene.
   * @returns {string | null} A warning, the first time that it cannot be kept.
   */
  write(plain) {
    if (!this.kept) return null;
    const { scene, link, stage, asOpened, challenge } = this.kept;
    const fits = asOpened || (scene !== "" && scene.length <= MOST_CHARACTERS);
    let allowed = true;
    if (fits) {
      if (scene !== this.#stored) this.#set("view", null);
      if (scene !== this.#stored) allowed = this.#set("scene", asOpened ? null : scene);
      this.#stored = allowed ? scene : "";
      for (const [name, value] of Object.entries({ link: allowed ? link : "", stage, challenge }))
        this.#set(name, String(value));
    }
    const fragment = asOpened ? plain : link ? `#scene=${link}` : "#kept";
    try {
      if (!embedded && (location.hash !== fragment || location.search))
        history.replaceState(null, "", location.pathname + fragment);
    } catch {
      // Safari limits how often. An address that lags must not be taken for a new link.
      this.#set("link", linked());
    }
    const warning = fits ? (allowed || link ? null : REFUSED) : TOO_BIG;
    const news = !this.#warned;
    this.#warned = warning !== null;
    return news ? warning : null;
  }

  /** @param {Shown | null} view Shown after a reload, while Python starts again. */
  keepView(view) {
    if (!view || this.kept?.scene !== this.#stored) return;
    const tools = { ...view.live.tools, canUndo: false, canRedo: false };
    const live = { ...view.live, cue: 0, dataset: 0, download: null, tools };
    const text = JSON.stringify({ ...view, live, notice: null, dialog: null, inspector: null });
    if (text.length < MOST_CHARACTERS / 2) this.#set("view", text);
  }

  /** @returns {[import("../bridge/mailbox.js").Unsent | null, (unsent: unknown) => void]} For a mailbox. */
  unsent() {
    const keep = (/** @type {unknown} */ unsent) =>
      void this.#set("unsent", unsent ? JSON.stringify(unsent) : null);
    return [JSON.parse(this.#get("unsent") ?? "null"), keep];
  }

  /** @param {string} name */
  #get(name) {
    return stored(inSlot(this.slot, name));
  }

  /**
   * @param {string} name
   * @param {string | null} value
   */
  #set(name, value) {
    return store(inSlot(this.slot, name), value);
  }
}

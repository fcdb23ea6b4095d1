/** @file The user's last scenes, as the end of the Dataset list. */

import { written } from "../../figures/dom.js";
import { entries, forgetAll, readEntries, recent, reopening } from "../../session/recent.js";
import { forget } from "../../session/storage.js";

/** @typedef {import("../../session/contract").Control} Control */

const [NAME, PREFIX, FORGET] = ["example", "kept:", "forget"];
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const QUESTION =
  "Forget all drawings, data, solutions, answers and ticks that this browser has kept, and the scene on " +
  "show? This cannot be undone.";

export class RecentList {
  /**
   * @param {HTMLElement} around The list is inside it.
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(around, onChange, signal) {
    recent.addEventListener("change", onChange, { signal });
    for (const type of ["pointerenter", "focusin"]) around.addEventListener(type, readEntries);
    addEventListener("focus", readEntries, { signal });
    readEntries();
  }

  /**
   * @param {Control[]} controls
   * @returns {import("./controls.js").Control[]}
   */
  addedTo(controls) {
    const kept = entries().filter(({ kind }) => kind !== "example");
    /** @type {Control["options"]} */
    const options = kept
      .filter(({ challenge }) => !challenge)
      .map(({ id, title, kind, points, time }) => [
        PREFIX + id,
        `${title} (${kind === "opened" ? "as opened" : "edited"}, ${written(points)} point${points === 1 ? "" : "s"}, ${WHEN.format(time)})`,
      ]);
    options.push([PREFIX + FORGET, "Forget all that is kept…"]);
    const more = { label: "Kept in this browser", options };
    return controls.map((each) => (each.name === NAME && kept.length ? { ...each, more } : each));
  }

  /** @param {import("./view.js").Operation} operation @returns {string} The id that it chooses. */
  chosenBy(operation) {
    const value = operation.type === "set" && operation.name === NAME ? `${operation.value}` : "";
    return value.startsWith(PREFIX) ? value.slice(PREFIX.length) : "";
  }

  /**
   * @param {string} id
   * @param {boolean} ownPage Whether the tab stores the scene on show, which a reload then clears.
   * @returns {Promise<Restore | null>}
   */
  async choose(id, ownPage) {
    if (id !== FORGET) return reopening(entries().find((entry) => entry.id === id));
    if (!confirm(QUESTION)) return null;
    await forgetAll();
    if (!ownPage) return null;
    // Last of all, since other listeners store as the page goes.
    addEventListener("pagehide", () => forget(""));
    history.replaceState(null, "", location.pathname + location.search);
    location.reload();
    return null;
  }
}

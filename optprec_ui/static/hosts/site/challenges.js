/** @file The challenges' page: their list, or the one that the address names. */

import { div } from "../../figures/dom.js";
import ChallengeList from "../../views/challenges/list.js";
import { embedded, fetched, go, handed, main, settings } from "./page.js";
import { python } from "./python.js";
import { linked, showScene } from "./visit.js";

const { challenges, assets } = settings;

/**
 * @param {string} content
 * @param {AbortSignal} signal
 */
export async function showChallenges(content, signal) {
  const number = Number(location.hash.slice(1));
  // The teacher's own come last, and have pages of their own.
  if (challenges[number - 1] && !challenges[number - 1].address)
    return showScene(`${assets}/challenges/${number}.bin`, signal, `#${number}`);
  // The first stands by in case the scene cannot be opened.
  if (linked() !== null || location.hash === "#kept")
    return showScene(`${assets}/challenges/1.bin`, signal, "#1");
  const heading = await fetched(content);
  if (!heading || signal.aborted) return;
  const page = main.appendChild(div("op-article"));
  page.innerHTML = heading.html;
  signal.addEventListener("abort", () => page.remove());
  const mailbox = /** @type {any} */ ({ post });
  new ChallengeList(page.appendChild(div("op-root")), mailbox, signal).load(challenges);
  if (!embedded) python.start();
}

/** @param {{type: "choose", code: string} | Restore} choice */
function post(choice) {
  if (choice.type === "choose") {
    const position = challenges.findIndex(({ code }) => code === choice.code);
    return go(challenges[position].address ?? `challenges/#${position + 1}`);
  }
  handed.scene = choice;
  go("challenges/#kept");
}

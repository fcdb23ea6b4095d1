/** @file The challenges' page: their list, or the one that the address names. */

import { div, element } from "../../figures/dom.js";
import { fileZone } from "../../session/source.js";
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
  const page = main.appendChild(element("div", { id: "list", class: "op-article" }));
  page.innerHTML = heading.html;
  signal.addEventListener("abort", () => page.remove());
  showList(page.appendChild(div("op-root")));
  if (!embedded) python.start();
}

/** @param {HTMLElement} cards */
function showList(cards) {
  const open = (/** @type {Restore} */ scene) => {
    handed.scene = scene;
    go("challenges/#kept");
  };
  const list = new ChallengeList(cards, {
    post(choice) {
      if (choice.type === "restore") return open(choice);
      const position = challenges.findIndex(({ code }) => code === choice.code);
      go(challenges[position].address ?? `challenges/#${position + 1}`);
    },
  });
  const problem = element("p", { class: "op-problem", role: "alert", hidden: "" });
  const takeFile = async (/** @type {File} */ file) => {
    const scene = await file.text().catch(() => "");
    problem.hidden = /"challenge"\s*:\s*\{/.test(scene);
    problem.textContent = `${file.name} holds no challenge. Data and scenes open in the Explorer, under Your data.`;
    if (problem.hidden) open({ type: "restore", scene });
  };
  const zone = fileZone("Open a challenge that you were given as a file", takeFile);
  cards.append(div("op-row", zone), problem);
  list.update(challenges, null, true);
}

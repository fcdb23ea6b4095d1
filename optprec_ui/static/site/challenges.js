/** @file Starts the challenges' page: their list, or the one that the address names. */

import ChallengeList from "../challenges/list.js";
import { fileZone } from "../hosting/source.js";
import { element } from "../plot/dom.js";
import { embedded } from "./keeping.js";
import { fetched, settings } from "./page.js";
import { keeper, leave, python, visit } from "./visit.js";

const { challenges, assets } = settings;
const page = /** @type {HTMLElement} */ (document.getElementById("list"));
const numberOf = (/** @type {string | null} */ wanted) =>
  challenges.findIndex(({ code }) => code === wanted) + 1;

const cards = page.appendChild(element("div", { class: "op-root" }));
const list = new ChallengeList(cards, {
  // An attempt that is under way is taken up again.
  post: ({ code }) => location.assign(code === keeper.challenge ? "#kept" : `#${numberOf(code)}`),
});
const takeFile = async (/** @type {File} */ file) => {
  const scene = await file.text();
  history.pushState(null, "", "#kept");
  open(0, { ...keeper.afresh(), scene });
};
cards.append(fileZone("Open a challenge that you were given as a file", takeFile));

/**
 * @param {number} number From 1. For 0, the first stands by in case the wish cannot be opened.
 * @param {import("./keeping.js").Wish} wish
 */
async function open(number, wish) {
  const address = location.href;
  const opening = await fetched(`${assets}/challenges/${number || 1}.bin`);
  if (!opening || address !== location.href) return;
  page.hidden = true;
  scrollTo(0, 0);
  visit(opening, wish, `#${number || 1}`, () => location.assign("#"));
}

function follow() {
  leave();
  const [wish, number] = [keeper.named(), Number(location.hash.slice(1))];
  if (wish) return open(wish.link === null ? numberOf(keeper.challenge) : 0, wish);
  if (challenges[number - 1]) return open(number, keeper.afresh());
  page.hidden = false;
  list.update(challenges, null, true);
  if (!embedded) python.start();
}

addEventListener("hashchange", follow);
follow();

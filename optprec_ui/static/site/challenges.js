/** @file Starts the challenges' page: their list, or the one that the address names. */

import ChallengeList from "../challenges/list.js";
import { fileZone } from "../hosting/source.js";
import { button, element } from "../plot/dom.js";
import { embedded } from "./keeping.js";
import { fetched, root, settings } from "./page.js";
import { keeper, leave, python, visit } from "./visit.js";

const { challenges, assets } = settings;
const page = /** @type {HTMLElement} */ (document.getElementById("list"));
/** The teacher's own come last, and have pages of their own. */
const ours = challenges.filter(({ address }) => !address);
const numberOf = (/** @type {string | null} */ wanted, among = challenges) =>
  among.findIndex(({ code }) => code === wanted) + 1;

const cards = page.appendChild(element("div", { class: "op-root" }));
const list = new ChallengeList(cards, {
  post({ code }) {
    const { address } = challenges[numberOf(code) - 1];
    // An attempt that is under way is taken up again.
    if (address) location.assign(`${root}${address}#kept`);
    else location.assign(code === keeper.challenge ? "#kept" : `#${numberOf(code)}`);
  },
});
const resume = button("Go back to your attempt at another challenge", "", () =>
  location.assign("#kept"),
);
const problem = element("p", { class: "op-problem", role: "alert", hidden: "" });
const takeFile = async (/** @type {File} */ file) => {
  const scene = await file.text().catch(() => "");
  problem.hidden = /"challenge"\s*:\s*\{/.test(scene);
  problem.textContent = `${file.name} holds no challenge. Data and scenes open in the Explorer, under Your data.`;
  if (!problem.hidden) return;
  history.pushState(null, "", "#kept");
  open(0, { ...keeper.afresh(), scene });
};
const zone = fileZone("Open a challenge that you were given as a file", takeFile);
cards.append(element("div", { class: "op-row" }, zone, resume), problem);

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
  if (wish) return open(wish.link === null ? numberOf(keeper.challenge, ours) : 0, wish);
  if (ours[number - 1]) return open(number, keeper.afresh());
  page.hidden = false;
  problem.hidden = true;
  resume.hidden = !keeper.challenge || numberOf(keeper.challenge, ours) > 0;
  list.update(challenges, null, true);
  if (!embedded) python.start();
}

addEventListener("hashchange", follow);
follow();

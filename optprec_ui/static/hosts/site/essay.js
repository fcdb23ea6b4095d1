/** @file Starts the essay's figures, which were computed when the site was built. */

import { offerHelp } from "../../figures/help.js";
import { followSystem } from "../../figures/theme.js";
import { unpack } from "../../figures/timeline.js";
import Flipbook from "../../views/essay/flipbook.js";
import Landscape from "../../views/essay/landscape.js";
import Ranking from "../../views/essay/ranking.js";
import Sets from "../../views/essay/sets.js";

/** @type {Record<string, any>} */
const VIEWS = { flipbook: Flipbook, landscape: Landscape, ranking: Ranking, sets: Sets };

/** @type {any[]} */
let views = [];
followSystem(() => views.map((view) => view.draw?.()));

/**
 * @param {HTMLElement} article
 * @param {Record<string, any[]>} payloads One for each figure, or one for each pair of populations.
 * @param {AbortSignal} signal
 */
export function showEssay(article, payloads, signal) {
  const places = /** @type {HTMLElement[]} */ ([...article.querySelectorAll("[data-figure]")]);
  const chosenPair = () =>
    Number(/** @type {HTMLInputElement} */ (article.querySelector("[name=pair]:checked")).value);
  views = places.map((place) => {
    const { figure: name = "", view: kind = "" } = place.dataset;
    const view = new VIEWS[kind.slice(kind.lastIndexOf("/") + 1)](place, null, signal);
    const show = () =>
      view.update(unpack(payloads[name][chosenPair()] ?? payloads[name][0]), { name }, true);
    offerHelp(place, signal);
    if (payloads[name].length > 1)
      article.querySelector("[role=radiogroup]")?.addEventListener("change", show);
    show();
    return view;
  });
  signal.addEventListener("abort", () => views.splice(0));
}

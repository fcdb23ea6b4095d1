/** @file Starts the essay's figures, which were computed when the site was built. */

import Flipbook from "../essay/flipbook.js";
import Landscape from "../essay/landscape.js";
import Ranking from "../essay/ranking.js";
import Sets from "../essay/sets.js";
import { offerHelp } from "../plot/help.js";
import { followSystem } from "../plot/theme.js";
import { unpack } from "../plot/timeline.js";

/** @type {Record<string, any>} */
const VIEWS = { flipbook: Flipbook, landscape: Landscape, ranking: Ranking, sets: Sets };

/** @type {any[]} */
let views = [];
followSystem(() => views.map((view) => view.draw?.()));

/**
 * @param {HTMLElement} article
 * @param {Record<string, any[]>} parcels One for each figure, or one for each pair of populations.
 * @param {AbortSignal} signal
 */
export function showEssay(article, parcels, signal) {
  const places = /** @type {HTMLElement[]} */ ([...article.querySelectorAll("[data-figure]")]);
  const chosenPair = () =>
    Number(/** @type {HTMLInputElement} */ (article.querySelector("[name=pair]:checked")).value);
  views = places.map((place) => {
    const { figure: name = "", view: kind = "" } = place.dataset;
    const view = new VIEWS[kind.split("/")[1]](place, null, signal);
    const show = () =>
      view.update(unpack(parcels[name][chosenPair()] ?? parcels[name][0]), { name }, true);
    offerHelp(place, signal);
    if (parcels[name].length > 1)
      article.querySelector("[role=radiogroup]")?.addEventListener("change", show);
    show();
    return view;
  });
  signal.addEventListener("abort", () => views.splice(0));
}

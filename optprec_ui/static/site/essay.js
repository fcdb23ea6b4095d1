/** @file Starts the essay's figures, which were computed when the site was built. */

import Flipbook from "../essay/flipbook.js";
import Landscape from "../essay/landscape.js";
import Ranking from "../essay/ranking.js";
import Sets from "../essay/sets.js";
import { offerHelp } from "../plot/help.js";
import { followSystem } from "../plot/theme.js";
import { unpack } from "../plot/timeline.js";
import { fetched, main, settings } from "./page.js";

/** @type {Record<string, any>} */
const VIEWS = { flipbook: Flipbook, landscape: Landscape, ranking: Ranking, sets: Sets };

const parcels = await fetched(settings.content);
const { signal } = new AbortController();
const places = /** @type {HTMLElement[]} */ ([...main.querySelectorAll("[data-figure]")]);
const chosenPair = () =>
  Number(/** @type {HTMLInputElement} */ (main.querySelector("[name=pair]:checked")).value);

for (const place of parcels ? places : []) {
  const { figure: name = "", view: kind = "" } = place.dataset;
  const view = new VIEWS[kind.split("/")[1]](place, null, signal);
  const show = () =>
    view.update(unpack(parcels[name][chosenPair()] ?? parcels[name][0]), { name }, true);
  offerHelp(place, signal);
  followSystem(() => view.draw?.());
  if (parcels[name].length > 1)
    main.querySelector("[role=radiogroup]")?.addEventListener("change", show);
  show();
}
// The figures have pushed the heading that the address names away.
document.getElementById(location.hash.slice(1))?.scrollIntoView();

/** @file Starts the player in an exported HTML file. */

import { offerHelp } from "../../figures/help.js";
import { followSystem } from "../../figures/theme.js";
import { unpack } from "../../figures/timeline.js";
import { Player } from "./player.js";

const root = /** @type {HTMLElement} */ (document.getElementById("player"));
const { film, stage, heldOut, presentation, why } = JSON.parse(
  document.getElementById("film")?.textContent ?? "",
);
const { signal } = new AbortController();
root.className = "op-root";
followSystem(() => player.draw());
offerHelp(root, signal);
const player = new Player(root, signal);
player.load(unpack(film));
player.why.wanted = why;
player.present(presentation);
player.showSide(Number(heldOut));
player.transport.seek(stage);

/** @file Starts the player in an exported HTML file. */

import { offerHelp } from "../plot/dom.js";
import { unpack } from "../plot/timeline.js";
import { Player } from "./player.js";

const root = /** @type {HTMLElement} */ (document.getElementById("player"));
const { film, stage, presentation } = JSON.parse(
  document.getElementById("film")?.textContent ?? "",
);
root.className = "op-root";
offerHelp(root);
const player = new Player(root, new AbortController().signal);
player.load(unpack(film));
player.present(presentation);
player.transport.seek(stage);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => player.draw());

/** @file Starts the player in an exported HTML file. */

import { setTheme } from "../plot/dom.js";
import { offerHelp } from "../plot/help.js";
import { unpack } from "../plot/timeline.js";
import { Player } from "./player.js";

const root = /** @type {HTMLElement} */ (document.getElementById("player"));
const { film, stage, heldOut, presentation } = JSON.parse(
  document.getElementById("film")?.textContent ?? "",
);
const [{ signal }, darkness] = [new AbortController(), matchMedia("(prefers-color-scheme: dark)")];
root.className = "op-root";
setTheme(darkness.matches);
offerHelp(root, signal);
const player = new Player(root, signal);
player.load(unpack(film));
player.present(presentation);
player.showSide(Number(heldOut));
player.transport.seek(stage);
darkness.addEventListener("change", () => {
  setTheme(darkness.matches);
  player.draw();
});

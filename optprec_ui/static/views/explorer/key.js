/** @file All the page's marks and terms in one menu, for a reader with or without a pointer. */

import { element } from "../../figures/dom.js";
import { legendEntry } from "../../figures/plot.js";
import { definitions, Menu } from "./menu.js";

const HINTS = [
  ["Step", "→ and ← step, and Space plays, wherever you last clicked."],
  [
    "Keys",
    "Tab to the plot. Arrows then go from point to point, and Enter does what a click does.",
  ],
  ["Look closer", "Click a point for its card, or a dotted count to light up its points."],
  [
    "What if",
    "Click a cross to remove it instead, or an empty spot to see what becomes of a new point there.",
  ],
];

export class Key extends Menu {
  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    super("Help", "What the marks and the words mean.", signal, "?");
    this.panel.classList.add("op-key");
    this.node.classList.add("op-always");
    /** @type {(title: string, entries: Content[][]) => HTMLElement[]} */
    const part = (title, entries) => [
      element("h2", {}, title),
      element("dl", {}, ...definitions(entries)),
    ];
    this.onOpen = () => {
      const marks = player.scatter.keys().map((key) => [legendEntry(key), key.help]);
      const { terms = [], program } = player.film ?? {};
      this.panel.replaceChildren(
        ...part("Marks", marks),
        ...part("Words", program ? [...terms, [program.text, program.help]] : terms),
        ...part("Things to try", player.source.children.length ? HINTS : HINTS.slice(0, 2)),
      );
    };
  }
}

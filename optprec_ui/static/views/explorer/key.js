/** @file All the page's marks and terms in one menu, for a reader with or without a pointer. */

import { element, tint } from "../../figures/dom.js";
import { Menu } from "./menu.js";

const HINTS = [
  ["Step", "→ and ← step, and Space plays, wherever you last clicked."],
  [
    "What if",
    "Click a cross to remove it instead, or an empty spot to see what becomes of a new point there.",
  ],
];

export class Key extends Menu {
  /**
   * @param {import("./player.js").Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    super("Help", "What the marks and the words mean.", signal, "?");
    this.panel.classList.add("op-key");
    this.node.classList.add("op-always");
    /** @type {(title: string, entries: (Node | string)[][]) => HTMLElement[]} */
    const part = (title, entries) => [
      element("h2", {}, title),
      element(
        "dl",
        {},
        ...entries.flatMap(([term, help]) => [element("dt", {}, term), element("dd", {}, help)]),
      ),
    ];
    this.onOpen = () => {
      const marks = player.scatter.keys().map(({ glyph, colour, text, help }) => {
        const symbol = element("b", { "aria-hidden": "true" }, glyph);
        tint(symbol, colour);
        return [element("span", {}, symbol, text), help];
      });
      const { terms = [], program } = player.film ?? {};
      this.panel.replaceChildren(
        ...part("Marks", marks),
        ...part("Words", program ? [...terms, [program.text, program.help]] : terms),
        ...part("Things to try", player.source.children.length ? HINTS : HINTS.slice(0, 1)),
      );
    };
  }
}

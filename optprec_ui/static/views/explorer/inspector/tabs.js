/** @file The inspector beside the scatter. Without Python it has only the table of points. */

import { button, div, element, section, setShown } from "../../../figures/dom.js";
import { PointTable } from "./table.js";

export const POINTS = "Points";

export class Inspector {
  /** The tab that is open. @type {string | null} */
  tab = null;
  /** @type {string[]} */
  #names = [];
  #last = "";
  /** @type {Element | null} */
  #opener = null;

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.table = new PointTable(player);
    const toggle = (/** @type {string} */ tab) => this.open(this.tab ? null : tab);
    this.button = button(
      "Inspector",
      "Where precision is lost, every point, two runs side by side, and each stage's numbers.",
      () => toggle(this.#names.includes(this.#last) ? this.#last : this.#names[0]),
    );
    this.tableButton = button("Table", "The same ranking, with a row for each point.", () =>
      this.open(this.tab === POINTS ? null : POINTS),
    );
    this.tabs = element("div", { role: "tablist" });
    this.tabs.addEventListener("keydown", ({ key }) => {
      const names = this.#names;
      const step = { ArrowLeft: names.length - 1, ArrowRight: 1 }[key];
      if (!step) return;
      const next = (names.indexOf(this.tab ?? "") + step) % names.length;
      this.open(names[next]);
      /** @type {HTMLElement} */ (this.tabs.children[next]).focus();
    });
    /** Where a host puts the other tabs' contents. */
    this.body = element("div", { role: "tabpanel", tabindex: -1 }, this.table.node);
    const close = button("Close the inspector", "", () => this.open(null), "✕");
    const header = element("header", {}, this.tabs, close);
    this.node = section("op-inset op-inspector", "Inspector", header, this.body);
    this.node.addEventListener("keydown", ({ key }) => key === "Escape" && this.open(null));
    this.buttons = div("op-openers", this.tableButton, this.button);
    this.#mark();
  }

  /** Open a tab as the user's own act, or with null close the inspector. @param {string | null} tab */
  open(tab) {
    const { player } = this;
    if (tab === this.tab && !player.card.point) return;
    const opening = tab && !this.tab;
    if (opening) this.#opener = document.activeElement;
    const focused = this.node.contains(document.activeElement);
    player.card.show(null);
    this.show(tab);
    if (opening) {
      this.body.focus({ preventScroll: true });
      this.node.scrollIntoView({ block: "nearest" });
    }
    if (!tab && focused && this.#opener instanceof HTMLElement) this.#opener.focus();
    player.onInspect();
  }

  /**
   * @param {string | null} tab
   * @param {string[]} names Those on offer.
   */
  show(tab, names = this.#names) {
    if (tab === this.tab && String(names) === String(this.#names)) return;
    if (String(names) !== String(this.#names))
      this.tabs.replaceChildren(...names.map((name) => button(name, "", () => this.open(name))));
    if (tab !== this.tab) this.body.scrollTop = 0;
    [this.tab, this.#names, this.#last] = [tab, names, tab ?? this.#last];
    setShown(this.node, Boolean(tab));
    this.player.node.classList.toggle("op-inspecting", Boolean(tab));
    this.#mark();
    this.player.draw();
  }

  #mark() {
    const { tab } = this;
    this.table.node.hidden = tab !== POINTS;
    this.button.hidden = !this.#names.includes("Stages");
    this.button.ariaExpanded = String(Boolean(tab));
    this.tableButton.ariaExpanded = String(tab === POINTS);
    for (const node of this.tabs.children) {
      const chosen = node.textContent === tab;
      Object.assign(node, { role: "tab", ariaSelected: chosen, tabIndex: chosen ? 0 : -1 });
    }
  }
}

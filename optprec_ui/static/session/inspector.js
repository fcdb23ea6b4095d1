/** @file The inspector under the player. Python computes nothing for it until it is opened. */

import { button, div, element, setText, setUsable } from "../figures/dom.js";
import { Blocks } from "./blocks.js";

export class Inspector {
  #tab = 0;
  /** @type {string[]} */
  #names = [];

  /**
   * @param {import("./line.js").Line} line
   * @param {import("../views/explorer/transport.js").Transport} transport
   */
  constructor(line, transport) {
    this.line = line;
    this.transport = transport;
    this.blocks = new Blocks((key, ...values) =>
      line.post({ type: "act", place: "inspector", key, values }),
    );
    this.blocks.node.setAttribute("role", "tabpanel");
    this.tabs = element("div", { role: "tablist" });
    this.tabs.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: this.#names.length - 1, ArrowRight: 1 }[key];
      if (step) this.#choose((this.#tab + step) % this.#names.length).focus();
    });
    // The player's own controls are out of sight while the inspector is being read.
    const step = (/** @type {number} */ by) => () =>
      line.post({ type: "seek", stage: transport.stage + by });
    this.earlier = button("Earlier", "", step(-1), "‹ Earlier");
    this.later = button("Later", "", step(1), "Later ›");
    this.stage = element("b");
    this.stepper = div("op-row", this.earlier, this.stage, this.later);
    this.node = element(
      "details",
      { class: "op-inspector" },
      element("summary", {}, "Inspector"),
      element("div", {}, element("header", {}, this.tabs, this.stepper), this.blocks.node),
    );
    this.node.addEventListener("toggle", () => this.#choose(this.#tab));
  }

  /**
   * @param {import("./contract").Shown} view
   * @param {boolean} fitted
   */
  show({ tabs, inspector, live }, fitted) {
    if (String(tabs) !== String(this.#names)) {
      const kept = Math.max(tabs.indexOf(this.#names[this.#tab]), 0);
      this.#names = tabs;
      this.tabs.replaceChildren(...tabs.map((name, i) => button(name, "", () => this.#choose(i))));
      this.#choose(kept);
    }
    this.node.hidden = live.presentation || Boolean(live.challenge);
    if (this.node.hidden) this.node.open = false;
    const stage = Math.min(live.stage, this.transport.last);
    this.stepper.hidden = !fitted;
    setText(this.stage, `stage ${stage}`);
    setUsable(this.earlier, stage > 0);
    setUsable(this.later, stage < this.transport.last);
    if (inspector && inspector.title === this.line.panels.inspector)
      this.blocks.show(inspector.blocks);
  }

  /** @param {number} tab */
  #choose(tab) {
    if (tab !== this.#tab) this.blocks.clear();
    this.#tab = tab;
    this.line.panels.inspector = this.node.open ? this.#names[tab] : null;
    if (this.node.open) this.line.post({ type: "look" });
    [...this.tabs.children].forEach((node, i) => {
      Object.assign(node, { role: "tab", ariaSelected: i === tab, tabIndex: i === tab ? 0 : -1 });
    });
    return /** @type {HTMLElement} */ (this.tabs.children[tab]);
  }
}

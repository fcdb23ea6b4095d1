/** @file The explorer's top row: the dataset, the menus of settings, and the host's dialogs. */

import { button, element, setText } from "../../figures/dom.js";
import { ControlGroup } from "./controls.js";
import { Menu } from "./menu.js";

export class Toolbar {
  /**
   * @param {(operation: import("../../session/contract").Operation | import("../../session/contract").Open) => void} post
   * @param {AbortSignal} signal
   */
  constructor(post, signal) {
    /** @type {import("./controls.js").Setter} */
    const set = (name, value) => post({ type: "set", name, value });
    this.groups = [["dataset"], ["sample", "split", "display"], ["method"], ["overlays"]].map(
      (names) => new ControlGroup(names, set),
    );
    const [dataset, data, method, overlays] = this.groups.map(({ node }) => node);
    /** @type {(title: string, controls: HTMLElement) => HTMLElement} */
    const column = (title, controls) => element("section", {}, element("h2", {}, title), controls);

    this.settings = new Menu(
      "Settings",
      "The method, the sample, and the look for a projector.",
      signal,
    );
    this.settings.panel.classList.add("op-settings");
    this.figures = element("p");
    this.settings.panel.append(this.figures, column("Method", method), column("Data", data));
    const overlayMenu = new Menu("Overlays", "Draw more in the plots, to compare.", signal);
    overlayMenu.panel.append(overlays);

    /** @type {(name: string, dialog: "data" | "share" | "export" | "tour", help: string) => HTMLElement} */
    const opener = (name, dialog, help) => button(name, help, () => post({ type: "open", dialog }));
    this.settings.node.classList.add("op-always");
    this.source = [
      dataset,
      opener(
        "Your data",
        "data",
        "Open a file or a saved scene, paste a table, or take a real dataset.",
      ),
    ];
    this.choices = button(
      "Choices",
      "A map of the other negatives that could go, and the best order.",
      () => post({ type: "map", open: this.choices.getAttribute("aria-expanded") !== "true" }),
    );
    this.tour = opener("Tour", "tour", "New here? A short lesson explains this page.");
    this.tour.className = "op-inviting";
    this.actions = [
      this.settings.node,
      overlayMenu.node,
      this.choices,
      opener("Share", "share", "A link or a file that opens what you see."),
      opener("Export", "export", "Tables, pictures, a script, or a player for slides."),
      this.tour,
    ];
  }

  /** On a narrow screen the headline is out of sight while a setting changes. @param {Player} player */
  showFigures({ film, frame, transport }) {
    const figures = frame?.scores.map(({ value }, side) => `${film?.sides[side].name} ${value}`);
    const lead = `Mean precision at stage ${transport.stage}`;
    setText(this.figures, figures ? `${lead}: ${figures.join(", ")}` : "");
    // A verdict that comes or goes moves the headline.
    this.settings.place();
  }

  /** @param {import("../../session/contract").Control[]} controls */
  show(controls) {
    for (const group of this.groups) group.show(controls);
    this.settings.node.hidden = !controls.length;
  }
}

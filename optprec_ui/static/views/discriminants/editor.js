/** @file The explorer's editable table of points, on its own. */

import { div, element } from "../../figures/dom.js";
import { Pages } from "../../figures/pages.js";
import { Drafts } from "../explorer/inspector/drafts.js";
import { View } from "../view.js";

export default class Editor extends View {
  drafts = new Drafts((row) => this.#fill(row));
  /** @type {import("../explorer/inspector/table.js").Row[]} */
  #rows = [];
  #first = 0;

  /** @param {import("../../session/contract").PointTable} points */
  load(points) {
    this.drafts.onApply = (changed, deleted) =>
      this.mailbox.post({ type: "retype", changed, deleted });
    this.drafts.load(points);
    this.#rows = Array.from(points.ids, (id, at) => ({ id: Number(id), at, place: -1 }));
    this.#fill();
  }

  #fill(row = this.#first) {
    const [rows, columns] = [this.drafts.among(this.#rows), this.drafts.columns()];
    const heads = columns.map(({ name }) => element("th", {}, name));
    const size = Math.ceil(500 / columns.length);
    const pages = new Pages(
      heads,
      size,
      () => rows.length,
      (i) => {
        this.#first = i;
        return element("tr", {}, ...columns.map(({ cell }) => element("td", {}, ...cell(rows[i]))));
      },
    );
    pages.turnTo(row);
    const buttons = div("op-row", pages.back, pages.place, pages.on, this.drafts.node);
    this.root.replaceChildren(div("op-blocks op-editor", pages.sheet, buttons));
  }
}

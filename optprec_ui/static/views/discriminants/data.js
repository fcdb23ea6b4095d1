/** @file The contenders on the explorer's points. See optprec_ui/views/discriminants/data_board.py. */

import { element } from "../../figures/dom.js";
import { Drawing } from "../../figures/drawing.js";
import { Board } from "./board.js";

export default class OnDataView {
  #frame = "";

  /**
   * @param {HTMLElement} root
   * @param {import("../../session/mailbox.js").Mailbox} mailbox
   * @param {AbortSignal} signal
   */
  constructor(root, mailbox, signal) {
    this.board = new Board(signal);
    const { main, table, rows } = this.board;
    this.drawing = new Drawing(main, mailbox, signal);
    main.onDrawn = () => this.drawing.settle();
    this.curves = ["precision-recall", "roc"].map((name) => this.board.plot(name));
    this.sentence = element("p", { class: "op-sentence", role: "status" });
    const curves = element("div", { class: "op-curves" }, ...this.curves.map(({ node }) => node));
    const onData = element(
      "div",
      { class: "op-on-data" },
      element("div", { class: "op-stage" }, this.drawing.node, main.node),
      element("div", { class: "op-scores" }, table.node, curves),
      element("div", { class: "op-story" }, this.sentence),
    );
    root.append(element("div", { class: "op-board" }, onData, ...rows.map(({ node }) => node)));
  }

  /**
   * @param {any} payload
   * @param {{tools: import("../../figures/drawing.js").ToolState}} live
   * @param {boolean} fresh
   */
  update(payload, live, fresh) {
    const { board, drawing } = this;
    drawing.update(live.tools, payload.drawable);
    if (!fresh) {
      requestAnimationFrame(() => drawing.settle());
      return;
    }
    const { xaxis, yaxis } = payload.main?.figure.layout ?? {};
    const frame = String([xaxis?.range, yaxis?.range]);
    // A zoom makes no sense on other axes.
    if (frame !== this.#frame) board.main.zoom = null;
    this.#frame = frame;
    board.load(payload);
    board.table.load(payload.table);
    for (const [i, plot] of this.curves.entries()) plot.load(payload.curves?.[i]);
    this.sentence.textContent = payload.sentence;
    if (!payload.table && payload.drawable && drawing.tool === "Inspect") drawing.use("Add");
    this.draw();
  }

  draw() {
    this.board.draw();
  }
}

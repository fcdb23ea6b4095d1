/** @file The contenders on the explorer's points. See optprec_ui/views/discriminants/data_board.py. */

import { div, element } from "../../figures/dom.js";
import { Drawing } from "../../figures/drawing.js";
import { navigate } from "../../figures/navigation.js";
import { Board, LazyPlot } from "./board.js";

export default class OnDataView extends Board {
  #frame = "";

  /** @param {ViewArguments} given */
  constructor(...given) {
    super(...given);
    const { root, mailbox, signal, main, table, rows } = this;
    navigate(main);
    this.drawing = new Drawing(main, mailbox, signal);
    main.onDrawn = () => this.drawing.settle();
    this.curves = ["precision-recall", "roc"].map((name) => this.share(new LazyPlot(name, signal)));
    this.sentence = element("p", { class: "op-sentence", role: "status" });
    const curves = div("op-curves", ...this.curves.map(({ node }) => node));
    const onData = div(
      "op-on-data",
      div("op-stage", this.drawing.node, main.node),
      div("op-scores", table.node, curves),
      div("op-story", this.sentence),
    );
    root.append(div("op-board", onData, ...rows.map(({ node }) => node)));
  }

  /**
   * @param {any} payload
   * @param {{tools: import("../../figures/drawing.js").ToolState}} live
   * @param {boolean} fresh
   */
  update(payload, live, fresh) {
    const { drawing } = this;
    drawing.update(live.tools, payload.drawable);
    if (!fresh) return void requestAnimationFrame(() => drawing.settle());
    const { xaxis, yaxis } = payload.main?.figure.layout ?? {};
    const frame = String([xaxis?.range, yaxis?.range]);
    // A zoom makes no sense on other axes.
    if (frame !== this.#frame) this.main.zoom = null;
    this.#frame = frame;
    this.load(payload);
    this.table.load(payload.table);
    for (const [i, plot] of this.curves.entries()) plot.load(payload.curves?.[i]);
    this.sentence.textContent = payload.sentence;
    if (!payload.table && payload.drawable && drawing.tool === "Inspect") drawing.use("Add");
    this.draw();
  }
}

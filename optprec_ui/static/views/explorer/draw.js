/** @file The Draw button and the tools that it opens, over the explorer's scatter. */

import { button, div, icon, setShown } from "../../figures/dom.js";
import { Drawing } from "../../figures/drawing.js";

export class DrawButton {
  #open = false;
  #hasHistory = false;
  #firstTool = "Add";

  /**
   * @param {Player} player
   * @param {Mailbox} mailbox
   * @param {AbortSignal} signal
   */
  constructor(player, mailbox, signal) {
    const { scatter } = player;
    this.drawing = new Drawing(scatter, mailbox, signal);
    const pencil = icon("M2.5 13.5l1-3.5L11 2.5L13.5 5L6 12.5z");
    const toggle = () => (this.#open ? this.close() : this.open());
    this.button = button(
      "Draw",
      "Add, move and erase points, and watch the fit follow.",
      toggle,
      pencil,
      "Draw",
    );
    const caption = /** @type {HTMLElement} */ (scatter.legend.parentElement);
    caption.append(div("op-draw", this.drawing.history, this.button));
    caption.after(this.drawing.node);
    /** What stands above the plot, and changes with every refit. */
    this.above = [player.heading, player.storyBox, player.scoreboard, caption];
    this.drawing.onStroke = (down) => this.#hold(down);
    this.close();
  }

  /** @param {string} [tool] By default the first, as who opens the tools wants to use one. */
  open(tool = this.#firstTool) {
    this.#open = true;
    this.drawing.use(tool);
    this.#refresh();
  }

  close() {
    this.#open = false;
    this.drawing.use("Inspect");
    for (const { style } of this.above) style.minHeight = "";
    this.#refresh();
  }

  /**
   * @param {import("../../session/contract").ToolState} tools
   * @param {Film} film
   */
  update(tools, film) {
    this.drawing.update(tools, film.drawable);
    this.#hasHistory = tools.canUndo || tools.canRedo;
    this.#firstTool = tools.offered?.[0] ?? "Add";
    const drawable = film.drawable && tools.offered?.length !== 0;
    setShown(this.button, drawable);
    if (!drawable) this.#open = false;
    this.#refresh();
  }

  #refresh() {
    this.button.setAttribute("aria-expanded", String(this.#open));
    setShown(this.drawing.node, this.#open);
    setShown(this.drawing.history, this.#open || this.#hasHistory);
  }

  /**
   * Keep the plot from moving under a stroke. Between strokes it only ever gives way.
   * @param {boolean} down
   */
  #hold(down) {
    const heights = this.above.map((node) => `${node.getBoundingClientRect().height}px`);
    this.above.forEach(({ style }, i) => {
      Object.assign(style, {
        minHeight: heights[i],
        maxHeight: down ? heights[i] : "",
        overflow: down ? "hidden" : "",
      });
    });
  }
}

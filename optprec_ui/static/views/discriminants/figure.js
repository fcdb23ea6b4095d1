/** @file A figure of the text, with its test points. See optprec_ui/views/discriminants/figure_board.py. */

import { button, div, element, followDrag, setPressed, showAt } from "../../figures/dom.js";
import { ARROWS } from "../../figures/keys.js";
import { Board } from "./board.js";

/**
 * @typedef {{text: string, holds: boolean, evidence: string}} Claim
 * @typedef {{spots: Record<string, Pair>, moved: boolean, table: import("./table.js").TableContent}} Live
 */

const STEP = 0.1;

export default class FigureView extends Board {
  /** @type {Record<string, Pair>} */
  #spots = {};
  #dragging = false;
  /** The test point that a tap has picked up. */
  #picked = "";

  /** @param {ViewArguments} given */
  constructor(...given) {
    super(...given);
    const { root, mailbox, main, table, rows } = this;
    this.handles = ["A", "B"].map((name) => ({ name, node: this.#handle(name) }));
    this.home = button("Put A and B back", "Return both to where they started.", () =>
      mailbox.post({ type: "home" }),
    );
    const corner = div("op-corner op-below", this.home);
    this.tools = element("div", {}, ...this.handles.map(({ node }) => node), corner);
    main.surface.append(this.tools);
    main.onDrawn = () => this.#placeHandles();
    main.graph.addEventListener("click", (/** @type {MouseEvent} */ event) => {
      if (this.#picked)
        mailbox.post(this.#move(this.#picked, main.toData(main.clamp(main.pixelOf(event)))));
      this.#pickUp("");
    });

    this.claims = element("section", { class: "op-claims" });
    this.node = div(
      "op-board op-reconstruction",
      main.node,
      div("op-findings", table.node, this.claims),
      ...rows.map(({ node }) => node),
    );
    root.append(this.node);
  }

  /**
   * @param {any} payload
   * @param {Live} live
   * @param {boolean} fresh
   */
  update(payload, live, fresh) {
    const probing = payload.figure === 1;
    // Python's news is older than the pointer's while anything is on its way there.
    if (this.mailbox.settled && !this.#dragging) this.#spots = { ...live.spots };
    this.home.hidden = !live.moved;
    this.table.load(probing ? live.table : undefined);
    if (fresh) {
      this.node.dataset.figure = payload.figure;
      this.tools.hidden = !probing;
      const where = probing ? ", with A and B where they start" : " here";
      this.claims.replaceChildren(
        element("h2", { "data-help": payload.rules }, `Do Haffner's claims hold${where}?`),
        element("ul", {}, ...payload.claims.map(claimItem)),
        element("p", {}, payload.remark),
      );
      this.load(payload);
      this.draw();
    }
    this.#placeHandles();
  }

  /** @param {string} name */
  #handle(name) {
    const { main } = this;
    const help = "Drag it, tap it and then its new place, or use the arrow keys.";
    const node = button(`Test point ${name}`, help, () => {}, name);
    node.classList.add("op-handle");
    node.addEventListener("pointerdown", (press) => {
      if (press.button) return;
      const [from, held] = [main.pixelOf(press), main.toPixel(this.#spots[name])];
      /** @param {PointerEvent} event */
      const onMove = (event) => {
        const [x, y] = main.pixelOf(event);
        const spot = main.toData(main.clamp([x + held[0] - from[0], y + held[1] - from[1]]));
        this.mailbox.preview(this.#move(name, spot));
      };
      this.#dragging = true;
      followDrag(press, onMove, () => {
        this.#dragging = false;
        const [x, y] = main.toPixel(this.#spots[name]);
        this.#pickUp(Math.hypot(x - held[0], y - held[1]) < 3 && name !== this.#picked ? name : "");
        this.mailbox.post(this.#move(name, this.#spots[name]));
      });
    });
    node.addEventListener("keydown", (event) => {
      const [arrow, [x, y]] = [ARROWS[event.key], this.#spots[name]];
      if (!arrow) return;
      event.preventDefault();
      this.mailbox.post(this.#move(name, [x + STEP * arrow[0], y + STEP * arrow[1]]));
    });
    return node;
  }

  /**
   * @param {string} name
   * @param {Pair} spot
   * @returns {import("../../session/mailbox.js").Operation} What to tell Python.
   */
  #move(name, spot) {
    this.#spots[name] = spot;
    this.#placeHandles();
    return { type: "place", name, spot };
  }

  /** @param {string} picked */
  #pickUp(picked) {
    this.#picked = picked;
    for (const { name, node } of this.handles) setPressed(node, name === picked);
  }

  #placeHandles() {
    const { main } = this;
    for (const { name, node } of this.handles) {
      showAt(node, main.graph.layout && this.#spots[name] && main.toPixel(this.#spots[name]));
    }
  }
}

/** @param {Claim} claim */
function claimItem({ text, holds, evidence }) {
  return element(
    "li",
    { "data-holds": String(holds) },
    element("b", {}, holds ? "Yes" : "No"),
    element("span", {}, `${text}: `, element("small", {}, evidence)),
  );
}

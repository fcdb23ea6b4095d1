/** @file Draws the blocks of a panel. See optprec_ui/session/blocks.py. */

import { button, div, element, setChildren, setText } from "../figures/dom.js";
import { PaintedPlot } from "../figures/painted.js";
import { unpack } from "../figures/timeline.js";
import { ControlGroup } from "../views/explorer/controls.js";
import { sentenceParts } from "../views/explorer/sentence.js";
import { copyable, copyButton } from "./copying.js";
import { source } from "./source.js";
import { spreads, table } from "./tables.js";

/**
 * @typedef {import("./contract").Block} Block
 * @typedef {{act: (key: string, ...values: unknown[]) => void, refuse: (problem: string) => void, player?: Player}} Hands
 * @typedef {{node: HTMLElement, update?: (block: any) => void, plot?: PaintedPlot}} Drawn
 */

const TONES = {
  plain: {},
  heading: { class: "op-lead" },
  note: { class: "op-note" },
  problem: { class: "op-problem", role: "alert" },
};
const row = (/** @type {Content[]} */ ...parts) => div("op-row", ...parts);

/** @param {import("./contract").CodeBlock} block */
function code({ name, text, qr }) {
  const field = element("input", { readonly: "", value: text, "aria-label": `The ${name}` });
  field.addEventListener("focus", () => field.select());
  const copy = copyButton(`Copy the ${name}`, field);
  const picture = qr
    ? [element("img", { class: "op-qr", alt: "The link as a QR code", src: qr })]
    : [];
  return div("op-blocks op-code", row(field, copy), ...picture);
}

/** @param {[string, number]} piece Of a message, with its effect. */
function piece([text, effect]) {
  const style = `--op-strength: ${Math.round(12 + 38 * Math.min(Math.abs(effect), 1))}%`;
  return effect ? element("mark", { class: effect < 0 ? "op-against" : "", style }, text) : text;
}

/**
 * @param {import("./contract").FormBlock} block
 * @param {Hands} hands
 */
function form({ key, label, help, fields }, { act }) {
  const inputs = fields.map(([, value]) => element("input", { value }));
  const node = element(
    "form",
    { class: "op-row" },
    ...inputs.map((input, i) => element("label", {}, fields[i][0], input)),
    element("button", { "data-help": help }, label),
  );
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    act(key, ...inputs.map(({ value }) => value));
  });
  return node;
}

/**
 * @param {Exclude<Block, {kind: "controls" | "sideBySide" | "plot"}>} block
 * @param {Hands} hands
 * @returns {HTMLElement}
 */
function drawn(block, hands) {
  switch (block.kind) {
    case "text":
      return element("p", TONES[block.tone], ...sentenceParts(block.text));
    case "remarks":
      return element(
        "ul",
        { class: "op-remarks" },
        ...block.sentences.map((sentence) => element("li", {}, sentence)),
      );
    case "table":
      return table(block, hands.player?.faces);
    case "message":
      return element("p", { class: "op-message", dir: "auto" }, ...block.pieces.map(piece));
    case "figures":
      return row(
        ...block.figures.map(({ name, value, help }) =>
          element("p", { class: "op-metric", "data-help": help }, name, element("b", {}, value)),
        ),
      );
    case "program": {
      const cells = block.lines.flat().map((part) => element("span", {}, part));
      return div("op-formulas", ...cells);
    }
    case "button": {
      const node = button(block.label, block.help, () => hands.act(block.key));
      node.classList.toggle("op-primary", block.primary);
      return row(node, block.remark);
    }
    case "form":
      return form(block, hands);
    case "code":
      return code(block);
    case "copy":
      return copyable(block);
    case "spreads":
      return spreads(block);
    case "source":
      return source(block, (...file) => hands.act(block.key, ...file), hands.refuse);
  }
}

/**
 * What a block keeps its node by: its content, unless it can take new content.
 * @param {Block} block
 * @param {Block[]} blocks
 */
function nameOf(block, blocks) {
  if (block.kind === "sideBySide") return `beside ${blocks.indexOf(block)}`;
  if (block.kind === "plot") return `plot ${block.key}`;
  return JSON.stringify(block.kind === "controls" ? [block.key, block.layout] : block);
}

export class Blocks {
  /** A block that has not changed keeps its node, and so the focus and what was typed. */
  #drawn = /** @type {Map<string, Drawn>} */ (new Map());

  /**
   * @param {Hands["act"]} act
   * @param {Player} [player] The one whose points its tables and plots are about.
   */
  constructor(act, player) {
    this.list = div("op-blocks");
    this.problem = element("p", { ...TONES.problem, hidden: "" });
    this.node = div("op-blocks", this.list, this.problem);
    /** @type {Hands} */
    this.hands = {
      act: (key, ...values) => {
        this.refuse("");
        act(key, ...values);
      },
      refuse: (problem) => this.refuse(problem),
      player,
    };
  }

  /** @param {string} problem Empty for none. */
  refuse(problem) {
    const fresh = problem && problem !== this.problem.textContent;
    setText(this.problem, problem);
    this.problem.hidden = !problem;
    if (fresh) this.problem.scrollIntoView({ block: "nearest" });
  }

  /** @param {Block[]} blocks */
  show(blocks) {
    const before = this.#drawn;
    this.#drawn = new Map(
      blocks.map((block) => {
        const name = nameOf(block, blocks);
        const part = before.get(name) ?? this.#draw(block);
        part.update?.(block);
        return [name, part];
      }),
    );
    for (const [name, { plot }] of before) if (!this.#drawn.has(name)) plot?.destroy();
    setChildren(this.list, [...this.#drawn.values()]);
    this.draw();
  }

  draw() {
    for (const { plot } of this.#drawn.values()) plot?.draw();
  }

  clear() {
    this.show([]);
    this.refuse("");
  }

  /**
   * @param {Block} block
   * @returns {Drawn}
   */
  #draw(block) {
    if (block.kind === "sideBySide") {
      const parts = block.parts.map(() => new Blocks(this.hands.act, this.hands.player));
      /** @param {typeof block} now */
      const update = (now) => {
        for (const [i, part] of parts.entries()) part.show(now.parts[i]);
      };
      return { node: div("op-beside", ...parts.map(({ list }) => list)), update };
    }
    if (block.kind === "plot") {
      const plot = new PaintedPlot(block.key);
      this.hands.player?.pointing.follow(plot);
      plot.graph.addEventListener("click", (/** @type {MouseEvent} */ event) => {
        const trace = plot.traces.find(({ $choices }) => $choices);
        // By the distance across alone, so that the band can be clicked too.
        const x = plot.toData(plot.pixelOf(event))[0];
        const gaps = Array.from(trace?.x ?? [], (each) => Math.abs(Number(each) - x));
        if (trace) this.hands.act(block.key, gaps.indexOf(Math.min(...gaps)));
      });
      return { node: plot.node, plot, update: ({ content }) => plot.load(unpack(content)) };
    }
    if (block.kind !== "controls") return { node: drawn(block, this.hands) };
    const set = (/** @type {unknown[]} */ ...choice) => this.hands.act(block.key, ...choice);
    const group = new ControlGroup(["panel"], set, true);
    const update = (/** @type {typeof block} */ now) => group.show(now.controls);
    group.node.dataset.layout = block.layout;
    if (block.layout === "row") return { node: group.node, update };
    const node =
      block.layout === "several"
        ? element("fieldset", {}, element("legend", {}, block.label), group.node)
        : element("details", {}, element("summary", {}, block.label), group.node);
    return { node, update };
  }
}

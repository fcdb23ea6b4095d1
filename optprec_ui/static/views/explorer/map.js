/** @file The map of choices: stages from left to right, and a box for each negative that could go. */

import { button, div, element, section, setShown, setText, shape } from "../../figures/dom.js";
import { ARROWS } from "../../figures/keys.js";

/**
 * @typedef {import("../../session/contract").Branch} Branch
 * @typedef {{branch: Branch, stage: number, source: number, row: number, node: HTMLElement}} Box
 */

/** In em: a stage's width, a row's height, a box's width, and the room for the stages' names. */
const [COLUMN, ROW, BOX, TOP] = [7.9, 3.15, 6.2, 1.5];
/** Paths that run together lie side by side. @type {Record<string, number>} */
const SHIFTS = { yours: -0.22, greedy: 0, best: 0.22 };

export class MapOfChoices {
  /** @type {Box[]} */
  #boxes = [];
  /** The path of the run on show. */
  #own = "greedy";

  /**
   * @param {(branch: Branch, stage: number, own: boolean) => void} go
   * @param {() => void} close
   */
  constructor(go, close) {
    this.go = go;
    this.keys = element("span", { class: "op-map-keys" });
    this.note = element("small");
    this.sheet = div("op-map-sheet");
    this.scroller = element("div", {}, this.sheet);
    const closer = button("Close the map", "", close, "✕");
    const header = element("header", {}, element("b", {}, "Map of choices"), this.keys, closer);
    this.node = section("op-inset op-map", "Map of choices", header, this.note, this.scroller);
    this.node.tabIndex = -1;
    this.node.addEventListener("keydown", (event) => {
      if (event.key === "Escape") close();
      else if (event.key in ARROWS) this.#walk(event);
    });
  }

  /** @param {import("../../session/contract").ChoiceMap | undefined} map */
  load(map) {
    const opening = this.node.hidden;
    setShown(this.node, Boolean(map));
    if (!map) return;
    const focused = this.#boxes.find(({ node }) => node === document.activeElement);
    this.#own = map.paths[0];
    setText(this.note, map.note);
    this.keys.replaceChildren(...map.paths.map((path) => element("span", {}, badge(path), path)));

    /** The rows used so far at each stage. @type {number[]} */
    const used = [];
    /** @type {(Element)[]} */
    const parts = [];
    this.#boxes = [];
    for (const stage of new Set(map.junctions.map((junction) => junction.stage))) {
      parts.push(placed(element("small", {}, `stage ${stage}`), stage, -TOP / ROW));
      const here = map.junctions.filter((junction) => junction.stage === stage);
      here.sort((a, b) => this.#height(a.node) - this.#height(b.node));
      for (const { node: source, branches, folded } of here) {
        // A path stays about where it is when those above it end.
        const level = Math.floor(this.#height(source)) - branches.length + 1;
        used[stage] = Math.max(used[stage] ?? 0, level);
        for (const branch of branches) {
          const row = used[stage]++;
          const node = placed(this.#box(branch, stage), stage, row);
          parts.push(node, placed(figuresOf(branch), stage, row));
          this.#boxes.push({ branch, stage, source, row, node });
        }
        if (!folded) continue;
        parts.push(placed(element("small", {}, `${folded} no better`), stage, used[stage] - 0.1));
        used[stage] += 0.5;
      }
    }
    const [width, height] = [used.length * COLUMN + 0.6, TOP + Math.max(0, ...used) * ROW];
    Object.assign(this.sheet.style, { width: `${width}em`, height: `${height}em` });
    const links = shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" });
    links.append(...this.#links());
    this.sheet.replaceChildren(links, ...parts);

    const same = this.#boxes.filter(
      ({ stage, branch }) => stage === focused?.stage && branch.id === focused.branch.id,
    );
    const first =
      same.find(({ branch }) => branch.paths.includes(this.#own)) ?? same[0] ?? this.#boxes[0];
    if (first) first.node.tabIndex = 0;
    // A lesson may open it while the focus is on its own buttons.
    const asked = opening && this.node.parentElement?.contains(document.activeElement);
    if (focused || asked) (first?.node ?? this.node).focus({ preventScroll: !opening });
  }

  /** Mark the box that has led to the stage on show, and bring it into view. @param {number} stage */
  show(stage) {
    if (this.node.hidden) return;
    for (const { branch, node, stage: own } of this.#boxes) {
      const here = own + 1 === stage && branch.paths.includes(this.#own);
      if (here && !node.hasAttribute("aria-current"))
        this.scroller.scrollLeft = node.offsetLeft - this.scroller.clientWidth / 3;
      node.ariaCurrent = here ? "step" : null;
    }
  }

  /**
   * @param {Branch} branch
   * @param {number} stage
   */
  #box(branch, stage) {
    const { id, captures, reach, paths } = branch;
    const told = `The next stage captures ${captures}, and the best guaranteed part still in reach is ${reach.toFixed(3)}.`;
    const node = button(
      `Stage ${stage}: remove ${id}`,
      `${told}${paths.length ? ` Taken by: ${paths.join(", ")}.` : ""}`,
      () => this.go(branch, stage + 1, paths.includes(this.#own)),
      `#${id}`,
    );
    Object.assign(node, { tabIndex: -1, className: paths.length ? "op-on-path" : "" });
    return node;
  }

  /** The row at which the paths that lead to a node meet. @param {number} node */
  #height(node) {
    const rows = this.#boxes
      .filter(({ branch }) => branch.target === node && branch.paths.length)
      .map(({ row }) => row);
    const own = this.#boxes.filter(({ source }) => source === node).map(({ row }) => row);
    const all = rows.length ? rows : own;
    return all.reduce((sum, row) => sum + row, 0) / (all.length || 1);
  }

  #links() {
    const sources = new Set(this.#boxes.map(({ source }) => source));
    const middle = (/** @type {number} */ row) => TOP + (row + 0.43) * ROW;
    const gap = (COLUMN - BOX) / 2;
    return this.#boxes.flatMap(({ branch, stage, source, row }) =>
      (branch.paths.length ? branch.paths : ["aside"]).map((path) => {
        const [left, y] = [leftOf(stage), middle(row)];
        const goesOn = sources.has(branch.target);
        // A branch that is folded ends in a stub, and one that ends the run in nothing.
        const [reach, to] = goesOn
          ? [gap, middle(this.#height(branch.target))]
          : [branch.ends ? 0 : gap / 2, y];
        const d = `M${left - gap} ${middle(this.#height(source))} ${curve(gap, y - middle(this.#height(source)))} h${BOX} ${curve(reach, to - y)}`;
        return shape("path", {
          d,
          "data-path": path,
          transform: `translate(0 ${SHIFTS[path] ?? 0})`,
        });
      }),
    );
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const from = this.#boxes.find(({ node }) => node === event.target);
    const [across, up] = ARROWS[event.key];
    if (!from) return;
    event.preventDefault();
    const distance = (/** @type {Box} */ { row }) => Math.abs(row - from.row);
    const [to] = this.#boxes
      .filter(
        ({ stage, row }) =>
          stage === from.stage + across && (!up || Math.sign(from.row - row) === up),
      )
      .sort((a, b) => distance(a) - distance(b));
    if (!to) return;
    [from.node.tabIndex, to.node.tabIndex] = [-1, 0];
    to.node.focus();
  }
}

const leftOf = (/** @type {number} */ stage) => stage * COLUMN + (COLUMN - BOX) / 2 + 0.3;
const badge = (/** @type {string} */ path) =>
  element("i", { "data-path": path, "aria-hidden": "true" }, path[0].toUpperCase());
/** @type {(dx: number, dy: number) => string} */
const curve = (dx, dy) => `c${dx / 2} 0 ${dx / 2} ${dy} ${dx} ${dy}`;

/** @type {(node: HTMLElement, stage: number, row: number) => HTMLElement} */
function placed(node, stage, row) {
  node.style.cssText = `left: ${leftOf(stage)}em; top: ${TOP + row * ROW}em; width: ${BOX}em`;
  return node;
}

/** They lie over their box, whose name is only what it removes. @param {Branch} branch */
function figuresOf({ captures, reach, paths }) {
  const below = element("span", {}, element("b", {}, `+${captures}`), reach.toFixed(3));
  const attributes = { class: "op-map-figures", "aria-hidden": "true" };
  return element("div", attributes, element("span", {}, ...paths.map(badge)), below);
}

/** @file The drawing tools: a toolbar, and a canvas over a plot that shows each edit at once. */

import {
  button,
  div,
  element,
  followDrag,
  group,
  icon,
  isDark,
  listen,
  setPressed,
  setUsable,
} from "./dom.js";
import * as gestures from "./gestures.js";
import { onShortcut } from "./keys.js";
import { freshPen, traceMark } from "./paint.js";
import { resolve } from "./timeline.js";

/**
 * @typedef {import("./gestures.js").Gesture & {n?: number}} Stroke Numbered once it is sent for good.
 * @typedef {import("../session/contract").ToolState} ToolState
 */

/** @type {Record<string, {help: string, begin?: import("./gestures.js").Tool, round?: boolean}>} */
const TOOLS = {
  Inspect: {
    help: "Point at a mark for its story. Drag to pan; scroll or pinch to zoom.",
  },
  Add: { help: "Click to add one point.", begin: gestures.add },
  Spray: { help: "Hold and drag to scatter points.", begin: gestures.spray, round: true },
  Move: { help: "Drag a point, and watch the fit follow.", begin: gestures.move },
  Erase: { help: "Rub points out, hidden held-out ones too.", begin: gestures.erase, round: true },
  Flip: { help: "Click a point to change its class.", begin: gestures.flip },
};
const UNDO = "M6 3L2.5 6.5L6 10M3 6.5h6.5a3.25 3.25 0 010 6.5H8";
const REDO = "M10 3l3.5 3.5L10 10M13 6.5H6.5a3.25 3.25 0 000 6.5H8";
const PREVIEW_MILLISECONDS = 120;

export class Drawing {
  tool = "Inspect";
  positive = true;
  /** The strokes that the plot does not show yet. @type {Stroke[]} */
  #strokes = [];
  /** @type {Pair | null} */
  #pointer = null;
  /** @type {ToolState | null} */
  #state = null;
  #blank = true;
  /** Told when the tool changes. */
  onTool = () => {};
  /** Told when a stroke begins, and when it ends. @type {(down: boolean) => void} */
  onStroke = () => {};

  /**
   * @param {import("./plot.js").Plot} plot
   * @param {Mailbox} mailbox
   * @param {AbortSignal} signal
   */
  constructor(plot, mailbox, signal) {
    this.plot = plot;
    this.mailbox = mailbox;
    this.canvas = element("canvas", { class: "op-canvas" });
    const unsent = element(
      "div",
      { class: "op-unsent", role: "status", hidden: "" },
      "Waiting for the server. Your strokes are kept, and will be sent.",
    );
    mailbox.onOverdue = (overdue) => {
      unsent.hidden = !overdue || !this.#strokes.length;
    };
    plot.surface.append(this.canvas, unsent);
    this.canvas.addEventListener("pointerdown", (event) => this.#press(event));
    listen(this.canvas, ["pointermove", "pointerleave"], (event) => {
      this.#pointer = event.type === "pointermove" ? plot.pixelOf(event) : null;
      this.paint();
    });

    this.toolButtons = Object.entries(TOOLS).map(([name, { help }]) =>
      button(name, help, () => this.use(name)),
    );
    this.classButtons = [true, false].map((positive) => {
      const [name, glyph] = positive ? ["Positive", "○"] : ["Negative", "✕"];
      const choose = () => {
        this.positive = positive;
        this.use(this.tool === "Spray" ? "Spray" : "Add");
      };
      return button(name, `Draw ${name.toLowerCase()}s.`, choose, `${glyph} ${name}`);
    });
    this.radius = element("input", {
      type: "range",
      min: 8,
      max: 80,
      value: 28,
      "aria-label": "Radius",
      "data-help": "The radius of the spray and the eraser.",
    });
    const [undo, redo] = ["undo", "redo"].map((type) => () => void mailbox.post({ type }));
    this.undo = button("Undo", "Undo (Ctrl + Z)", undo, icon(UNDO));
    this.redo = button("Redo", "Redo (Ctrl + Shift + Z)", redo, icon(REDO));
    this.clear = button("Clear", "Remove every point. Undo brings them back.", () => {
      mailbox.post({ type: "clear", stroke: newName() });
      this.use("Add");
    });
    this.drawingOnly = [
      div("op-group", ...this.toolButtons),
      div("op-group", ...this.classButtons),
      this.radius,
    ];
    this.history = div("op-group", this.undo, this.redo);
    this.node = group("op-tools", "Drawing tools", ...this.drawingOnly, this.clear, this.history);

    onShortcut(({ key, ctrlKey, metaKey, shiftKey }) => {
      if (!ctrlKey && !metaKey) return undefined;
      return { z: shiftKey ? redo : undo, y: redo }[key.toLowerCase()];
    }, signal);
    this.use(this.tool);
  }

  get brush() {
    return { positive: this.positive, radius: this.radius.valueAsNumber };
  }

  /** @param {string} tool */
  use(tool) {
    this.tool = tool;
    this.canvas.dataset.tool = tool;
    for (const node of this.toolButtons) setPressed(node, node.getAttribute("aria-label") === tool);
    const adds = tool === "Add" || tool === "Spray";
    this.classButtons.forEach((node, i) => {
      setPressed(node, adds && this.positive === !i);
    });
    this.radius.disabled = !TOOLS[tool].round;
    this.onTool();
  }

  /**
   * @param {ToolState} state
   * @param {boolean} drawable Whether the plot shows two features as they are.
   */
  update(state, drawable) {
    this.#state = state;
    setUsable(this.undo, state.canUndo);
    setUsable(this.redo, state.canRedo);
    const offered = (/** @type {string | null} */ name) =>
      name === "Inspect" || (state.offered?.includes(name ?? "") ?? true);
    for (const node of this.drawingOnly) node.hidden = !drawable;
    for (const node of [...this.toolButtons, ...this.classButtons, this.clear]) {
      node.hidden = !drawable || !offered(node.getAttribute("aria-label"));
    }
    this.positive &&= offered("Positive");
    if (!drawable || !offered(this.tool)) this.use("Inspect");
  }

  /** Call once the plot is drawn: the ink of strokes that it now shows is wiped. */
  settle() {
    this.#strokes = this.#strokes.filter(({ n }) => n === undefined || !this.mailbox.done(n));
    this.paint();
  }

  paint() {
    const { canvas, plot } = this;
    const blank = !this.#strokes.length && !(this.#pointer && TOOLS[this.tool].round);
    if (blank && this.#blank) return;
    this.#blank = blank;
    const pen = freshPen(canvas);
    const colours = resolve(this.#state?.colours ?? {}, 0, isDark());
    pen.lineWidth = 1.5;
    const inks = this.#strokes.flatMap(({ ink }) => ink);
    for (const { shape, spot, radius = shape === "ring" ? 9 : 4 } of inks) {
      traceMark(pen, plot.toPixel(spot), radius, shape === "negative" ? "x" : "circle");
      pen.strokeStyle = pen.fillStyle = colours[shape];
      if (shape === "blot") pen.fill();
      else pen.stroke();
    }
    if (this.#pointer && TOOLS[this.tool].round) {
      pen.strokeStyle = colours.ring;
      pen.setLineDash([3, 3]);
      traceMark(pen, this.#pointer, this.brush.radius);
      pen.stroke();
    }
  }

  /** @param {PointerEvent} press */
  #press(press) {
    const { plot, mailbox } = this;
    if (press.button || !press.isPrimary || !plot.graph.layout) return;
    let pixel = plot.pixelOf(press);
    if (!plot.holds(pixel)) return;
    /** @type {Stroke | null | undefined} */
    const stroke = TOOLS[this.tool].begin?.(plot, pixel, this.brush);
    if (!stroke) return;
    this.onStroke(true);
    this.#strokes.push(stroke);
    this.paint();

    const name = newName();
    const whole = () => ({ ...structuredClone(stroke.operation), stroke: name });
    let grown = false;
    const extend = () => {
      stroke.extend?.(pixel);
      grown = Boolean(stroke.extend);
      this.paint();
    };
    const preview = () => {
      if (grown) mailbox.preview(whole());
      grown = false;
    };
    const timers = [setInterval(preview, PREVIEW_MILLISECONDS)];
    if (stroke.repeat) timers.push(setInterval(extend, stroke.repeat));

    /** @param {PointerEvent} event */
    const onMove = (event) => {
      pixel = plot.pixelOf(event);
      if (!stroke.repeat) extend();
    };
    followDrag(press, onMove, () => {
      for (const timer of timers) clearInterval(timer);
      stroke.n = mailbox.post(whole());
      this.onStroke(false);
    });
  }
}

const newName = () => Math.random().toString(36).slice(2);

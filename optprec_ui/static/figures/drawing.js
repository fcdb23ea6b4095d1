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
    help: "Point at a mark to read about it. Drag to pan; scroll or pinch to zoom.",
  },
  Add: { help: "Click to add one point.", begin: gestures.add },
  Spray: { help: "Hold and drag to scatter points.", begin: gestures.spray, round: true },
  Move: { help: "Drag a point, or tap it and then its new place.", begin: gestures.move },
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
  /** A point that a tap or a key has picked up. @type {{stroke: Stroke, name: string} | null} */
  #carried = null;
  /** Told when the tool changes. */
  onTool = () => {};
  /** Told when a stroke begins, and when it ends. @type {(down: boolean) => void} */
  onStroke = () => {};

  /**
   * @param {import("./painted.js").PaintedPlot} plot It must be navigable.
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
    plot.graph.addEventListener("blur", () => plot.cursor?.spot && this.cancel());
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
    if (plot.cursor) plot.cursor.tool = this;
  }

  /** Whether the keyboard's cursor is to go anywhere, and not from point to point. */
  get placing() {
    return Boolean(this.#carried) || this.tool === "Add" || this.tool === "Spray";
  }

  /**
   * Use the tool by a key. The eraser takes one point.
   * @param {Pair} pixel
   * @returns {string} What was done, or "" if there is no tool.
   */
  press(pixel) {
    const { plot, tool } = this;
    if (this.#carried) return this.#putDown(pixel);
    if (!TOOLS[tool].begin) return "";
    const [point, brush] = [plot.nearest(pixel), this.brush];
    /** @type {Stroke | null} */
    const stroke = TOOLS[tool].begin(
      plot,
      pixel,
      tool === "Erase" ? { ...brush, radius: 1 } : brush,
    );
    if (!stroke || !(point || this.placing)) return "No point is here.";
    this.#strokes.push(stroke);
    this.paint();
    if (tool === "Move") this.#carried = { stroke, name: newName() };
    else stroke.n = this.mailbox.post({ ...stroke.operation, stroke: newName() });
    const done = {
      Move: "picked up. Move it with the arrows, and press Enter",
      Erase: "erased",
      Flip: "flipped",
    }[tool];
    return done
      ? `Point ${point?.id} is ${done}.`
      : `Added, as ${this.positive ? "positive" : "negative"}.`;
  }

  /** @param {Pair} pixel Take the point that is picked up there. */
  carry(pixel) {
    if (!this.#carried) return;
    const { stroke, name } = this.#carried;
    stroke.extend?.(pixel);
    this.mailbox.preview({ ...stroke.operation, stroke: name });
    this.paint();
  }

  /** Put the point that is picked up back. @returns {boolean} Whether there was one. */
  cancel() {
    delete this.#carried?.stroke.operation.spot;
    return Boolean(this.#carried && this.#putDown(null));
  }

  /** @param {Pair | null} pixel */
  #putDown(pixel) {
    const { stroke, name } = /** @type {{stroke: Stroke, name: string}} */ (this.#carried);
    if (pixel) stroke.extend?.(pixel);
    this.#carried = null;
    stroke.n = this.mailbox.post({ ...stroke.operation, stroke: name });
    this.paint();
    return "Put down.";
  }

  get brush() {
    return { positive: this.positive, radius: this.radius.valueAsNumber };
  }

  /** @param {string} tool */
  use(tool) {
    if (tool !== this.tool) this.cancel();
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
    if (this.#carried) return void this.#putDown(pixel);
    const start = pixel;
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
      const tapped =
        this.tool === "Move" && Math.hypot(pixel[0] - start[0], pixel[1] - start[1]) < 3;
      if (tapped) this.#carried = { stroke, name };
      else stroke.n = mailbox.post(whole());
      this.onStroke(false);
    });
  }
}

const newName = () => Math.random().toString(36).slice(2);

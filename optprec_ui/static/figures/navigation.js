/** @file Pans and zooms a painted plot: by drag and wheel, two fingers, a double tap, or keys. */

import { Cursor } from "./cursor.js";
import { listen } from "./dom.js";

/** A press that moves less than this is a tap. */
const TAP_PIXELS = 5;

/**
 * @param {import("./painted.js").PaintedPlot} plot
 * @param {(pixel: Pair, by: string) => void} [onTap] By "mouse", "touch", "pen" or "key".
 */
export function navigate(plot, onTap) {
  const { graph, surface } = plot;
  graph.classList.add("op-navigable");
  let frame = 0;
  /**
   * Zoom by a factor, such that what lay under one pixel comes to lie under another.
   * @type {(from: Pair, to: Pair, factor: number) => void}
   */
  const carry = (from, to, factor) => {
    if (graph.layout.xaxis.fixedrange) return;
    const [held, target] = [plot.toData(from), plot.toData(to)];
    /** @type {Pair[]} */
    const zoom = plot
      .ranges()
      .map(([low, high], i) => [
        held[i] + (low - target[i]) / factor,
        held[i] + (high - target[i]) / factor,
      ]);
    if (zoom.some(([low, high]) => !(high - low > 1e-12 * Math.abs(low) && high - low < 1e300)))
      return;
    plot.zoom = zoom;
    if (frame) return;
    frame = requestAnimationFrame(() => {
      frame = 0;
      plot.draw();
      plot.onZoom();
    });
  };

  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    // Where the page can scroll, the wheel does that, and zooms only with Ctrl or as a pinch.
    if (!graph.layout || (!event.ctrlKey && !event.metaKey && canScroll(graph))) return;
    event.preventDefault();
    const [pixel, turn] = [plot.pixelOf(event), Math.max(Math.min(event.deltaY, 60), -60)];
    carry(pixel, pixel, Math.exp(-turn / 250));
  };
  surface.addEventListener("wheel", onWheel, { capture: true, passive: false });

  /** Where each pointer that is down was last. @type {Map<number, Pair>} */
  const pointers = new Map();
  /** Where a press began, while it may still be a tap. @type {Pair | null} */
  let tap = null;
  graph.addEventListener("pointerdown", (/** @type {PointerEvent} */ event) => {
    if (event.button || !graph.layout) return;
    graph.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, plot.pixelOf(event));
    tap = pointers.size === 1 ? plot.pixelOf(event) : null;
  });
  graph.addEventListener("pointermove", (/** @type {PointerEvent} */ event) => {
    const [from, to] = [pointers.get(event.pointerId), plot.pixelOf(event)];
    if (!from || (tap && distance(tap, to) < TAP_PIXELS)) return;
    tap = null;
    pointers.set(event.pointerId, to);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other)
      carry(middle(from, other), middle(to, other), distance(to, other) / distance(from, other));
    else if (event.pointerType !== "touch") carry(from, to, 1);
  });
  listen(graph, ["pointerup", "pointercancel"], ({ type, pointerId, pointerType }) => {
    if (pointers.delete(pointerId) && tap && type === "pointerup") onTap?.(tap, pointerType);
  });
  // Or the browser would take two fingers that move up or down for a scroll.
  const keepPinch = (/** @type {TouchEvent} */ event) =>
    event.touches.length > 1 && event.cancelable && event.preventDefault();
  listen(graph, ["touchstart", "touchmove"], keepPinch, { passive: false });
  // Out and in again somewhere else is also a way to pan without a drag.
  graph.addEventListener("dblclick", (/** @type {MouseEvent} */ event) =>
    plot.zoom ? plot.resetZoom() : carry(plot.pixelOf(event), plot.pixelOf(event), 2.5),
  );
  plot.cursor = new Cursor(plot, carry, (pixel) => onTap?.(pixel, "key"));
}

/**
 * @param {Element | null} node
 * @returns {boolean} Whether it, or anything around it, has a scroll bar.
 */
function canScroll(node) {
  // The page around an iframe cannot be asked.
  if (!node) return self !== top;
  const scrolls = /auto|scroll/.test(getComputedStyle(node).overflowY);
  return (scrolls && node.scrollHeight > node.clientHeight + 1) || canScroll(node.parentElement);
}

/** @type {(a: Pair, b: Pair) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Pair, b: Pair) => Pair} */
const middle = (a, b) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];

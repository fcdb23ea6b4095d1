/** @file What a click in the player opens or lights up, and the keys that do the same. */

import { onShortcut } from "../../figures/keys.js";
import { navigate } from "../../figures/navigation.js";
import { POINTS } from "./inspector/tabs.js";

/** @type {(player: Player, signal: AbortSignal) => void} */
export function followClicks(player, signal) {
  const { scatter, curve, card, inspector, strip, node } = player;
  navigate(scatter, (pixel, by) => {
    const [point, wasOpen] = [scatter.nearest(pixel, 12)?.id ?? null, card.point];
    card.open(point, by !== "key");
    // A click beside the points first only closes the card.
    if (point || !wasOpen) player.onTap(pixel, by);
  });
  if (scatter.cursor) scatter.cursor.onPoint = (pixel) => player.pointing.byKeys(pixel);
  node.addEventListener("click", ({ target }) => {
    const { point } = /** @type {HTMLElement} */ (target).dataset;
    if (point) card.open(Number(point));
  });
  // A click that opens the card leaves the focus where it was.
  node.addEventListener("keydown", ({ key, target }) => {
    const opener = /** @type {HTMLElement} */ (target).matches(
      ".op-graph, .op-strip, .op-explorer",
    );
    if (key === "Escape" && opener) card.open(null);
  });
  for (const plot of player.plots.slice(1)) {
    plot.graph.addEventListener("click", (/** @type {PointerEvent} */ event) => {
      const pixel = plot.pixelOf(event);
      // A finger has no other way to point at the curve than to tap it.
      if ((plot === curve && event.pointerType === "touch") || !plot.holds(pixel)) return;
      const part = plot.partAt(pixel, (trace) => trace.$sets);
      if (part) player.choose(part.trace.$sets[part.index]);
      else if (plot === curve)
        card.open(strip.order?.atRecall(plot.toData(pixel)[0])?.id ?? null, true);
    });
  }
  for (const each of [strip, player.otherModel.strip]) {
    each.onOpen = ({ type, from }, byPointer) => {
      if (type === "mark" && card.offered)
        return card.open(each.order?.at(from).id ?? null, byPointer);
      inspector.open(POINTS);
      if (each === strip) inspector.table.goTo(from);
    };
  }
  // A single letter must not act from anywhere on the page, where it may be dictated by mistake.
  onShortcut(({ key, ctrlKey, metaKey }) => {
    const meant = key === "l" && !ctrlKey && !metaKey && node.matches(":focus-within");
    return meant ? () => player.choose(player.transport.stage) : undefined;
  }, signal);
}

import assert from "node:assert/strict";
import { test } from "node:test";

import { barBox } from "../../optprec_ui/static/figures/paint.js";

const surface = { toPixel: (spot) => spot };

test("a bar stands around its position, or begins at its offset from it, as in Plotly", () => {
  const bars = { x: [4, 6], y: [1, 3], width: [4, 2] };
  assert.deepEqual(barBox(bars, 1, surface), [5, 0, 7, 3]);
  assert.deepEqual(barBox({ ...bars, offset: [-4, -2] }, 0, surface), [0, 0, 4, 1]);
  assert.deepEqual(barBox({ ...bars, offset: -2 }, 1, surface), [4, 0, 6, 3]);
  assert.deepEqual(barBox({ ...bars, orientation: "h" }, 1, surface), [0, 2, 6, 4]);
});

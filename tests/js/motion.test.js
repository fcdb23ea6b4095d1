import assert from "node:assert/strict";
import { test } from "node:test";
import { between } from "../../optprec_ui/static/figures/motion.js";

const marks = (symbol, $ids) => ({
  mode: "markers",
  marker: { symbol, size: 10 },
  $ids,
  x: $ids,
  y: $ids,
});
const line = (x) => ({
  mode: "lines",
  $glides: true,
  x: [...x, NaN],
  y: [x[0] < x[1] ? 0 : 9, x[0] < x[1] ? 9 : 0, NaN],
});

test("the cross goes first, then the line swings, then the circle fills", () => {
  const at = between(
    [marks("x-thin", [1, 2]), marks("circle", [3]), line([0, 2])],
    [marks("x-thin", [1]), marks("circle", [3, 4]), line([6, 4])],
  );
  const state = (progress) => {
    const parts = at(progress);
    const withId = (id) => parts.find(({ $ids }) => $ids?.includes(id));
    return [withId(1).opacity ?? 1, withId(2).opacity, withId(4).marker.size, parts.at(-1).x[0]];
  };
  assert.deepEqual(state(0), [1, 1, 0, 2]);
  const [staying, leaving, size, end] = state(0.45);
  assert.deepEqual([staying, leaving, size, end > 2 && end < 6], [1, 0, 0, true]);
  assert.deepEqual(state(1), [1, 0, 10, 6]);
});

test("a crowd that would have to move jumps", () => {
  const ids = Array.from({ length: 5000 }, (_, i) => i);
  const moved = { ...marks("circle", ids), x: ids.map((i) => i + 1) };
  assert.equal(between([marks("circle", ids)], [moved]), null);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { laidOut, WIDTHS } from "../../optprec_ui/static/views/explorer/folding.js";

/** Seeded, so that a failure comes back. */
let seed = 1;
const below = (n) => {
  seed = (seed * 48271) % 2147483647;
  return seed % n;
};

test("any ranking fits, with every place once, its runs pure, and the cut on show", () => {
  for (let trial = 0; trial < 600; trial++) {
    const size = 1 + below([30, 200, 50_000][trial % 3]);
    const [length, run] = [trial % 4 ? size : 1 + below(size), 1 + below([2, 40, 3000][below(3)])];
    const ranking = {
      size,
      length,
      cut: below(size + 1),
      kind: (place) => Math.floor(place / run) % 3,
    };
    const [across, rows] = trial % 2 ? [45 + below(60), 1] : [16 + below(29), 2];
    let [next, free, cuts] = [0, 0, 0];
    for (const [{ type, from, to }, slot] of laidOut(ranking, across, rows)) {
      assert.equal(from, next);
      assert.ok(slot >= free && (slot % across) + WIDTHS[type] <= across);
      [next, free] = [to, slot + WIDTHS[type]];
      if (type === "cut") cuts += Number(from === ranking.cut);
      else assert.ok(from < to && (to <= ranking.cut || from >= ranking.cut));
      if (type === "mark" || type === "run") assert.ok(to <= length);
      if (type === "run") assert.equal(Math.floor(from / run), Math.floor((to - 1) / run));
    }
    assert.deepEqual([next, cuts, free <= across * rows], [size, 1, true]);
  }
});

test("a ranking that has room is not folded", () => {
  const pieces = laidOut({ size: 40, length: 40, cut: 30, kind: () => 0 }, 80, 1);
  assert.equal(pieces.filter(([{ type }]) => type === "mark").length, 40);
});

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { resolve, unpack } from "../../optprec_ui/static/figures/timeline.js";

const printed = execFileSync(process.env.OPTPREC_PYTHON ?? "python", ["-m", "tests.js.films"], {
  maxBuffer: 2 ** 28,
});
const cases = unpack(JSON.parse(printed));

/** The twin leaves out of a list what is not on show, where the browser keeps its place. */
function comparable(value) {
  if (ArrayBuffer.isView(value)) return [...value];
  if (Array.isArray(value)) return value.filter((item) => item !== null).map(comparable);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, comparable(item)]));
}

test("there are figures to compare", () => assert.ok(cases.length >= 9));

for (const { name, figure, stills } of cases) {
  test(`${name} resolves as in Python at every beat`, () => {
    stills.forEach((sides, time) => {
      const resolved = [0, 1].map((side) => resolve(figure, time, false, side));
      assert.deepEqual(comparable(resolved), comparable(sides));
    });
  });
}

test("a colour follows the theme", () => {
  const colours = [false, true].map((dark) => resolve("light-dark(#111111,#eeeeee80)", 0, dark));
  assert.deepEqual(colours, ["#111111", "#eeeeee80"]);
});

test("arrays unpack to their numbers, by rows", () => {
  const $array = Buffer.from(new Int32Array([1, -2, 3, 4]).buffer).toString("base64");
  assert.deepEqual(unpack({ $array, kind: "i4", columns: 2 }), [
    [1, -2],
    [3, 4],
  ]);
});

/** @file What a figure looks like on its way from one moment to the next. */

import { pick } from "./timeline.js";

/**
 * @typedef {(progress: number) => any} Part A trace, at a progress from 0 to 1.
 * @typedef {Map<number, [number, number]>} Places Where each point is, by id.
 */

/** More points than this cannot be moved smoothly, and jump. */
const MAX_MOVING = 1500;

/** @type {(start: number, end: number) => (progress: number) => number} */
const phase = (start, end) => (progress) => {
  const t = Math.min(Math.max((progress - start) / (end - start), 0), 1);
  return t * t * (3 - 2 * t);
};
// Cause before effect: the negative goes, then the line swings, then the circles fill.
const [leave, swing, arrive] = [phase(0, 0.4), phase(0.08, 0.75), phase(0.55, 1)];

/**
 * @param {any[]} earlier
 * @param {any[]} later The same figure's traces, at a later moment.
 * @returns {((progress: number) => any[]) | null} Null if too much would move.
 */
export function between(earlier, later) {
  const pairs = later.map((trace, i) =>
    [earlier[i], trace].map((each) => (each.visible === false ? null : each)),
  );
  const changed = pairs.filter(([a, b]) => a?.x !== b?.x);
  const [from, to] = [0, 1].map((end) => placesOf(changed.map((pair) => pair[end])));
  const moving = [...to].filter(
    ([id, [x, y]]) => from.get(id)?.[0] !== x || from.get(id)?.[1] !== y,
  );
  if (moving.length > MAX_MOVING) return null;
  const parts = pairs.flatMap(([a, b]) => {
    if (!a && !b) return [];
    if (a && b && a.x.length === b.x.length && startsWith(b, a)) return [() => b];
    if ((a ?? b).$ids) return byId(a, b, moving.length ? [from, to] : null);
    if (b?.type === "bar" && !b.orientation && (!a || startsWith(b, a))) return [growing(a, b)];
    if (a?.$glides && b) return [gliding(a, b)];
    const [out, back] = (a ?? b).mode === "markers" ? [leave, arrive] : [swing, swing];
    return [...(a ? [faded(a, (t) => 1 - out(t))] : []), ...(b ? [faded(b, back)] : [])];
  });
  return (progress) => parts.map((part) => part(progress));
}

/**
 * @param {any[]} traces
 * @returns {Places}
 */
function placesOf(traces) {
  const places = new Map();
  for (const { $ids, x, y } of traces.filter((trace) => trace?.$ids)) {
    for (let i = 0; i < $ids.length; i++) places.set($ids[i], [x[i], y[i]]);
  }
  return places;
}

/** @type {(whole: any, part: any) => boolean} */
const startsWith = (whole, part) =>
  ["x", "y"].every((axis) =>
    part[axis].every((/** @type {number} */ value, /** @type {number} */ i) =>
      Object.is(value, whole[axis][i]),
    ),
  );

/** @type {(trace: any, share: (progress: number) => number) => Part} */
const faded = (trace, share) => (t) => ({ ...trace, opacity: (trace.opacity ?? 1) * share(t) });

/**
 * Points that stay in a trace, leave it or join it. A cross fades, and a circle fills from within.
 * @type {(a: any, b: any, places: Places[] | null) => Part[]}
 */
function byId(a, b, places) {
  /** @type {(trace: any, other: any, shared: boolean) => any} */
  const some = (trace, other, shared) => {
    const [others, ids] = [new Set(other?.$ids), Array.from(trace?.$ids ?? [])];
    const rows = ids.flatMap((id, i) => (others.has(id) === shared ? [i] : []));
    return rows.length ? pick(trace, rows, ids.length) : null;
  };
  const [staying, leaving, joining] = [some(b, a, true), some(a, b, false), some(b, a, false)];
  const cross = (a ?? b).marker.symbol?.startsWith("x");
  /** @type {Part} */
  const filling = (t) => ({
    ...faded(joining, (t) => Number(arrive(t) > 0))(t),
    marker: { ...joining.marker, size: joining.marker.size * arrive(t) },
  });
  /** @type {(Part | null)[]} */
  const parts = [
    staying && (() => staying),
    leaving && (cross ? faded(leaving, (t) => 1 - leave(t)) : () => leaving),
    joining && (cross ? faded(joining, leave) : filling),
  ];
  return parts.flatMap((part) => (part ? [places ? travelling(part, places) : part] : []));
}

/** @type {(part: Part, places: Places[]) => Part} */
const travelling =
  (part, [from, to]) =>
  (t) => {
    const [trace, share] = [part(t), swing(t)];
    const [x, y] = [0, 1].map((axis) =>
      trace.$ids.map((/** @type {number} */ id) => {
        const [start, end] = [from, to].map(
          (places) => (places.get(id) ?? from.get(id) ?? to.get(id))?.[axis] ?? 0,
        );
        return start + share * (end - start);
      }),
    );
    return { ...trace, x, y };
  };

/** @type {(a: any, b: any) => Part} */
const growing = (a, b) => (t) => {
  const old = a?.x.length ?? 0;
  return {
    ...b,
    y: Array.from(b.y, (height, i) => (i < old ? height : Number(height) * arrive(t))),
    text: b.text?.slice(0, old),
  };
};

/**
 * Each point goes to its new place. New ones come out of the last.
 * @type {(a: any, b: any) => Part}
 */
function gliding(a, b) {
  /** @type {(i: number, j: number) => number} */
  const apart = (i, j) => Math.hypot(a.x[i] - b.x[j], a.y[i] - b.y[j]);
  // A straight line is its two ends and a gap. Each end takes the shorter way.
  const crossed = Number.isNaN(b.x[2]) && apart(0, 1) + apart(1, 0) < apart(0, 0) + apart(1, 1);
  const source = (/** @type {number} */ i) =>
    crossed && i < 2 ? 1 - i : Math.min(i, a.x.length - 1);
  return (t) => {
    const [x, y] = ["x", "y"].map((axis) =>
      Array.from(
        b[axis],
        (end, i) => a[axis][source(i)] + swing(t) * (Number(end) - a[axis][source(i)]),
      ),
    );
    return { ...b, x, y };
  };
}

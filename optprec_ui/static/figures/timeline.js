/** @file Resolves figures for one moment, side and theme. See optprec_ui/figures/timeline.py. */

export const BEATS = 3;

/** @type {Record<string, Uint8ArrayConstructor | Uint16ArrayConstructor | Int32ArrayConstructor | Float32ArrayConstructor | Float64ArrayConstructor>} */
const KINDS = {
  u1: Uint8Array,
  u2: Uint16Array,
  i4: Int32Array,
  f4: Float32Array,
  f8: Float64Array,
};
const THEMED = /^light-dark\((#\w+),(#\w+)\)$/;

/**
 * @param {any} value
 * @returns {value is any[]}
 */
const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value);

/**
 * @param {Record<string, any>} object
 * @param {(value: any, name: string) => any} change
 */
function mapValues(object, change) {
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name, change(value, name)]),
  );
}

/**
 * Turn a payload's base64 back into arrays.
 * @param {any} value
 * @returns {any}
 */
export function unpack(value) {
  if (Array.isArray(value)) return value.map(unpack);
  if (value === null || typeof value !== "object") return value;
  if (value.$array === undefined) return mapValues(value, unpack);
  const text = atob(value.$array);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const numbers = new KINDS[value.kind](bytes.buffer);
  const { columns } = value;
  if (!columns) return numbers;
  return Array.from({ length: numbers.length / columns }, (_, row) =>
    Array.from(numbers.subarray(row * columns, (row + 1) * columns)),
  );
}

/**
 * @param {any} value A figure, or any part of one.
 * @param {number} time In beats.
 * @param {boolean} dark
 * @param {number} [side] 0 under Training, 1 under Held out.
 * @returns {any} The same as it stands at that time, or null if it is not on show.
 */
export function resolve(value, time, dark, side = 0) {
  if (typeof value === "string") return THEMED.exec(value)?.[dark ? 2 : 1] ?? value;
  if (value === null || typeof value !== "object" || ArrayBuffer.isView(value)) return value;
  if (Array.isArray(value)) return value.map((item) => resolve(item, time, dark, side));
  if (value.$stages) {
    const stage = Math.min(Math.floor((time - value.beat) / BEATS), value.$stages.length - 1);
    return resolve(value.$stages[stage] ?? null, time, dark, side);
  }
  if (value.$sides) return resolve(value.$sides[side] ?? null, time, dark, side);
  const { $from = 0, $until = Infinity, ...rest } = value;
  // Hover data is long, and never changes within a trace.
  const resolved = mapValues(rest, (item, name) =>
    name === "customdata" && Array.isArray(item) ? item : resolve(item, time, dark, side),
  );
  if (!isList($from) && !isList($until)) return $from <= time && time < $until ? resolved : null;

  const { length } = isList($from) ? $from : $until;
  /** @type {number[]} */
  const shown = [];
  for (let i = 0; i < length; i++) {
    if (($from[i] ?? $from) <= time && time < ($until[i] ?? $until)) shown.push(i);
  }
  return pick(resolved, shown, length);
}

/**
 * Keep some of a trace's points, in each of its arrays that has an entry for every point.
 * @param {Record<string, any>} trace
 * @param {number[]} shown
 * @param {number} length
 * @returns {Record<string, any>}
 */
export function pick(trace, shown, length) {
  return mapValues(trace, (value, name) => {
    if (name === "marker") return pick(value, shown, length);
    const perPoint = isList(value) && value.length === length && name !== "colorscale";
    return perPoint ? shown.map((i) => value[i]) : value;
  });
}

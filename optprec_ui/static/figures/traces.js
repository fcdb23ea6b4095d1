/** @file Traces that are made in the browser, from spots, because they follow the user's hand. */

export const CLEAR = "rgba(0,0,0,0)";

/** @type {(spots: Pair[], colour: string, width: number, more?: object) => any} */
export const path = (spots, color, width, more = {}) => ({
  x: spots.map(([x]) => x),
  y: spots.map(([, y]) => y),
  mode: "lines",
  line: { color, width },
  visible: spots.length > 0,
  ...more,
});

/** @type {(spots: Pair[], colour: string, name?: string) => any} */
export const area = (spots, fillcolor, name) =>
  path(spots, CLEAR, 0, { fill: "toself", fillcolor, name });

/** @type {(spots: Pair[], marker: object) => any} */
export const marks = (spots, marker) => path(spots, CLEAR, 0, { mode: "markers", marker });

/** @type {(spots: Pair[], colour: string, width: number) => any} */
export const dashed = (spots, color, width) =>
  path(spots, color, width, { line: { color, width, dash: "dash" } });

/** @type {(spots: Pair[], size: number, edge: string, inside?: string, width?: number) => any} */
export const circles = (spots, size, edge, color = CLEAR, width = 1.4) =>
  marks(spots, { size, color, line: { color: edge, width } });

/** @type {(text: string, spot: Pair, colour: string, font?: object) => any} */
export const words = (text, spot, color, font = {}) =>
  path([spot], CLEAR, 0, { mode: "text", text: [text], textfont: { color, size: 14, ...font } });

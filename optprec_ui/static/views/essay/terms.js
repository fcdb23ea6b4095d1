/**
 * @file Eq. 14 for one direction, so that a drag need not wait for the server.
 * It mirrors `Ranking.decomposition` in optprec_core, and a browser test holds the two together.
 */

/**
 * @typedef {{x: Float64Array, y: Float64Array, positive: Int32Array}} Points
 * @typedef {{score: number, i: number, k: number}} Term
 * @typedef {ReturnType<typeof rank>} Ranked
 */

/**
 * @param {Points} points
 * @param {number} angle
 */
export function rank({ x, y, positive }, angle) {
  // A direction along an axis ties the points that share that coordinate.
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)].map((w) => (Math.abs(w) < 1e-12 ? 0 : w));
  const scores = x.map((value, row) => value * cos + y[row] * sin);
  const [negatives, positives] = [0, 1].map((label) =>
    scores
      .filter((_, row) => positive[row] === label)
      .sort()
      .reverse(),
  );
  /** @type {Term[]} */
  const terms = Array.from(positives, (score) => ({
    score,
    i: atLeast(positives, score),
    k: atLeast(negatives, score),
  }));
  const meanPrecision = terms.reduce((sum, { i, k }) => sum + i / (i + k), 0) / terms.length;
  return { cos, sin, scores, positives, negatives, terms, meanPrecision };
}

/**
 * Count the scores that reach a threshold.
 * @param {Float64Array} descending
 * @param {number} threshold
 */
export function atLeast(descending, threshold) {
  let [low, high] = [0, descending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (descending[middle] >= threshold) low = middle + 1;
    else high = middle;
  }
  return low;
}

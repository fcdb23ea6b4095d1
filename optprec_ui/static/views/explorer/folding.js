/** @file Fits a ranking of any length into a strip, such that the cut is always on show. */

/**
 * @typedef {object} Piece The places `from` up to `to`: one mark, a fold of several, or the cut.
 * @property {"mark" | "run" | "mixture" | "cut"} type All in a run are of one class and one set.
 * @property {number} from
 * @property {number} to
 * @typedef {{size: number, length: number, cut: number, kind: (place: number) => number}} Ranking
 */

/** The room that each type of piece takes, in marks. */
export const WIDTHS = { mark: 1, cut: 1, run: 4, mixture: 7 };
/** The same where a mark is a picture, and so is wider. */
export const PICTURE_WIDTHS = { mark: 1, cut: 1, run: 2, mixture: 3 };
/** The share of the strip that is kept for what follows the cut. */
const AFTER_THE_CUT = 0.25;
const BEFORE_THE_CUT = 3;

/** @type {(pieces: Piece[], widths: typeof WIDTHS) => number} */
const widthOf = (pieces, widths) => pieces.reduce((sum, { type }) => sum + widths[type], 0);

/** @type {(from: number, to: number) => Piece[]} */
const marks = (from, to) =>
  Array.from({ length: Math.max(to - from, 0) }, (_, i) => ({
    type: "mark",
    from: from + i,
    to: from + i + 1,
  }));

/** @type {(from: number, to: number) => Piece[]} */
const mixture = (from, to) => (from < to ? [{ type: "mixture", from, to }] : []);

/**
 * @param {Ranking} ranking
 * @param {number} across The marks that fit into a row.
 * @param {number} rows
 * @returns {[Piece, number][]} Each piece with its first slot, counted along the rows.
 */
export function laidOut(ranking, across, rows, widths = WIDTHS) {
  // A fold does not break over two rows, which may cost the end of one.
  for (let room = across * rows; ; room--) {
    let end = 0;
    /** @type {[Piece, number][]} */
    const placed = fold(ranking, room, widths).map((piece) => {
      const left = across - (end % across);
      const slot = widths[piece.type] > left ? end + left : end;
      end = slot + widths[piece.type];
      return [piece, slot];
    });
    if (end <= across * rows) return placed;
  }
}

/**
 * @param {Ranking} ranking
 * @param {number} room In marks; at least 24.
 * @param {typeof WIDTHS} widths
 * @returns {Piece[]} Every place once, in order, and the cut.
 */
function fold(ranking, room, widths) {
  const { size, length, cut } = ranking;
  const kept = Math.min(size - cut, Math.max(Math.round(AFTER_THE_CUT * room), widths.mixture + 2));
  const pieces = accepted(ranking, room - kept - widths.cut, widths);
  pieces.push({ type: "cut", from: cut, to: cut });
  const left = room - widthOf(pieces, widths);
  const fits = size <= length && size - cut <= left;
  const end = fits ? size : Math.max(Math.min(cut + left - widths.mixture, length), cut);
  return [...pieces, ...marks(cut, end), ...mixture(end, size)];
}

/**
 * Shorten the long runs as little as will do. If that is not enough, leave out the middle.
 * @type {(ranking: Ranking, room: number, widths: typeof WIDTHS) => Piece[]}
 */
function accepted(ranking, room, widths) {
  const listed = Math.min(ranking.cut, ranking.length);
  /** @type {number[]} */
  const starts = [];
  for (let place = 0; place < listed && starts.length <= room; place++) {
    if (!place || ranking.kind(place) !== ranking.kind(place - 1)) starts.push(place);
  }
  /** @type {(shown: number) => Piece[]} */
  const shortened = (shown) =>
    starts.flatMap((from, i) => {
      const to = starts[i + 1] ?? listed;
      if (to - from <= shown + widths.run) return marks(from, to);
      return [...marks(from, from + shown), { type: "run", from: from + shown, to }];
    });
  const lengths = starts.map((from, i) => (starts[i + 1] ?? listed) - from);
  const unlisted = mixture(listed, ranking.cut);
  for (let shown = room; shown >= 0; shown--) {
    const width = lengths.reduce((sum, n) => sum + Math.min(n, shown + widths.run), 0);
    if (width + widthOf(unlisted, widths) <= room) return [...shortened(shown), ...unlisted];
  }
  const head = shortened(0);
  while (widthOf(head, widths) > room - widths.mixture - BEFORE_THE_CUT) head.pop();
  const from = head.at(-1)?.to ?? 0;
  const to = unlisted.length ? ranking.cut : Math.max(ranking.cut - BEFORE_THE_CUT, from);
  return [...head, ...mixture(from, to), ...marks(to, ranking.cut)];
}

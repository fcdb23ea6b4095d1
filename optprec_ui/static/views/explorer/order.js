/** @file One stage's ranking of one side, to be asked about its places, which count from 0. */

/**
 * @typedef {object} Entry
 * @property {number} place
 * @property {number} id
 * @property {string} name The id, with what its owner calls it.
 * @property {boolean} positive
 * @property {number | null} set The stage that has captured it, if one has by now.
 * @property {number} rank The objects up to it, its ties included.
 * @property {number} found The positives among those.
 * @property {number} ties How many others have its score.
 */

export class Order {
  /**
   * @param {import("../../session/contract").RankedList} list
   * @param {number} stage
   * @param {number} [cut] For another model's list, which has one order and no cut of its own.
   */
  constructor(list, stage, cut) {
    const { places, tied, accepted, found } = list.orders[cut === undefined ? stage : 0];
    this.list = list;
    this.stage = stage;
    this.places = places;
    this.tied = tied;
    /** How many objects are accepted. */
    this.cut = accepted;
    /** How many of those are positives. */
    this.found = found;
    this.size = list.size;
    /** How many places are listed. The rest of a very long ranking is only counted. @type {number} */
    this.length = places.length;
    /** The positives before each place. */
    this.before = new Int32Array(this.length + 1);
    for (let i = 0; i < this.length; i++)
      this.before[i + 1] = this.before[i] + list.positive[places[i]];
    if (cut === undefined) return;
    this.cut = Math.min(cut, this.length);
    this.found = this.before[this.cut];
  }

  /**
   * @param {number} place
   * @returns {number} The set of a captured positive; -1 for another positive; -2 for a negative.
   */
  kind(place) {
    const row = this.places[place];
    if (!this.list.positive[row]) return -2;
    return this.list.events[row] <= this.stage ? this.list.events[row] : -1;
  }

  /**
   * @param {number} place
   * @returns {Entry}
   */
  at(place) {
    const [kind, { tied }] = [this.kind(place), this];
    let [rank, found, ties] = [place + 1, this.before[place + 1], 0];
    for (let i = 0; i < tied.length && tied[i] <= place; i += 3) {
      if (place < tied[i + 1])
        [rank, found, ties] = [tied[i + 1], tied[i + 2], tied[i + 1] - tied[i] - 1];
    }
    const id = this.list.ids[this.places[place]];
    const own = this.list.names?.[this.places[place]];
    const name = own ? `${id} (“${own}”)` : String(id);
    return { place, id, name, positive: kind > -2, set: kind < 0 ? null : kind, rank, found, ties };
  }

  /** Whether a positive ties with a negative, so that their places say nothing. */
  get hasMixedTie() {
    const { tied } = this;
    for (let i = 0; i < tied.length; i += 3) {
      const positives = tied[i + 2] - this.before[tied[i]];
      if (positives > 0 && positives < tied[i + 1] - tied[i]) return true;
    }
    return false;
  }

  /**
   * @param {number} id
   * @returns {Entry | null}
   */
  withId(id) {
    const place = this.places.indexOf(this.list.ids.indexOf(id));
    return place < 0 ? null : this.at(place);
  }

  /**
   * @param {number} recall
   * @returns {Entry | null} The positive whose step of the curve lies at that recall.
   */
  atRecall(recall) {
    const { positives } = this.list;
    const place =
      this.before.indexOf(Math.min(Math.max(Math.ceil(recall * positives), 1), positives)) - 1;
    return place < 0 ? null : this.at(place);
  }

  /**
   * @param {number} from
   * @param {number} to
   * @returns {number} The positives in these places. Each end is listed, or is the cut or the size.
   */
  positivesIn(from, to) {
    const upTo = (/** @type {number} */ place) =>
      this.before[place] ?? (place === this.cut ? this.found : this.list.positives);
    return upTo(to) - upTo(from);
  }
}

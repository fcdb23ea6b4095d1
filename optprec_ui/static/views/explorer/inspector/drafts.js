/** @file The edits that are typed into the table of points, until they are applied. */

import { button, div, element } from "../../../figures/dom.js";

/**
 * @typedef {import("../../../session/contract").PointRow} PointRow
 * @typedef {import("./table.js").Row} Row
 */

export class Drafts {
  /** @type {import("../../../session/contract").PointTable | null} */
  #points = null;
  /** By id. A new row has one below 0. @type {Map<number, PointRow>} */
  #changed = new Map();
  /** @type {Set<number>} */
  #deleted = new Set();
  #applied = false;
  #added = 0;
  /** Only a host can apply them. @type {((changed: PointRow[], deleted: number[]) => void) | null} */
  onApply = null;

  /** @param {(row?: number) => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    const add = () => {
      const id = -++this.#added;
      this.#changed.set(id, [null, this.#points?.features.map(() => "") ?? [], false, false]);
      redraw(Infinity);
      this.#table?.querySelector("tbody tr:last-child")?.querySelector("input")?.focus();
    };
    const apply = button("Apply changes", "", () => {});
    apply.addEventListener("click", ({ detail }) => {
      // A double click must not add the new rows twice.
      if (detail > 1) return;
      this.#applied = true;
      this.onApply?.([...this.#changed.values()], [...this.#deleted]);
    });
    this.node = div("op-row", button("Add a row", "", add), apply);
  }

  get #table() {
    return this.node.closest(".op-table, .op-editor");
  }

  /** They last until applying them has changed the points. @param {import("../../../session/contract").PointTable} points */
  load(points) {
    const names = [points, this.#points].map((each) =>
      String(each?.features.map(({ name }) => name)),
    );
    if (names[0] !== names[1] || (this.#applied && points.digest !== this.#points?.digest))
      this.clear();
    this.#points = points;
  }

  clear() {
    [this.#changed, this.#deleted, this.#applied, this.#added] = [new Map(), new Set(), false, 0];
  }

  /** @param {Row[]} rows Less the deleted ones, and with the new ones. */
  among(rows) {
    const added = [...this.#changed.keys()].filter((id) => id < 0);
    return [
      ...rows.filter(({ id, at }) => at >= 0 && !this.#deleted.has(id)),
      ...added.map((id) => ({ id, place: -1, at: -1 })),
    ];
  }

  /** @returns {import("./table.js").Column[]} */
  columns() {
    const features = this.#points?.features ?? [];
    const nameOf = (/** @type {Row} */ { id }) => (id < 0 ? `new row ${-id}` : `point ${id}`);
    /** @type {(row: Row, attributes: Record<string, string>, set: (draft: PointRow, input: HTMLInputElement) => void) => HTMLInputElement} */
    const field = (row, attributes, set) => {
      const input = element("input", attributes);
      input.addEventListener("input", () => {
        const draft = this.#draft(row);
        set(draft, input);
        this.#changed.set(row.id, draft);
        this.#applied = false;
      });
      return input;
    };
    const drop = (/** @type {Row} */ { id }) => {
      this.#changed.delete(id);
      if (id > 0) this.#deleted.add(id);
      this.redraw();
      /** @type {HTMLElement | null | undefined} */ (
        this.#table?.querySelector(".op-rows")
      )?.focus();
    };
    return [
      { name: "Point", key: ({ id }) => id, cell: ({ id }) => [id < 0 ? "new" : String(id)] },
      ...features.map(({ name, values }, j) => ({
        name,
        key: (/** @type {Row} */ { at }) => values[at],
        cell: (/** @type {Row} */ row) => {
          const attributes = {
            value: this.#draft(row)[1][j],
            "aria-label": `${name} of ${nameOf(row)}`,
          };
          return [field(row, attributes, (draft, { value }) => draft[1].splice(j, 1, value))];
        },
      })),
      ...["positive", "held out"].map((name, j) => ({
        name,
        cell: (/** @type {Row} */ row) => {
          const attributes = { type: "checkbox", "aria-label": `${nameOf(row)} is ${name}` };
          const box = field(row, attributes, (draft, { checked }) =>
            draft.splice(2 + j, 1, checked),
          );
          return [Object.assign(box, { checked: this.#draft(row)[2 + j] })];
        },
      })),
      { name: "", cell: (row) => [button(`Delete ${nameOf(row)}`, "", () => drop(row), "✕")] },
    ];
  }

  /** @type {(row: Row) => PointRow} */
  #draft({ id, at }) {
    const { features = [], positive, heldOut } = this.#points ?? {};
    const cells = () => features.map(({ values }) => String(values[at]));
    return this.#changed.get(id) ?? [id, cells(), Boolean(positive[at]), Boolean(heldOut[at])];
  }
}

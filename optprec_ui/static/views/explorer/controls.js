/** @file Draws the controls that optprec_ui/views/explorer/controls.py describes. */

import {
  button,
  div,
  element,
  listen,
  setChildren,
  setText,
  setUsable,
  term,
} from "../../figures/dom.js";

/**
 * @typedef {import("../../session/contract").Control} Described
 * @typedef {Described & {more?: {label: string, options: Described["options"]}}} Control
 *   A list may end in `more` options, under a heading.
 * @typedef {(name: string, value?: unknown) => void} Setter
 * @typedef {{node: HTMLElement, show: (control: Control) => void}} Widget
 *   It stays in the page while its control changes, and so keeps the focus.
 * @typedef {(now: () => Control, choose: (option: number) => void) => Widget} Maker
 */

const chosen = (/** @type {Control} */ { options, value }) =>
  options.findIndex(([each]) => each === value);
const labelOf = (/** @type {Control} */ { label, help }) => term(label, help);
const described = (/** @type {Control} */ { label, help }) => ({
  "aria-label": label,
  "data-help": help,
});

/** @type {Record<Control["kind"], Maker>} */
const MAKERS = {
  select(now, choose) {
    const node = element("select", described(now()));
    node.addEventListener("change", () => choose(node.selectedIndex));
    let listed = "";
    /** @param {Control} control */
    const show = (control) => {
      const { options, more } = control;
      const made = (/** @type {Control["options"]} */ all) =>
        all.map(([, text]) => new Option(text));
      if (listed !== JSON.stringify([options, more])) {
        node.replaceChildren(...made(options));
        if (more) node.append(element("optgroup", { label: more.label }, ...made(more.options)));
      }
      listed = JSON.stringify([options, more]);
      node.selectedIndex = chosen(control);
    };
    return { node, show };
  },

  slider(now, choose) {
    const input = element("input", { type: "range", ...described(now()) });
    const [value, note] = [element("b"), element("small")];
    let held = false;
    const write = () => {
      setText(value, now().options[input.valueAsNumber][1]);
      input.setAttribute("aria-valuetext", value.textContent ?? "");
    };
    input.addEventListener("input", write);
    input.addEventListener("change", () => choose(input.valueAsNumber));
    listen(input, ["pointerdown", "pointerup", "pointercancel", "blur"], ({ type }) => {
      held = type === "pointerdown";
    });
    /** @param {Control} control */
    const show = (control) => {
      setText(note, control.note);
      if (held) return;
      Object.assign(input, { max: control.options.length - 1, value: chosen(control) });
      write();
    };
    return { node: div("op-field", labelOf(now()), value, input, note), show };
  },

  switch(now, choose) {
    const name = `op-${Math.random()}`;
    const inputs = now().options.map((_, i) => {
      const input = element("input", { type: "radio", name, "data-help": now().help });
      input.addEventListener("change", () => choose(i));
      return input;
    });
    const options = inputs.map((input, i) => element("label", {}, input, now().options[i][1]));
    const group = element(
      "div",
      { class: "op-switch", role: "radiogroup", "aria-label": now().label },
      ...options,
    );
    /** @param {Control} control */
    const show = (control) => {
      inputs[chosen(control)].checked = true;
    };
    return { node: div("op-field", labelOf(now()), group), show };
  },

  checkbox(now, choose) {
    const input = element("input", { type: "checkbox", "aria-label": now().label });
    input.addEventListener("change", () => choose(Number(input.checked)));
    const words = element("span", {}, now().label, element("small", {}, now().help));
    /** @param {Control} control */
    const show = ({ value, enabled }) =>
      void Object.assign(input, { checked: value, disabled: !enabled });
    return { node: element("label", { class: "op-check" }, input, words), show };
  },

  button(now, choose) {
    const node = button(now().label, now().help, () => choose(-1));
    return { node, show: ({ enabled }) => setUsable(node, enabled) };
  },
};

export class ControlGroup {
  /** @type {Map<string, Widget>} */
  #widgets = new Map();
  /** @type {Map<string, Control>} */
  #controls = new Map();

  /**
   * @param {string[]} groups Those whose controls it draws.
   * @param {Setter} set
   * @param {boolean} [labelled] Whether to write each list's name above it.
   */
  constructor(groups, set, labelled = false) {
    this.labelled = labelled;
    this.groups = groups;
    this.set = set;
    this.node = div("op-controls");
  }

  /** @param {Control[]} controls */
  show(controls) {
    const own = controls.filter(({ group }) => this.groups.includes(group));
    this.#controls = new Map(own.map((control) => [control.name, control]));
    this.#widgets = new Map(
      own.map((each) => [each.name, this.#widgets.get(each.name) ?? this.#make(each)]),
    );
    for (const control of own) this.#widgets.get(control.name)?.show(control);
    setChildren(this.node, [...this.#widgets.values()]);
  }

  /** @param {Control} control */
  #make(control) {
    const now = () => this.#controls.get(control.name) ?? control;
    const widget = MAKERS[control.kind](now, (option) =>
      this.set(control.name, [...now().options, ...(now().more?.options ?? [])][option]?.[0]),
    );
    if (this.labelled && control.kind === "select")
      widget.node = div("op-field", labelOf(control), widget.node);
    return widget;
  }
}

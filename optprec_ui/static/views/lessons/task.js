/** @file A step's task: the place for the answer, and how that stands. */

import { button, div, element, setShown, setText } from "../../figures/dom.js";

/**
 * @typedef {import("../../session/contract").TaskState} State
 * @typedef {import("../../session/contract").StepOutline} Step
 */

const MOST_CHARACTERS = 2000;

/**
 * Set HTML that Python has made safe, unless it stands there already.
 * @param {HTMLElement} node
 * @param {string} html
 */
export function setProse(node, html) {
  if (written.get(node) !== html) node.innerHTML = html;
  written.set(node, html);
}
/** @type {WeakMap<HTMLElement, string>} */
const written = new WeakMap();

/**
 * A field with its button.
 * @type {(label: string, field: HTMLElement, action: string, act: () => void) => HTMLFormElement}
 */
export function form(label, field, action, act) {
  const asked = label ? element("label", {}, label, field) : field;
  const node = element("form", { class: "op-answer" }, asked, element("button", {}, action));
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
  return node;
}

export const nameField = () =>
  element("input", { maxlength: 120, required: "", autocomplete: "name" });

export class Task {
  /** What the fields were made for. */
  #about = "";

  /**
   * @param {(answer: string) => void} onAnswer
   * @param {(name: string) => void} onName
   */
  constructor(onAnswer, onName) {
    this.onAnswer = onAnswer;
    this.name = nameField();
    const named = () => this.name.value.trim() && onName(this.name.value);
    this.naming = form("Your name or student number", this.name, "Get my points", named);
    this.whose = element("span");
    const rename = button(
      "Change the name",
      "",
      () => {
        this.naming.hidden = false;
        this.name.select();
      },
      "Change",
    );
    this.owner = element("p", { class: "op-owner" }, this.whose, rename);
    this.question = element("p", { class: "op-task" });
    this.fields = element("div");
    this.status = element("b");
    this.reply = div("op-prose");
    const standing = element("div", { role: "status" }, this.status, this.reply);
    this.hint = div("op-prose");
    this.hinting = element("details", {}, element("summary", {}, "Hint"), this.hint);
    const parts = [this.question, this.fields, standing, this.hinting, this.owner, this.naming];
    this.node = element("section", { class: "op-lesson-task", "aria-label": "Task" }, ...parts);
  }

  /**
   * @param {Step} step
   * @param {State | null} state Null while a student has no points of their own.
   * @param {import("./progress.js").Work} work
   * @param {string} student
   * @param {string} problem
   */
  show(step, state, work, student, problem) {
    setShown(this.node, Boolean(step.task));
    const about = JSON.stringify([step.code, step.own && student, Boolean(state), state?.options]);
    const same = about === this.#about;
    if (!same) {
      this.fields.replaceChildren(...(state ? this.#fieldsOf(step, state, work.answer) : []));
      this.hinting.open = false;
      this.name.value = student;
      setShown(this.naming, step.own && !state);
    }
    this.#about = about;
    setShown(this.owner, step.own && Boolean(state));
    setText(this.whose, `These points are drawn for ${student}. `);
    const own = step.own && !state ? "Each student gets other points for this task." : "";
    setText(this.question, state?.question || own);
    // A verdict on an earlier answer says nothing about this one.
    const current = state && state.answer === work.answer ? state : null;
    const kept = step.task === "goal" && work.solved ? " Your earlier solution is kept." : "";
    const status = current?.solved ? `✓ ${current.status}` : `${current?.status ?? ""}${kept}`;
    const waiting = work.answer && !current && state && step.task !== "text" ? "Checking…" : "";
    const [said, before] = [problem || waiting || status, this.status.textContent];
    setText(this.status, said);
    setProse(this.reply, current?.reply ?? "");
    setProse(this.hint, state?.hint ?? "");
    setShown(this.hinting, Boolean(state?.hint) && !current?.solved);
    if (same && said !== before) this.reply.parentElement?.scrollIntoView({ block: "nearest" });
    this.node.dataset.solved = String(Boolean(current?.solved));
  }

  /** @type {(step: Step, state: State, answer: string) => HTMLElement[]} */
  #fieldsOf({ task }, { options, several }, answer) {
    if (task === "goal") return [];
    if (task === "text") {
      const field = element("textarea", { rows: 3, maxlength: MOST_CHARACTERS }, answer);
      field.addEventListener("input", () => this.onAnswer(field.value));
      return [element("label", { class: "op-answer" }, "Your answer", field)];
    }
    if (task === "number") {
      const field = element("input", { value: answer, maxlength: 40, autocomplete: "off" });
      return [form("Your answer", field, "Check", () => this.onAnswer(field.value))];
    }
    const type = several ? "checkbox" : "radio";
    const boxes = options.map(() => element("input", { type, name: "choice" }));
    const labels = boxes.map((box, i) => {
      box.checked = answer.split(" ").includes(`${i}`);
      const words = element("span");
      setProse(words, options[i]);
      return element("label", {}, box, words);
    });
    const legend = element("legend", {}, several ? "Choose all that are right" : "Choose one");
    const chosen = () => boxes.flatMap(({ checked }, i) => (checked ? [i] : [])).join(" ");
    const group = element("fieldset", {}, legend, ...labels);
    return [form("", group, "Check", () => this.onAnswer(chosen()))];
  }
}

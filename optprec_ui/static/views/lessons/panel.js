/** @file A lesson's words beside the explorer, and the buttons that go through its steps. */

import {
  button,
  catchFocus,
  div,
  element,
  setShown,
  setText,
  setUsable,
} from "../../figures/dom.js";
import { setSentence } from "../explorer/sentence.js";
import { HandIn } from "./hand-in.js";
import { doneIn, student, workAt } from "./progress.js";
import { setProse, Task } from "./task.js";

/**
 * @typedef {import("../../session/contract").LessonOutline} Lesson
 * @typedef {{go: (index: number) => void, leave: () => void, enlarge: () => void, reset: () => void,
 *   answer: (text: string) => void, name: (name: string) => void, handIn: () => void}} Actions
 *   The index after the last step is that of the hand-in.
 */

export class Panel {
  #index = -1;
  #last = 0;
  /** @type {Lesson | null} */
  #lesson = null;

  /** @param {Actions} actions */
  constructor(actions) {
    this.actions = actions;
    const all = button("All lessons", "Your answers are kept.", actions.leave, "‹ All");
    this.title = element("b");
    const help = "For a projector. Page Down and Page Up go through the steps.";
    this.large = button("Large text", help, actions.enlarge, "Large");
    this.steps = element("nav", { "aria-label": "Steps" });
    this.heading = element("h2", { tabindex: -1, "aria-live": "polite" });
    this.prose = div("op-prose");
    this.task = new Task(actions.answer, actions.name);
    this.step = div("op-blocks", this.prose, this.task.node);
    this.handIn = new HandIn(actions.handIn, actions.go);
    this.problem = element("p", { class: "op-problem", role: "alert", hidden: "" });
    const parts = [this.heading, this.problem, this.step, this.handIn.node];
    this.page = element(
      "div",
      { class: "op-lesson-page", tabindex: 0, role: "group", "aria-label": "This step" },
      ...parts,
    );
    const reset = button("Reset the step", "Undo brings your changes back.", actions.reset);
    this.changed = div(
      "op-changed",
      element("span", {}, "You have changed the picture. The text is about the original."),
      reset,
    );
    this.back = button("Back", "Page Up", () => actions.go(this.#index - 1));
    this.onward = button("Continue", "Page Down", () =>
      this.#index < this.#last ? actions.go(this.#index + 1) : actions.leave(),
    );
    this.onward.className = "op-primary";
    this.count = element("small");
    this.node = element(
      "section",
      { class: "op-lesson-panel", "aria-label": "Lesson" },
      element("header", {}, all, this.title, this.large),
      this.steps,
      this.page,
      this.changed,
      element("footer", {}, this.back, this.count, this.onward),
    );
  }

  /**
   * Go by a key: through a page that is too long for its place, and then to the next.
   * @param {1 | -1} direction
   * @param {boolean} lecturing Whether to stop before the hand-in, which is not for the room.
   */
  turn(direction, lecturing) {
    const { page } = this;
    const hidden =
      direction > 0 ? page.scrollHeight - page.clientHeight - page.scrollTop : page.scrollTop;
    if (hidden > 12) page.scrollBy(0, 0.85 * direction * page.clientHeight);
    else if (this.#index + direction < (lecturing ? this.steps.children.length : this.#last + 1))
      this.actions.go(this.#index + direction);
  }

  /**
   * Turn to a step, whose words may come later.
   * @type {(lesson: Lesson, index: number) => void}
   */
  turnTo(lesson, index) {
    const n = lesson.steps.length;
    const same = lesson === this.#lesson && index === this.#index;
    if (lesson !== this.#lesson) this.#list(lesson);
    [this.#lesson, this.#index, this.#last] = [lesson, index, doneIn(lesson)[1] ? n : n - 1];
    // A keyboard goes on from the step's start, where a screen reader then reads.
    const moves = this.page.matches(":focus-within") || this.node.querySelector(":focus-visible");
    if (!same && moves) this.heading.focus();
    if (!same) this.page.scrollTop = 0;
    catchFocus(this.heading);
    setText(this.title, lesson.title);
    setText(this.heading, lesson.steps[index]?.title ?? "Hand in");
    setText(this.count, index < n ? `${index + 1} of ${n}` : "");
    setUsable(this.back, index > 0);
    const name = index === this.#last ? "Done" : index === n - 1 ? "Hand in" : "Continue";
    setText(this.onward, name);
    this.onward.ariaLabel = name;
    this.step.hidden = !same;
    this.changed.hidden ||= !same;
    this.handIn.node.hidden = index < n;
    if (index === n) this.handIn.show(lesson);
    this.#tick();
  }

  /** @param {import("../../session/contract").StepState} state */
  show(state) {
    const step = this.#lesson?.steps[this.#index];
    if (!step && this.#lesson) this.handIn.count(this.#lesson);
    if (!step) return this.#tick();
    this.step.hidden = false;
    setProse(this.prose, state.html);
    this.task.show(step, state.task, workAt(step), student(), state.problem);
    for (const place of this.step.querySelectorAll("[data-number]"))
      setSentence(place, state.numbers[Number(place.getAttribute("data-number"))]);
    // In a goal, to change the step is the task.
    this.changed.classList.toggle("op-in-goal", step.task === "goal");
    setShown(this.changed, state.changed);
    this.#tick();
  }

  /** @param {string} problem Empty for none. */
  warn(problem) {
    setText(this.problem, problem);
    this.problem.hidden = !problem;
  }

  /** @param {Lesson} lesson */
  #list({ steps }) {
    const dots = steps.map(({ title }, i) =>
      button("", title, () => this.actions.go(i), `${i + 1}`),
    );
    this.steps.replaceChildren(...dots);
  }

  #tick() {
    for (const [i, step] of this.#lesson?.steps.entries() ?? []) {
      const [dot, done] = [this.steps.children[i], workAt(step).solved];
      dot.className = done ? "op-done" : step.task ? "op-open" : "";
      dot.ariaLabel = `Step ${i + 1}: ${step.title}${done ? ", done" : step.task ? ", a task" : ""}`;
      dot.ariaCurrent = i === this.#index ? "step" : null;
      setText(dot, done ? "✓" : `${i + 1}`);
    }
  }
}

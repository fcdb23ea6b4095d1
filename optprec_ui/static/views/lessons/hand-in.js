/** @file A lesson's last page: how each task stands, and the file to hand in. */

import { button, div, element, setText } from "../../figures/dom.js";
import { doneIn, setStudent, student, workAt } from "./progress.js";
import { form, nameField } from "./task.js";

/** @typedef {import("../../session/contract").LessonOutline} Lesson */

export class HandIn {
  /** @type {Lesson | null} */
  #lesson = null;
  #standing = "";

  /**
   * @param {() => void} onSave
   * @param {(index: number) => void} onStep
   */
  constructor(onSave, onStep) {
    this.onStep = onStep;
    this.summary = element("p");
    this.list = element("ul", { class: "op-done-list" });
    this.name = nameField();
    this.status = element("p", { role: "status" });
    const save = () => {
      if (!this.#lesson || !this.name.value.trim()) return;
      const [[before], earlier] = [doneIn(this.#lesson), student()];
      setStudent(this.name.value);
      this.show(this.#lesson);
      const lost = doneIn(this.#lesson)[0] < before;
      const other = `This name has other points, so some tasks are open again. Type “${earlier}” to get their answers back, or press again to save it as it is.`;
      setText(this.status, lost ? other : "Writing the file…");
      this.status.scrollIntoView({ block: "nearest" });
      if (!lost) onSave();
    };
    const saving = form("Your name or student number", this.name, "Save the hand-in", save);
    this.node = div("op-hand-in op-blocks", this.summary, this.list, saving, this.status);
  }

  /** @param {Lesson} lesson */
  show(lesson) {
    this.#lesson = lesson;
    this.name.value = student();
    setText(this.status, "");
    this.count(lesson);
  }

  /** Say how each task stands. @param {Lesson} lesson */
  count(lesson) {
    const standing = JSON.stringify(lesson.steps.map((step) => [step.code, workAt(step).solved]));
    if (standing === this.#standing) return;
    this.#standing = standing;
    const [done, n] = doneIn(lesson);
    const advice = "Save one file for the whole lesson, and send it to your teacher.";
    setText(this.summary, `${done} of ${n} task${n === 1 ? " is" : "s are"} done. ${advice}`);
    const items = lesson.steps.flatMap((step, i) => {
      const { solved } = workAt(step);
      const mark = element("b", { class: solved ? "op-done" : "" }, solved ? "✓" : "○");
      const name = `${step.title}, ${solved ? "done" : "not done"}`;
      return step.task
        ? element(
            "li",
            {},
            button(name, "", () => this.onStep(i), mark, step.title),
          )
        : [];
    });
    this.list.replaceChildren(...items);
  }
}

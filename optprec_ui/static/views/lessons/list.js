/** @file The list of lessons, with how far this browser's student is in each. */

import { button, catchFocus, div, element, save, setShown } from "../../figures/dom.js";
import { card } from "../challenges/list.js";
import { doneIn, forgetProgress, placeIn, student } from "./progress.js";

/** @typedef {import("../../session/contract").LessonOutline} Lesson */

const QUESTION = "Forget your name and your answers in all lessons? This cannot be undone.";

/** @returns {[string, number | null]} The lesson and the step that the address names. */
export function addressed() {
  const [, name = "", step] = location.hash.match(/^#([^/]*)(?:\/(\d+))?/) ?? [];
  return [name, step ? Number(step) - 1 : null];
}

/** @type {(lesson: Lesson, index?: number) => string} */
export const fragmentOf = (lesson, index = placeIn(lesson)) => `#${lesson.name}/${index + 1}`;

export class LessonList {
  /** @type {Lesson[]} */
  #lessons = [];

  /** @param {(lesson: Lesson) => void} onChoose */
  constructor(onChoose) {
    this.onChoose = onChoose;
    this.introduction = element("p");
    this.list = element("ol", { class: "op-challenge-list", "aria-label": "Lessons" });
    this.forget = button("Forget my answers", "For the next user of this browser.", () => {
      if (!confirm(QUESTION)) return;
      forgetProgress();
      this.show(this.introduction.textContent ?? "", this.#lessons);
    });
    this.who = element("span");
    this.copies = div("op-row");
    const summary = element("summary", {}, "For teachers: write your own");
    const how =
      "A lesson is one Markdown file. Save one of ours to adapt it. In the explorer, Share has " +
      "“Copy as a lesson step”. The command optprec site publishes a lesson, and optprec mark " +
      "marks what the class hands in.";
    /** Where a host that can read a lesson's file puts the place for one. */
    this.teachers = div("op-blocks", element("p", {}, how), this.copies);
    this.drawer = element("details", {}, summary, this.teachers);
    this.node = div(
      "op-lesson-list op-blocks",
      element("h1", {}, "Lessons"),
      this.introduction,
      this.list,
      div("op-row", this.who, this.forget),
      this.drawer,
    );
  }

  /** @type {(introduction: string, lessons: Lesson[]) => void} */
  show(introduction, lessons) {
    this.#lessons = lessons;
    this.introduction.textContent = introduction;
    const cards = lessons.map((lesson, i) => {
      const [done, n] = doneIn(lesson);
      const tasks = n ? `, ${done} of ${n} task${n === 1 ? "" : "s"} done` : "";
      const size = `${lesson.steps.length} step${lesson.steps.length === 1 ? "" : "s"}${tasks}`;
      const words = [lesson.summary, element("small", {}, size)];
      return card(lesson.title, words, i + 1, n > 0 && done === n, () => this.onChoose(lesson));
    });
    this.list.replaceChildren(...cards);
    queueMicrotask(() => catchFocus(this.list));
    const begun = lessons.some((lesson) => doneIn(lesson)[0] || placeIn(lesson));
    this.who.textContent = student() && `You work as ${student()}.`;
    setShown(this.forget, begun || Boolean(student()));
    const offered = lessons.filter(({ source }) => source);
    this.copies.replaceChildren(
      ...offered.map(({ name, title, source }) =>
        button(`Save ${name}.md`, title, () => save(new Blob([source]), `${name}.md`)),
      ),
    );
  }
}

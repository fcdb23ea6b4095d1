/** @file The lessons' page: their list, or the one that the address names. See optprec_ui/hosts/site/lessons.py. */

import { div, element } from "../../figures/dom.js";
import { Autosave } from "../../session/keeping.js";
import { Line } from "../../session/line.js";
import { Shell } from "../../session/shell.js";
import { addressed, fragmentOf, LessonList } from "../../views/lessons/list.js";
import LessonView from "../../views/lessons/view.js";
import { embedded, fetched, go, main } from "./page.js";
import { python } from "./python.js";

/**
 * @typedef {import("../../session/contract").LessonOutline & {page: string, file: string, views: string[]}} Lesson
 *   `page` is its address, `file` holds it for Python, and `views` has the first of each step.
 */

/**
 * @param {string} content The page's lessons. A teacher's has a page to itself, with no introduction.
 * @param {AbortSignal} signal
 */
export async function showLessons(content, signal) {
  if (!embedded) python.start();
  /** @type {{introduction: string, lessons: Lesson[]} | null} */
  const page = await fetched(content);
  if (!page || signal.aborted) return;
  const [name, index] = addressed();
  const lesson = page.lessons.find((each) => each.name === name || !page.introduction);
  const node = main.appendChild(lesson ? element("div") : div("op-root"));
  signal.addEventListener("abort", () => node.remove());
  if (lesson) return work(node, lesson, index, signal);
  const list = new LessonList((each) => go(/** @type {Lesson} */ (each).page + fragmentOf(each)));
  list.show(page.introduction, page.lessons);
  node.append(list.node);
}

/** @type {(node: HTMLElement, lesson: Lesson, index: number | null, signal: AbortSignal) => Promise<void>} */
async function work(node, lesson, index, signal) {
  const line = new Line();
  const shell = new Shell(node, line, signal, new Autosave(), LessonView);
  const view = /** @type {LessonView} */ (shell.view);
  let answered = false;
  view.onLeave = () => go("lessons/");
  // Until Python answers, each step opens as the build has computed it.
  view.onVisit = async () => {
    const { visit } = view;
    const made = answered ? null : await fetched(lesson.views[view.index]);
    if (!made || answered || visit !== view.visit || signal.aborted) return;
    const step = { ...made.live.step, visit };
    shell.show({ ...made, live: { ...made.live, cue: visit, dataset: visit, step, early: true } });
  };
  const file = await fetched(lesson.file);
  if (!file || signal.aborted) return;
  const connect = () => {
    answered = false;
    line.connect(python.begin({ name: lesson.name, lesson: JSON.stringify(file) }));
  };
  /** @param {import("../../session/contract").Reply} reply */
  const onReply = (reply) => {
    answered ||= reply.view?.live.step?.visit === view.visit;
    shell.receive(reply);
  };
  const again = () => {
    connect();
    view.ask();
    python.start();
  };
  const onDeath = (/** @type {string} */ cause) => {
    const text = `Python has ended (${cause}). Your answers are kept.`;
    python.announce({ text, action: ["Start it again", again] });
  };
  python.serve({ shell, onReply, onDeath }, signal);
  connect();
  view.open(lesson, index);
  shell.absent(python.absence);
}

/**
 * @file What a student has done in lessons, as docs/formats.md describes it. Answers and attempts
 * at goals outlast the tab. What they only played with, in other steps, goes with it.
 */

import { forget, store, stored } from "../../session/storage.js";

/**
 * @typedef {import("../../session/contract").LessonOutline} Lesson
 * @typedef {import("../../session/contract").StepOutline} Step
 * @typedef {import("../../session/contract").StepWork & {solved: boolean | null}} Work
 *   `solved` is null while an answer waits for its verdict.
 */

/** What the browser would not store lasts as long as the page. @type {Map<string, string>} */
const refused = new Map();

const read = (/** @type {string} */ name, lasting = true) =>
  refused.get(name) ?? stored(`lesson-${name}`, lasting);

/** @type {(name: string, value: string, lasting?: boolean) => boolean} */
function write(name, value, lasting = true) {
  const allowed = store(`lesson-${name}`, value || null, lasting);
  if (allowed) refused.delete(name);
  else refused.set(name, value);
  return allowed;
}

export const student = () => read("student") ?? "";
export const setStudent = (/** @type {string} */ name) => write("student", name.trim());

/** Another name has other points, and so work of its own. @param {Step} step */
const nameOf = ({ code, own }) =>
  own ? `${code}-${student().normalize("NFKC").toLowerCase().replace(/\s/g, "")}` : code;

/** @type {(step: Step) => Work} */
export function workAt(step) {
  /** @type {Work} */
  const work = { answer: "", scene: "", solved: false };
  try {
    Object.assign(work, JSON.parse(read(nameOf(step)) ?? "{}"));
  } catch {
    // Damaged, so the step begins afresh.
  }
  return step.task === "goal"
    ? work
    : { ...work, scene: read(`${nameOf(step)}-play`, false) ?? "" };
}

/**
 * @param {Step} step
 * @param {Partial<Work>} changes
 * @returns {boolean} Whether the browser stored it.
 */
export function keepWork(step, changes) {
  const [before, name] = [workAt(step), nameOf(step)];
  const now = { ...before, ...changes };
  if (JSON.stringify(now) === JSON.stringify(before)) return true;
  if (step.task === "goal") return write(name, JSON.stringify(now));
  const { scene, ...answered } = now;
  const kept = !step.task || write(name, JSON.stringify(answered));
  return write(`${name}-play`, scene, false) && kept;
}

/** The step at which a lesson was left. @param {Lesson} lesson */
export const placeIn = (lesson) => Number(read(`at-${lesson.title}`));
/** @type {(lesson: Lesson, index: number) => boolean} */
export const setPlace = (lesson, index) => write(`at-${lesson.title}`, index ? `${index}` : "");

/** @param {Lesson} lesson @returns {Pair} How many of its tasks are done, and how many it has. */
export function doneIn({ steps }) {
  const tasks = steps.filter(({ task }) => task);
  return [tasks.filter((step) => workAt(step).solved).length, tasks.length];
}

export function forgetProgress() {
  refused.clear();
  forget("lesson-");
}

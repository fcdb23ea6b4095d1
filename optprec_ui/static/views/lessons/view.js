/**
 * @file The explorer with a lesson beside it. It holds the student's place and work, and tells
 * Python which step to show. See optprec_ui/views/lessons/explorer.py.
 */

import { div, save, setPressed, setText } from "../../figures/dom.js";
import { store, stored } from "../../session/storage.js";
import { followCounts } from "../explorer/sentence.js";
import ExplorerView from "../explorer/view.js";
import { fragmentOf } from "./list.js";
import { Panel } from "./panel.js";
import { doneIn, keepWork, placeIn, setPlace, setStudent, student, workAt } from "./progress.js";

/**
 * @typedef {import("../../session/contract").LessonOutline} Lesson
 * @typedef {import("../explorer/view.js").Live & {early?: boolean}} Live
 *   An `early` view was made in advance, and knows nothing of this student.
 */

const REFUSED =
  "This browser has no room for your work, or allows none to be stored. Hand in before you leave.";
const TYPING_MILLISECONDS = 500;
/** Far more than Python adds to a cue within one step. */
const STRIDE = 10_000;
let visits = 0;

export default class LessonView extends ExplorerView {
  /** @type {Lesson | null} */
  lesson = null;
  /** The step that the explorer shows, also behind the hand-in. */
  index = 0;
  visit = 0;
  fragment = "";
  /** @type {import("../../session/contract").StepState | null} */
  #state = null;
  /** Whether the player has yet to load the film that the host holds. */
  #missedFilm = true;
  #saving = false;
  #typing = 0;
  /** The number of the last answer's operation, if Python is there to judge it. */
  #judging = 0;
  #early = false;
  #large = false;
  /** @type {(() => void) | null} */
  #next = null;
  onLeave = () => {};
  /** Told when Python has been asked for a step. */
  onVisit = () => {};

  /** @param {ViewArguments} parts */
  constructor(...[root, mailbox, signal]) {
    const place = div("op-lesson-explorer");
    super(place, mailbox, signal);
    this.panel = new Panel({
      go: (index) => index >= 0 && this.#whenKept(() => this.go(index)),
      leave: () => this.#whenKept(() => this.onLeave()),
      enlarge: () => this.#enlarge(!this.#large),
      reset: () => this.#whenKept(() => this.ask(true)),
      answer: (text) => this.#answer(text),
      name: (name) =>
        this.#whenKept(() => {
          this.#warn(setStudent(name));
          this.ask();
        }),
      handIn: () => this.#handIn(),
    });
    this.node = root.appendChild(div("op-lesson", this.panel.node, place));
    followCounts(this.panel.page, (group) =>
      mailbox.post({ type: "light", group: group === this.player.lighting.group ? null : group }),
    );
    this.#enlarge(Boolean(stored("large-text")));
    /** @param {KeyboardEvent} event */
    const turn = (event) => {
      const { key, ctrlKey, metaKey, altKey, target } = event;
      if (!["PageDown", "PageUp"].includes(key) || ctrlKey || metaKey || altKey) return;
      if (target instanceof HTMLTextAreaElement) return;
      event.preventDefault();
      // Elsewhere these keys step through the stages.
      event.stopPropagation();
      this.panel.turn(key === "PageDown" ? 1 : -1, this.#large);
    };
    addEventListener("keydown", turn, { capture: true, signal });
    signal.addEventListener("abort", () => {
      clearTimeout(this.#typing);
      this.node.remove();
    });
  }

  get #step() {
    return /** @type {Lesson} */ (this.lesson).steps[this.index];
  }

  /** @type {(lesson: Lesson, index: number | null) => void} */
  open(lesson, index) {
    this.lesson = lesson;
    this.go(Math.max(index ?? placeIn(lesson), 0));
  }

  /** @param {number} wanted One past the last step is the hand-in, if there are tasks. */
  go(wanted) {
    const lesson = /** @type {Lesson} */ (this.lesson);
    const last = lesson.steps.length - 1;
    const index = Math.min(wanted, doneIn(lesson)[1] ? last + 1 : last);
    this.index = Math.min(index, last);
    setPlace(lesson, index < last ? index : 0);
    this.fragment = fragmentOf(lesson, index);
    history.replaceState(history.state, "", location.pathname + location.search + this.fragment);
    this.panel.turnTo(lesson, index);
    this.ask();
  }

  /** Ask Python for the step, as the student left it or else as it is set. */
  ask(reset = false) {
    const step = this.#step;
    const { answer, scene, solved } = workAt(step);
    if (reset && !(solved && step.task === "goal")) keepWork(step, { scene: "" });
    clearTimeout(this.#typing);
    this.visit = ++visits * STRIDE;
    // A click on the picture that is about to go would land in the next.
    this.node.classList.add("op-awaiting");
    const { lesson, index, visit } = this;
    const work = { answer, scene: reset ? "" : scene, student: student() };
    const waiting = lesson?.steps.filter((each) => each !== step && workAt(each).solved === null);
    const unjudged = Object.fromEntries(
      waiting?.map((each) => [each.code, workAt(each).answer]) ?? [],
    );
    this.mailbox.post({
      type: "step",
      lesson: lesson?.name,
      index,
      visit,
      reset,
      unjudged,
      ...work,
    });
    if (this.#saving) this.#handIn();
    this.onVisit();
  }

  /** @type {(film: Film, live: Live, fresh: boolean) => void} */
  update(film, live, fresh) {
    const [state, before, { player }] = [live.step, this.#state, this];
    this.#missedFilm ||= fresh;
    if (state?.visit !== this.visit) return;
    const [arrived, step] = [state.visit !== before?.visit, this.#step];
    [this.#state, this.#early] = [state, Boolean(live.early)];
    this.node.classList.remove("op-awaiting");
    if (!live.early) this.#record(state, !arrived && Boolean(before?.changed));
    this.panel.show(state);
    this.node.classList.toggle("op-by-hand", state.conceals);
    if (arrived) Object.assign(player.why, { wanted: live.why, tab: state.why });
    const presentation = live.presentation || this.#large;
    super.update(film, { ...live, slot: undefined, presentation }, this.#missedFilm);
    this.#missedFilm = false;
    // What was made in advance is not what this student left, and is not to be edited.
    const own = workAt(step).scene || (step.own && student());
    player.node.inert = Boolean(live.early && own);
    if (arrived) {
      this.#outline(state.parts);
      // After that drawing, since a change of stage puts the line back.
      player.why.turning.turn = state.turn;
      player.draw();
    }
    if (state.handIn && this.#saving) this.#save(state.handIn);
    if (this.#next) this.#whenKept(this.#next);
  }

  /** Leave a step only when the last move in it has come back, and is stored. @param {() => void} act */
  #whenKept(act) {
    const waits = this.mailbox.hasEdits || !this.mailbox.done(this.#judging);
    this.#next = waits ? act : null;
    if (!waits) act();
  }

  /**
   * @param {import("../../session/contract").StepState} state
   * @param {boolean} wasChanged
   */
  #record({ changed, scene, task, verdicts }, wasChanged) {
    for (const each of this.lesson?.steps ?? []) {
      const [answer, solved] = verdicts[each.code] ?? [];
      if (answer === workAt(each).answer) keepWork(each, { solved });
    }
    const step = this.#step;
    const work = workAt(step);
    const played = changed ? scene && { scene } : wasChanged && { scene: "" };
    if (step.task !== "goal") {
      const judged = task?.answer === work.answer && { solved: task.solved };
      this.#warn(keepWork(step, { ...(played || {}), ...(judged || {}) }));
    } else if (task && played && (task.solved || !work.solved)) {
      // A solution stays until there is another.
      this.#warn(keepWork(step, { ...played, solved: task.solved }));
    }
  }

  /** @param {string} text */
  #answer(text) {
    const free = this.#step.task === "text";
    const same = text === workAt(this.#step).answer;
    const solved = free ? Boolean(text.trim()) : same ? workAt(this.#step).solved : null;
    this.#warn(keepWork(this.#step, { answer: text, solved }));
    clearTimeout(this.#typing);
    const post = () => this.mailbox.post({ type: "answer", text });
    if (free) this.#typing = setTimeout(post, TYPING_MILLISECONDS);
    else this.#judging = post() * Number(!this.#early);
    if (this.#state) this.panel.show(this.#state);
  }

  #handIn() {
    const tasks = this.lesson?.steps.filter(({ task }) => task) ?? [];
    const work = tasks.map((step) => {
      const { answer, scene } = workAt(step);
      return [step.code, { answer, scene: step.task === "goal" ? scene : "" }];
    });
    this.#saving = true;
    this.mailbox.post({ type: "handIn", student: student(), work: Object.fromEntries(work) });
  }

  /** @param {string} content */
  #save(content) {
    const words = `${this.lesson?.title.slice(0, 40)} ${student().slice(0, 40)}`;
    const name = `${words.match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "hand-in"}.json`;
    this.#saving = false;
    save(new Blob([content]), name);
    setText(this.panel.handIn.status, `Saved as ${name}, among your downloads.`);
    this.panel.handIn.status.scrollIntoView({ block: "nearest" });
    this.mailbox.post({ type: "saved" });
  }

  /** @param {boolean} allowed */
  #warn(allowed) {
    if (!allowed) this.panel.warn(REFUSED);
  }

  /** @param {boolean} on */
  #enlarge(on) {
    this.#large = on;
    store("large-text", on ? "true" : null);
    setPressed(this.panel.large, on);
    this.node.classList.toggle("op-large", on);
    this.player.present(on);
  }

  /** @param {string[]} names */
  #outline(names) {
    const { node } = this.player;
    for (const part of node.querySelectorAll(".op-outlined")) part.classList.remove("op-outlined");
    const parts = names.flatMap(
      (name) => node.querySelector(`[data-plot=${name}], .op-${name}`) ?? [],
    );
    for (const part of parts) part.classList.add("op-outlined");
    this.player.drawNow();
    // Only the explorer's own pane moves, so that the prose stays where it is.
    const pane = /** @type {HTMLElement} */ (node.parentElement);
    pane.scrollTop = 0;
    const below =
      (parts.at(0) ?? pane).getBoundingClientRect().top - pane.getBoundingClientRect().bottom;
    if (below > 0) pane.scrollTop = below + Math.min(parts[0].clientHeight + 6, pane.clientHeight);
  }
}

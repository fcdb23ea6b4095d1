/** @file The app's page of lessons: their list, or the one that the address names. See pages/lessons.py. */

import { element, setShown } from "../../figures/dom.js";
import { fileZone, inBase64, MOST_BYTES } from "../../session/source.js";
import { store, stored } from "../../session/storage.js";
import { addressed, fragmentOf, LessonList } from "../../views/lessons/list.js";
import LessonView from "../../views/lessons/view.js";
import { View } from "../../views/view.js";

/**
 * @typedef {import("../../session/contract").LessonOutline} Lesson
 * @typedef {{introduction: string, lessons: Lesson[], film: Film | null}} Payload
 * @typedef {{session: string, wanted: string | null, problem?: string, remarks?: string[],
 *   view: import("../../session/contract").Live | null}} Live
 */

/** The name of a lesson that came as a file. */
const OWN = "yours";

export default class LessonsPage extends View {
  /** @type {LessonView | null} */
  #view = null;
  #leaving = new AbortController();
  /** @type {Payload | null} */
  #payload = null;
  #session = "";
  #followed = false;
  #listed = "";
  /** The number of the files' operation, while Python has not answered it. */
  #reading = 0;
  #opensOwn = false;
  /** They stay with the tab, for a reload. @type {[string, string][] | null} */
  #files = JSON.parse(stored("lesson-files") ?? "null");

  /** @param {ViewArguments} parts */
  constructor(...parts) {
    super(...parts);
    this.list = new LessonList((lesson) => this.#go(fragmentOf(lesson)));
    const label = "Open a lesson's file, and the files that it names";
    this.findings = element("div", { class: "op-blocks", role: "status" });
    this.list.teachers.append(
      fileZone(label, (...files) => this.#read(files), true),
      this.findings,
    );
    this.root.append(this.list.node);
    addEventListener("popstate", () => this.#route(), { signal: this.signal });
    this.signal.addEventListener("abort", () => this.#leaving.abort());
  }

  /** @type {(payload: Payload, live: Live, fresh: boolean) => void} */
  update(payload, live, fresh) {
    this.#payload = payload;
    const restarted = live.session !== this.#session;
    this.#session = live.session;
    if (restarted && this.#files && !payload.lessons.some(({ name }) => name === OWN))
      this.#reading = this.mailbox.post({ type: "files", files: this.#files });
    if (restarted && this.#view) this.#view.ask();
    if (live.wanted && !this.#followed)
      history.replaceState(history.state, "", `#${live.wanted}/1`);
    this.#followed = true;
    if (this.#reading && this.mailbox.done(this.#reading)) {
      this.#reading = 0;
      this.#report(live.problem?.split("\n") ?? [], live.remarks ?? []);
      if (this.#opensOwn && !live.problem && !live.remarks?.length) this.#go(`#${OWN}/1`);
      this.#opensOwn = false;
    }
    this.#route();
    if (payload.film && live.view)
      this.#view?.update(payload.film, { ...live.view, session: live.session }, fresh);
  }

  draw() {
    this.#view?.draw();
  }

  /** @param {string} fragment */
  #go(fragment) {
    history.pushState(history.state, "", location.pathname + fragment);
    this.#route();
  }

  /** Show what the address names. */
  #route() {
    const [[name, index], payload] = [addressed(), this.#payload];
    // Back may have led to another page, which is about to take this one's place.
    if (!payload || !/\/lessons\/?$/.test(location.pathname)) return;
    const lesson = payload.lessons.find((each) => each.name === name);
    const view = this.#view;
    if (lesson && view?.lesson?.name === name) {
      if (index !== null && location.hash !== view.fragment) view.go(index);
      return;
    }
    this.#leaving.abort();
    this.#view = null;
    setShown(this.list.node, !lesson && !(name === OWN && this.#reading));
    const listed = JSON.stringify(
      lesson ? null : payload.lessons.map(({ title, code }) => [title, code]),
    );
    if (!lesson && listed !== this.#listed) this.list.show(payload.introduction, payload.lessons);
    this.#listed = listed;
    if (!lesson) return;
    this.#leaving = new AbortController();
    this.#view = new LessonView(this.root, this.mailbox, this.#leaving.signal);
    this.#view.onLeave = () => this.#go("");
    this.#view.open(lesson, index);
  }

  /** @param {File[]} files */
  async #read(files) {
    if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES)
      return this.#report([`Those files are over ${MOST_BYTES / 2 ** 20} MB. Choose fewer.`]);
    try {
      /** @type {[string, string][]} */
      const added = await Promise.all(files.map(async (file) => [file.name, await inBase64(file)]));
      // Files add up, since a dialog picks from one folder. A lesson takes the last one's place.
      const isLesson = (/** @type {string[]} */ [name]) => /\.(md|markdown)$/i.test(name);
      const earlier = (this.#files ?? []).filter(
        (each) => !(isLesson(each) && added.some(isLesson)),
      );
      this.#files = [...new Map([...earlier, ...added])];
    } catch {
      return this.#report(["A file could not be read. Choose files, and no folder."]);
    }
    if (!store("lesson-files", JSON.stringify(this.#files))) store("lesson-files", null);
    this.findings.replaceChildren("Checking the lesson…");
    [this.#reading, this.#opensOwn] = [
      this.mailbox.post({ type: "files", files: this.#files }),
      true,
    ];
  }

  /** @type {(problems: string[], remarks?: string[]) => void} */
  #report(problems, remarks = []) {
    const lead = remarks.length ? ["Your lesson is in the list above. Look at these first:"] : [];
    this.findings.replaceChildren(
      ...problems.map((text) => element("p", { class: "op-problem" }, text)),
      ...[...lead, ...remarks].map((text) => element("p", {}, text)),
    );
    this.list.drawer.open ||= problems.length + remarks.length > 0;
  }
}

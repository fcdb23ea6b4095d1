/** @file The list of challenges, with a tick at each that was solved in this browser. */

import { button, catchFocus, element } from "../../figures/dom.js";
import { attemptAt, readEntries } from "../../session/recent.js";
import { fileZone, MOST_BYTES } from "../../session/source.js";
import { View } from "../view.js";
import { solvedCodes } from "./progress.js";

/**
 * An entry of a list of things to do.
 * @type {(title: string, words: Content[], number: number, done: boolean, choose: () => void) => HTMLElement}
 */
export function card(title, words, number, done, choose) {
  const mark = element(
    "i",
    { class: done ? "op-done" : "", "aria-hidden": "true" },
    done ? "✓" : String(number),
  );
  const node = button(done ? `${title}, solved` : title, "", choose, title);
  return element("li", {}, mark, element("span", {}, node, ...words));
}

export default class ChallengeList extends View {
  list = this.root.appendChild(
    element("ol", { class: "op-challenge-list", "aria-label": "Challenges" }),
  );
  count = this.root.appendChild(element("p", { class: "op-solved-count" }));
  zone = this.root.appendChild(
    fileZone("Open a challenge that you were given as a file", (file) => this.#open(file)),
  );
  problem = this.root.appendChild(element("p", { class: "op-problem", role: "alert", hidden: "" }));

  /** @param {File} file */
  async #open(file) {
    const scene = file.size > MOST_BYTES ? "" : await file.text().catch(() => "");
    this.problem.hidden = /"challenge"\s*:\s*\{/.test(scene);
    this.problem.textContent = `${file.name} holds no challenge. Data and scenes open in the Explorer, under Your data.`;
    if (this.problem.hidden) this.mailbox.post({ type: "restore", scene });
  }

  /** @param {{title: string, task: string, code: string, former?: string}[]} challenges */
  async load(challenges) {
    /** Attempts at challenges that came as a link or a file. @type {Map<string, string>} */
    const others = new Map();
    for (const { kind, challenge, title } of await readEntries())
      if (kind === "attempt" || kind === "solved") others.set(challenge, title);
    for (const { code } of challenges) others.delete(code);
    const task = "Go back to your attempt.";
    const all = [...challenges, ...[...others].map(([code, title]) => ({ title, task, code }))];
    const solved = solvedCodes();
    for (const { code, former } of challenges) if (former && solved.has(former)) solved.add(code);
    const items = all.map(({ title, task, code }, i) =>
      card(title, [task], i + 1, solved.has(code), async () => {
        const attempt = others.has(code) && (await attemptAt(code));
        this.mailbox.post(attempt || { type: "choose", code });
      }),
    );
    this.list.replaceChildren(...items);
    catchFocus(this.list);
    const n = all.filter(({ code }) => solved.has(code)).length;
    this.count.textContent = `${n} of ${all.length} solved`;
  }
}

/** @file The list of challenges, with a tick at each that was solved in this browser. */

import { element } from "../../figures/dom.js";
import { attemptAt, readEntries } from "../../session/recent.js";
import { solvedCodes } from "./progress.js";

export default class ChallengeList {
  /**
   * @param {HTMLElement} root
   * @param {{post: (choice: {type: "choose", code: string} | import("../../session/contract").Restore) => unknown}} mailbox
   */
  constructor(root, mailbox) {
    this.mailbox = mailbox;
    this.count = element("p", { class: "op-solved-count" });
    this.list = element("ol", { class: "op-challenge-list" });
    root.append(this.list, this.count);
  }

  /**
   * @param {{title: string, task: string, code: string, former?: string}[]} challenges
   * @param {unknown} _live
   * @param {boolean} fresh
   */
  async update(challenges, _live, fresh) {
    if (!fresh) return;
    /** Attempts at challenges that came as a link or a file. @type {Map<string, string>} */
    const others = new Map();
    for (const { kind, challenge, title } of await readEntries())
      if (kind === "attempt" || kind === "solved") others.set(challenge, title);
    for (const { code } of challenges) others.delete(code);
    const task = "Go back to your attempt.";
    const all = [...challenges, ...[...others].map(([code, title]) => ({ title, task, code }))];
    const solved = solvedCodes();
    for (const { code, former } of challenges) if (former && solved.has(former)) solved.add(code);
    const items = all.map(({ title, task, code }, i) => {
      const done = solved.has(code);
      const card = element(
        "button",
        {
          type: "button",
          "aria-label": done ? `${title}, solved` : title,
          "aria-description": task,
        },
        element("i", { class: done ? "op-done" : "" }, done ? "✓" : String(i + 1)),
        element("span", {}, element("b", {}, title), task),
      );
      card.addEventListener("click", async () => {
        const attempt = others.has(code) && (await attemptAt(code));
        this.mailbox.post(attempt || { type: "choose", code });
      });
      return element("li", {}, card);
    });
    this.list.replaceChildren(...items);
    const n = all.filter(({ code }) => solved.has(code)).length;
    this.count.textContent = `${n} of ${all.length} solved`;
  }
}

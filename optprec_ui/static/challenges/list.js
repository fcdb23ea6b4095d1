/** @file The list of challenges, with a tick at each that was solved in this browser. */

import { element } from "../plot/dom.js";
import { solvedCodes } from "./progress.js";

export default class ChallengeList {
  /**
   * @param {HTMLElement} root
   * @param {{post: (choice: {type: string, code: string}) => unknown}} mailbox
   */
  constructor(root, mailbox) {
    this.mailbox = mailbox;
    this.count = element("p", { class: "op-solved-count" });
    this.list = element("ol", { class: "op-challenge-list" });
    root.append(this.list, this.count);
  }

  /**
   * @param {{title: string, task: string, code: string}[]} challenges
   * @param {unknown} _live
   * @param {boolean} fresh
   */
  update(challenges, _live, fresh) {
    if (!fresh) return;
    const solved = solvedCodes();
    const items = challenges.map(({ title, task, code }, i) => {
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
      card.addEventListener("click", () => this.mailbox.post({ type: "choose", code }));
      return element("li", {}, card);
    });
    this.list.replaceChildren(...items);
    const n = challenges.filter(({ code }) => solved.has(code)).length;
    this.count.textContent = `${n} of ${challenges.length} solved`;
  }
}

/** @file A challenge's task, and how the attempt stands. It takes the place of the top row. */

import { button, catchFocus, element, setShown, setText } from "../../figures/dom.js";
import { Menu } from "./menu.js";

export class ChallengeCard {
  /**
   * @param {(operation: import("./view.js").Operation) => void} post
   * @param {AbortSignal} signal
   */
  constructor(post, signal) {
    this.back = button(
      "All challenges",
      "Your attempt is kept.",
      () => post({ type: "open", dialog: "challenges" }),
      "‹ All",
    );
    this.hint = new Menu("Hint", "", signal);
    this.actions = [
      this.hint.node,
      button("Start again", "Undo brings your attempt back.", () => post({ type: "restart" })),
      button("Hand in", "A link or a file with your attempt.", () =>
        post({ type: "open", dialog: "share" }),
      ),
    ];
    for (const node of [this.back, ...this.actions]) node.classList.add("op-in-challenge");
    this.task = element("p", { class: "op-task" });
    this.status = element("b");
    this.lesson = element("span");
    this.next = button("Next challenge", "", () => post({ type: "nextChallenge" }));
    this.next.className = "op-primary";
    this.code = element("small", {
      "data-help": "This challenge's code. Any change to the challenge itself changes it.",
    });
    const standing = element("p", { role: "status" }, this.status, " ", this.lesson);
    this.node = element(
      "section",
      { class: "op-challenge op-in-challenge", "aria-label": "Challenge" },
      element("div", {}, this.task, standing),
      this.next,
      this.code,
    );
  }

  /** @param {import("../../session/contract").ChallengeState | null} state */
  show(state) {
    if (!state) return;
    if (this.code.textContent !== `code ${state.code}`) queueMicrotask(() => catchFocus(this.node));
    this.node.dataset.solved = String(state.solved);
    setText(this.task, state.task);
    setText(this.status, state.solved ? `✓ Solved. ${state.status}` : state.status);
    setText(this.lesson, state.lesson);
    setText(this.code, `code ${state.code}`);
    setText(this.hint.panel, state.hint);
    setShown(this.next, Boolean(state.onward));
    setText(this.next, state.onward);
    this.next.setAttribute("aria-label", state.onward);
  }
}

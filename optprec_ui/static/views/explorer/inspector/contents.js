/** @file Fills the inspector and the card with what Python says, and lights up the counts. */

import { element } from "../../../figures/dom.js";
import { unpack } from "../../../figures/timeline.js";
import { Blocks } from "../../../session/blocks.js";
import { followCounts } from "../sentence.js";

export class Contents {
  /** What each of the two lists of blocks is about. @type {unknown[]} */
  #about = [null, null];
  #inCard = false;

  /**
   * @param {Player} player
   * @param {(operation: import("../../../session/contract").Operation) => number} post
   * @param {AbortSignal} signal
   */
  constructor(player, post, signal) {
    this.player = player;
    const { inspector, card, lighting } = player;
    /** @type {(inCard: boolean) => (key: string, ...values: unknown[]) => void} */
    const user =
      (inCard) =>
      (key, ...values) => {
        this.#inCard = inCard;
        post({ type: "use", key, values });
      };
    this.lists = [false, true].map((inCard) => new Blocks(user(inCard), player));
    this.waiting = this.lists.map(() =>
      element("p", { class: "op-note", hidden: "" }, "One moment…"),
    );
    inspector.body.append(this.lists[0].node, this.waiting[0]);
    card.body.append(this.lists[1].node, this.waiting[1]);
    inspector.table.drafts.onApply = (...edits) => user(false)("points", ...edits);
    this.report = () => post({ type: "inspect", tab: inspector.tab, point: card.point });
    player.onInspect = () => {
      this.#forgetOthers();
      this.report();
    };
    lighting.onRelease = () => post({ type: "light", group: null });
    followCounts(player.node, (group) =>
      post({ type: "light", group: group === lighting.group ? null : group }),
    );
    signal.addEventListener("abort", () => this.lists.map((list) => list.clear()));
  }

  /**
   * @param {import("../../../session/contract").Inspected} news
   * @param {boolean} current Whether Python has heard all that the user did.
   * @param {boolean} restarted Whether it is another Python, which knows nothing of what is open.
   */
  show(news, current, restarted) {
    const { inspector, card, lighting } = this.player;
    const unheard = restarted && (inspector.tab || card.point);
    if (unheard) this.report();
    inspector.show(current && !unheard ? news.tab : inspector.tab, news.tabs);
    if (!current || unheard) return;
    card.show(news.point);
    this.#forgetOthers();
    card.lateness = unpack(news.lateness);
    [news.blocks, news.card].forEach((blocks, i) => {
      this.lists[i].show(blocks);
      this.lists[i].refuse(i === Number(this.#inCard) ? news.problem : "");
      this.waiting[i].hidden = true;
    });
    lighting.show(unpack(news.lit));
    this.player.writeDetails();
  }

  draw() {
    for (const list of this.lists) list.draw();
  }

  /** Another tab's or point's blocks must not stand under this one's name. */
  #forgetOthers() {
    const about = [this.player.inspector.tab, this.player.card.point];
    for (const [i, list] of this.lists.entries()) {
      if (about[i] === this.#about[i]) continue;
      list.clear();
      this.waiting[i].hidden = false;
    }
    this.#about = about;
  }
}

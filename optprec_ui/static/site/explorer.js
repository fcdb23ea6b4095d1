/** @file Starts a page that opens on one scene: the explorer's own, or one of the teacher's. */

import { fetched, root, settings } from "./page.js";
import { keeper, visit } from "./visit.js";

const opening = await fetched(settings.content);
if (opening) {
  const toList = () => location.assign(`${root}challenges/${location.search}`);
  const open = () => visit(opening, keeper.named() ?? keeper.afresh(), "", toList);
  addEventListener("hashchange", open);
  open();
}

/** @file The site's one page. Every address starts here, and links change what it shows. */

import { element, loading } from "../../figures/dom.js";
import { offerHelp } from "../../figures/help.js";
import { followSystem } from "../../figures/theme.js";
import { unpack } from "../../figures/timeline.js";
import Article from "../../views/essay/article.js";
import { showChallenges } from "./challenges.js";
import { showLessons } from "./lessons.js";
import { embedded, fetched, go, main, pageAddress, root, settings } from "./page.js";
import { python } from "./python.js";
import { showScene } from "./visit.js";

/** @type {Article | undefined} */
let article;
followSystem(() => (article?.signal.aborted === false ? article : python.page?.shell.view)?.draw());

/** @type {Record<string, (content: string, signal: AbortSignal) => Promise<unknown>>} */
const KINDS = {
  scene: showScene,
  lessons: showLessons,
  challenges: showChallenges,
  async article(content, signal) {
    const page = await fetched(content);
    if (!page || signal.aborted) return;
    const place = main.appendChild(element("div"));
    signal.addEventListener("abort", () => place.remove());
    article = new Article(place, /** @type {any} */ (null), signal);
    article.update(unpack(page), null, true);
    offerHelp(place, signal);
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
  },
};

const links = [...document.querySelectorAll("a")];
const menu = document.querySelector("nav details");
// They are written relative to the first address.
for (const link of [...links, ...document.querySelectorAll("link[rel=icon]")])
  link.setAttribute("href", new URL(link.getAttribute("href") ?? "", location.href).href);

let leaving = new AbortController();
/** @type {string | undefined} */
let onShow;

function route() {
  const address = pageAddress();
  const { title, kind, content } = settings.pages[address];
  // A jump to one of an article's headings.
  if (kind === "article" && address === onShow) return;
  leaving.abort();
  [leaving, onShow, document.title] = [new AbortController(), address, title];
  for (const link of links) link.ariaCurrent = link.href === root + address ? "page" : null;
  scrollTo(0, 0);
  return KINDS[kind](content, leaving.signal);
}

addEventListener("click", (event) => {
  const link = links.find((each) => each.contains(/** @type {Node} */ (event.target)));
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  menu?.removeAttribute("open");
  go(link.href.slice(root.length));
});
addEventListener("pointerdown", ({ target }) => {
  if (!menu?.contains(/** @type {Node} */ (target))) menu?.removeAttribute("open");
});

const computes = !embedded && settings.pages[pageAddress()].kind !== "article";
const src = `${root}${settings.assets}/plotly.js`;
await Promise.all([
  // A worker cannot come up while the page is busy, but one that is up can load Python.
  computes && python.prepare(),
  // The script of the plots is not to share the line with Python.
  loading(element("link", { rel: "preload", as: "script", href: src })),
]);
if (computes) python.start();
await loading(element("script", { src }));
addEventListener("popstate", route);
await route();
// After Python and its first refit, which are not to share the line and the processor with this.
if (!embedded) {
  await python.started;
  await new Promise((resolve) => setTimeout(resolve, 2000));
  // A browser offers this only over HTTPS or from its own machine, and may be set to refuse it.
  navigator.serviceWorker?.register(`${root}offline.js`).catch(() => {});
}

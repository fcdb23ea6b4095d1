/** @file What every part of the site starts from. See optprec_ui/hosts/site/pages.py. */

import { element } from "../../figures/dom.js";

/**
 * @type {{root: string, assets: string, runtime: string, bytes: number, challenges: any[],
 *   pages: Record<string, {title: string, kind: string, content: string}>}}
 */
export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
export const root = new URL(settings.root, location.href).href;
export const embedded = document.documentElement.classList.contains("op-embedded");

/** The page's address within the site, such as "challenges/". */
export const pageAddress = () =>
  location.pathname.slice(new URL(root).pathname.length).replace(/index\.html$/, "");

/** A scene for the next page to open. @type {{scene?: Restore}} */
export const handed = {};

/**
 * Show another address of the site.
 * @param {string} address
 */
export function go(address, replace = false) {
  const next = new URL(address, root);
  if (embedded) next.search = "embed";
  history[replace || embedded ? "replaceState" : "pushState"](null, "", next);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * Fetch one of the site's files of gzipped JSON, or say on the page why not.
 * @param {string} path
 * @returns {Promise<any>} Null if it failed.
 */
export async function fetched(path) {
  document.getElementById("unfetched")?.remove();
  try {
    const { body } = await fetch(root + path);
    return await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).json();
  } catch {
    const text =
      "A part of this page did not load. Check your connection and reload, or try a newer browser.";
    main.prepend(element("p", { id: "unfetched", class: "op-problem", role: "alert" }, text));
    return null;
  }
}

/** @file What every page of the site starts from. See optprec_ui/publishing/pages.py. */

/** @type {{root: string, assets: string, runtime: string, bytes: number, content: string, challenges: any[]}} */
export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
export const main = /** @type {HTMLElement} */ (document.querySelector("main"));
export const root = new URL(settings.root, location.href).href;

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
    const textContent =
      "A part of this page did not load. Check your connection and reload, or try a newer browser.";
    const problem = { id: "unfetched", className: "op-problem", role: "alert", textContent };
    main.prepend(Object.assign(document.createElement("p"), problem));
    return null;
  }
}

const scenes = document.querySelector("nav details");
addEventListener("pointerdown", ({ target }) => {
  if (!scenes?.contains(/** @type {Node} */ (target))) scenes?.removeAttribute("open");
});

/**
 * @file The service worker, which keeps a whole build for use without a network. The build puts
 * `BUILD` above this text. A page names its files by their content, so no two builds can mix.
 */

const worker = /** @type {any} */ (self);
/** @type {{name: string, pages: string[], files: string[], later: string}} `later` is kept once it is used. */
const build = worker.BUILD;
const root = worker.registration.scope;
const [prefix, mark] = [`optprec ${root} `, `data-build="${build.name}"`];
const PATIENCE_MILLISECONDS = 4000;

/** A build is kept whole or not at all. Its pages come last, and must be its own. */
async function install() {
  const cache = await caches.open(prefix + build.name);
  const fetchFile = async (/** @type {string} */ path) => {
    const earlier = await caches.match(root + path);
    await (earlier ? cache.put(root + path, earlier) : cache.add(root + path));
  };
  const fetchPage = async (/** @type {string} */ path) => {
    const response = await fetch(root + path, { cache: "no-cache" });
    if (!(await response.clone().text()).includes(mark)) throw new Error("The site has changed.");
    await cache.put(root + path, response);
  };
  try {
    await Promise.all(build.files.map(fetchFile));
    await Promise.all(build.pages.map(fetchPage));
  } catch (error) {
    await caches.delete(prefix + build.name);
    throw error;
  }
  await worker.skipWaiting();
}

/** The build before this one stays, for tabs that still show it. */
async function activate() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(prefix) && name !== prefix + build.name,
  );
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The server's page if it answers soon, so that a rebuilt site is seen at the next visit.
 * @param {string} address
 */
async function page(address) {
  const kept = await caches.match(address, { cacheName: prefix + build.name });
  const signal = kept ? AbortSignal.timeout(PATIENCE_MILLISECONDS) : null;
  const fresh = await fetch(address, { cache: "no-cache", signal }).catch(() => Response.error());
  return fresh.ok || fresh.status === 404 ? fresh : (kept ?? fresh);
}

/** @param {Request} request */
async function file(request) {
  const response = (await caches.match(request)) ?? (await fetch(request));
  if (response.ok && request.url === root + build.later)
    await (await caches.open(prefix + build.name)).put(request, response.clone());
  return response;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.slice(root.length).replace(/(index\.html)?([?#].*)?$/, "");
  if (request.mode !== "navigate") event.respondWith(file(request));
  else if (build.pages.includes(path)) event.respondWith(page(root + path));
};

/**
 * @file The last scenes, in the browser's database, which its tabs share and which outlasts them.
 * A user's own data is the exception. Only its tab lists it, and has the key to read it.
 */

import { forget, store, stored } from "./storage.js";

/** @typedef {Omit<Kept, "scene"> & {time: number, tab: string}} Entry `tab` is empty unless private. */

/** Each kind is counted apart, so that no number of links pushes a drawing out. */
const MOST = { example: 3, opened: 5, edited: 10, drawn: 20, attempt: 1, solved: 1 };
/** Nothing tells when a tab has closed, so its private scenes go when they are this old. */
const PRIVATE_MILLISECONDS = 7 * 24 * 3600 * 1000;

/** Not written yet, or refused by the browser. @type {Map<string, Entry & {scene: string}>} */
export const unwritten = new Map();
/** The ids of the refused ones. @type {Set<string>} */
const refused = new Set();
/** Sends "change". */
export const recent = new EventTarget();
/** @type {Entry[]} */
let written = [];
/** @type {Promise<IDBDatabase> | undefined} */
let database;
/** @type {Promise<unknown>} */
let writing = Promise.resolve();
let clock = 0;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const answerTo = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/**
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, scenes: IDBObjectStore) => Promise<T>} work
 */
async function inDatabase(mode, work) {
  const names = ["entries", "scenes"];
  if (!database) {
    const opening = indexedDB.open("optprec");
    opening.onupgradeneeded = () => names.map((name) => opening.result.createObjectStore(name));
    database = answerTo(opening);
  }
  const transaction = (await database).transaction(names, mode);
  const ended = new Promise((oncomplete, onabort) => {
    Object.assign(transaction, { oncomplete, onabort });
  });
  const [entries, scenes] = names.map((name) => transaction.objectStore(name));
  return (await Promise.all([work(entries, scenes), ended]))[0];
}

/** @type {{name: string, key: number[]}} */
const tab = JSON.parse(stored("tab") ?? "null") ?? {
  name: Math.random().toString(36).slice(2),
  key: [...crypto.getRandomValues(new Uint8Array(32))],
};
const tabKey = () =>
  crypto.subtle.importKey("raw", new Uint8Array(tab.key), "AES-GCM", false, ["encrypt", "decrypt"]);

/** @param {string} text A page that is served over plain HTTP has no means to encrypt it. */
async function encrypted(text) {
  if (!crypto.subtle) return text;
  const cipher = { name: "AES-GCM", iv: crypto.getRandomValues(new Uint8Array(12)) };
  const bytes = new TextEncoder().encode(text);
  return { cipher, bytes: await crypto.subtle.encrypt(cipher, await tabKey(), bytes) };
}

/** @param {string | {cipher: AesGcmParams, bytes: ArrayBuffer}} content */
async function decrypted(content) {
  if (typeof content === "string") return content;
  const bytes = await crypto.subtle.decrypt(content.cipher, await tabKey(), content.bytes);
  return new TextDecoder().decode(bytes);
}

const keyOf = (/** @type {Entry} */ entry, id = entry.id) => entry.tab + id;
const newestFirst = (/** @type {Entry[]} */ entries) => entries.sort((a, b) => b.time - a.time);

/** @returns {Entry[]} Those that this tab may open, the newest first, as they were last read. */
export function entries() {
  const waiting = [...unwritten.values()];
  const outdated = new Set(waiting.flatMap(({ id, replaces }) => [id, replaces]));
  const own = written
    .filter((entry) => !outdated.has(entry.id) && (!entry.tab || entry.tab === tab.name))
    .map((entry) =>
      entry.tab ? { ...entry, title: stored(entry.lineage) ?? "Your data" } : entry,
    );
  return newestFirst([...waiting, ...own]);
}

/** Read them afresh, since another tab may have written. */
export async function readEntries() {
  written = await inDatabase("readonly", (all) => answerTo(all.getAll())).catch(() => []);
  recent.dispatchEvent(new Event("change"));
  return entries();
}

/**
 * @param {Kept} kept
 * @returns {Promise<boolean>} Whether the browser allowed that.
 */
export function keep({ scene, ...about }) {
  clock = Math.max(clock + 1, Date.now());
  const entry = { ...about, time: clock, tab: about.private ? tab.name : "" };
  const waiting = { ...entry, scene };
  unwritten.delete(entry.replaces);
  unwritten.set(entry.id, waiting);
  // A file's name is private too.
  if (entry.private && store("tab", JSON.stringify(tab))) store(entry.lineage, entry.title);
  // The page may go before its writes end, so the tab notes which versions are still to go.
  const note = `outdated-${entry.lineage}`;
  const noted = () => stored(note)?.split(",") ?? [];
  // A version that was refused is not there to go.
  const replaced = refused.delete(entry.replaces) ? "" : entry.replaces;
  const outdated = [...noted(), replaced].filter((id) => id && id !== entry.id);
  store(note, outdated.join() || null);
  const attempt = async () => {
    const content = entry.private ? await encrypted(scene) : scene;
    await write(entry.private ? { ...entry, title: "" } : entry, content, outdated);
    if (stored(note) === outdated.join()) store(note, null);
    refused.delete(entry.id);
    if (unwritten.get(entry.id) === waiting) unwritten.delete(entry.id);
    return true;
  };
  const allowed = writing.then(attempt).catch(() => {
    if (written.some(({ id }) => id === entry.id)) return false;
    if (unwritten.has(entry.id)) refused.add(entry.id);
    else store(note, String(noted().filter((id) => id !== entry.id)) || null);
    return false;
  });
  writing = allowed.then(() => recent.dispatchEvent(new Event("change")));
  return allowed;
}

/**
 * @param {Entry} entry
 * @param {unknown} content
 * @param {string[]} outdated The ids of the versions that go.
 */
async function write(entry, content, outdated) {
  written = await inDatabase("readwrite", async (all, scenes) => {
    const remove = (/** @type {string} */ key) => [all.delete(key), scenes.delete(key)];
    for (const id of outdated) remove(keyOf(entry, id));
    scenes.put(content, keyOf(entry));
    all.put(entry, keyOf(entry));
    /** @type {Record<string, number>} */
    const counts = {};
    return newestFirst(await answerTo(all.getAll())).filter((each) => {
      const group = String([each.kind, each.challenge, each.tab]);
      counts[group] = (counts[group] ?? 0) + 1;
      const abandoned =
        each.tab && each.tab !== tab.name && each.time < Date.now() - PRIVATE_MILLISECONDS;
      return (counts[group] <= MOST[each.kind] && !abandoned) || !remove(keyOf(each));
    });
  });
}

/**
 * @param {Entry | undefined} entry
 * @returns {Promise<Restore | null>} The operation that opens it, unless it is gone.
 */
export async function reopening(entry) {
  if (!entry) return null;
  const read = () => inDatabase("readonly", (_, scenes) => answerTo(scenes.get(keyOf(entry))));
  const scene =
    unwritten.get(entry.id)?.scene ??
    (await read()
      .then(decrypted)
      .catch(() => null));
  const { stage, kind, lineage } = entry;
  return scene ? { type: "restore", scene, stage, kind, lineage } : null;
}

/** @param {string} code The user's own solution of this challenge, or else their last attempt. */
export async function attemptAt(code) {
  const own = (await readEntries()).filter(({ challenge }) => challenge === code);
  const ofKind = (/** @type {string} */ wanted) => own.find(({ kind }) => kind === wanted);
  return reopening(ofKind("solved") ?? ofKind("attempt"));
}

/** Remove all that the browser holds for us, but for what other open tabs have on show. */
export async function forgetAll() {
  await writing;
  unwritten.clear();
  const clear = async (/** @type {IDBObjectStore[]} */ ...all) => all.map((each) => each.clear());
  await inDatabase("readwrite", clear).catch(() => {});
  forget("solved");
  forget("lesson-");
  await readEntries();
}

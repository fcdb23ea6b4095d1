/** @file Small parts from which the views are built. Text is only ever set as text. */

import { resolve } from "./timeline.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...Content} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {<T extends Element>(node: T, attributes: object, children: Content[]) => T} */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** A `div` of a class. @type {(name: string, ...children: Content[]) => HTMLDivElement} */
export const div = (name, ...children) => element("div", { class: name }, ...children);

/** A named part of the page, hidden at first. @type {(kind: string, name: string, ...children: Content[]) => HTMLElement} */
export const section = (kind, name, ...children) =>
  element("section", { class: kind, "aria-label": name, hidden: "" }, ...children);

/** Controls that belong together. @type {(kind: string, name: string, ...children: Content[]) => HTMLElement} */
export const group = (kind, name, ...children) =>
  element("div", { class: kind, role: "group", "aria-label": name }, ...children);

/** A word that explains itself, if there is help for it. @type {(word: string, help: string) => HTMLElement} */
export const term = (word, help) =>
  element("span", help ? { class: "op-term", "data-help": help } : {}, word);

/**
 * @param {string} name The accessible name.
 * @param {string} help
 * @param {() => void} action
 * @param {...Content} face What it shows; by default its name.
 */
export function button(name, help, action, ...face) {
  const attributes = { type: "button", "aria-label": name, "data-help": help };
  if (help) Object.assign(attributes, { "aria-description": help });
  const node = element("button", attributes, ...(face.length ? face : [name]));
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  });
  return node;
}

/** A point's name in a list, which opens its card. @type {(id: number, name: string) => HTMLElement} */
export const pointButton = (id, name) =>
  element("button", { type: "button", class: "op-point", "data-point": id }, name);

/**
 * The same as `element`, for SVG.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Content} children
 */
export function shape(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} outline An SVG path on a grid of 16 by 16. */
export function icon(outline) {
  return shape(
    "svg",
    { viewBox: "0 0 16 16", "aria-hidden": "true" },
    shape("path", { d: outline }),
  );
}

/**
 * @param {HTMLElement} node
 * @param {boolean} on
 */
export function setPressed(node, on) {
  node.setAttribute("aria-pressed", String(on));
}

/**
 * Grey a button out, but leave it focusable: a disabled one would drop the keyboard's place.
 * @param {HTMLElement} node
 * @param {boolean} usable
 */
export function setUsable(node, usable) {
  node.setAttribute("aria-disabled", String(!usable));
}

/**
 * Give an element a colour from Python, which its style then finds in `--op-own`.
 * @param {HTMLElement | SVGElement} node
 * @param {string} colour
 */
export function tint(node, colour) {
  node.classList.add("op-tinted");
  node.style.setProperty("--op-light", resolve(colour, 0, false));
  node.style.setProperty("--op-dark", resolve(colour, 0, true));
}

/** @param {boolean} dark */
export function setTheme(dark) {
  document.documentElement.dataset.opTheme = dark ? "dark" : "light";
}

export const isDark = () => document.documentElement.dataset.opTheme === "dark";

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Set a text, unless it stands there already: a screen reader would say it again.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * Show or hide an element. If it has the focus as it goes, the nearest part that can takes that.
 * @param {HTMLElement} node
 * @param {boolean} shown
 */
export function setShown(node, shown) {
  if (!shown && node.contains(document.activeElement)) {
    /** @type {HTMLElement | null | undefined} */
    const around = node.parentElement?.closest("[tabindex]");
    around?.focus({ preventScroll: true });
  }
  node.hidden = !shown;
}

/** Put an element on a pixel, or without one hide it. @type {(node: HTMLElement, pixel: Pair | null) => void} */
export function showAt(node, pixel) {
  node.hidden = !pixel;
  if (pixel) Object.assign(node.style, { left: `${pixel[0]}px`, top: `${pixel[1]}px` });
}

/**
 * Make these parts an element's children. Those that stay are not moved, and so keep the focus.
 * @param {Element} parent
 * @param {{node: Element}[]} parts
 */
export function setChildren(parent, parts) {
  const nodes = parts.map(({ node }) => node);
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  for (const [i, node] of nodes.entries())
    if (parent.children[i] !== node) parent.insertBefore(node, parent.children[i] ?? null);
}

/** @param {number} n */
export const written = (n) => n.toLocaleString("en-US");

/**
 * One listener for several types of event.
 * @param {EventTarget} target
 * @param {string[]} types
 * @param {(event: any) => unknown} listener
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, types, listener, options) {
  for (const type of types) target.addEventListener(type, listener, options);
}

/**
 * @param {Element} node
 * @param {() => void} onArrival Called each time that it scrolls into view.
 * @returns {() => boolean} Whether it is in view now.
 */
export function whenInView(node, onArrival) {
  let inView = false;
  new IntersectionObserver((entries) => {
    inView = entries[entries.length - 1].isIntersecting;
    if (inView) onArrival();
  }).observe(node);
  return () => inView;
}

/**
 * Follow the pointer of a press, mouse or finger, until it is released.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onMove
 * @param {() => void} [onRelease]
 */
export function followDrag(press, onMove, onRelease) {
  const target = /** @type {HTMLElement} */ (press.currentTarget);
  const held = new AbortController();
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") return onMove(event);
    held.abort();
    onRelease?.();
  };
  target.setPointerCapture(press.pointerId);
  listen(target, ["pointermove", "pointerup", "pointercancel"], follow, { signal: held.signal });
}

/**
 * Add a script or a link to the page, and wait until its file has come or has failed to.
 * @param {HTMLElement} node
 */
export function loading(node) {
  document.head.append(node);
  return new Promise((resolve) => listen(node, ["load", "error"], resolve));
}

/**
 * Have the browser save a file.
 * @param {Blob} content
 * @param {string} name
 */
export function save(content, name) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {HTMLElement} node It takes the focus if that has fallen to the page, as when a view has gone. */
export function catchFocus(node) {
  if (document.activeElement !== document.body) return;
  node.tabIndex = -1;
  node.focus({ preventScroll: true });
}

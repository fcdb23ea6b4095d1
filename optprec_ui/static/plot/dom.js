/** @file Small parts from which the views are built. Text is only ever set as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @param {string} name The accessible name.
 * @param {string} help
 * @param {() => void} action
 * @param {...(Node | string)} face What it shows; by default its name.
 */
export function button(name, help, action, ...face) {
  const attributes = { type: "button", "aria-label": name, "data-help": help };
  const node = element("button", attributes, ...(face.length ? face : [name]));
  node.addEventListener("click", (event) => {
    // After a click with a pointer, Space should play and not press this button again.
    if (event.detail) node.blur();
    action();
  });
  return node;
}

/** @param {string} outline An SVG path on a grid of 16 by 16. */
export function icon(outline) {
  const namespace = "http://www.w3.org/2000/svg";
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(namespace, tag));
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", outline);
  svg.append(path);
  return svg;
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
 * Handle the keys that no other control on the page has a use for.
 * @param {(event: KeyboardEvent) => (() => void) | undefined} actionFor
 * @param {AbortSignal} signal
 */
export function onShortcut(actionFor, signal) {
  const greedy =
    "input:not([type=checkbox], [type=range], [aria-expanded=false]), textarea, select, canvas, " +
    "[role=dialog], [role=radio], [role=tab], [role=menu], [data-testid=stSlider]";
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const pressable = target.closest("button, summary, a, input[type=checkbox]");
    if (target.closest(greedy) || (event.key === " " && pressable)) return;
    if (target.matches("input[role=combobox]") && !event.key.startsWith("Arrow")) return;
    if (target.matches("input[type=range]:not(.op-stage-slider)") && !event.ctrlKey) return;
    const action = actionFor(event);
    if (action) {
      event.preventDefault();
      event.stopPropagation();
      action();
    }
  };
  document.addEventListener("keydown", listener, { signal, capture: true });
}

/**
 * Explain whatever has a `data-help` attribute, when it is hovered or reached by keyboard.
 * @param {HTMLElement} root
 */
export function offerHelp(root) {
  const tip = element("div", { class: "op-tip", role: "tooltip", hidden: "" });
  root.append(tip);
  let timer = 0;
  const hide = () => {
    clearTimeout(timer);
    tip.hidden = true;
  };
  /** @param {Event} event */
  const show = (event) => {
    hide();
    const target = /** @type {Element} */ (event.target);
    const subject = target.closest("[data-help]");
    const help = subject?.getAttribute("data-help");
    if (!subject || !help || (event.type === "focusin" && !target.matches(":focus-visible")))
      return;
    timer = setTimeout(() => {
      if (!subject.isConnected) return;
      tip.textContent = help;
      tip.hidden = false;
      const { left, top, bottom } = subject.getBoundingClientRect();
      const fits = bottom + tip.offsetHeight + 12 < innerHeight;
      tip.style.left = `${Math.min(left, innerWidth - tip.offsetWidth - 12)}px`;
      tip.style.top = `${fits ? bottom + 6 : top - tip.offsetHeight - 6}px`;
    }, 350);
  };
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, show);
  for (const type of ["pointerleave", "pointerdown", "focusout", "keydown"])
    root.addEventListener(type, hide);
}

/**
 * Follow the pointer of a press, mouse or finger, until it is released.
 * @param {PointerEvent} press
 * @param {(event: PointerEvent) => void} onMove
 * @param {() => void} onRelease
 */
export function followDrag(press, onMove, onRelease) {
  const target = /** @type {HTMLElement} */ (press.currentTarget);
  const held = new AbortController();
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (event.type === "pointermove") return onMove(event);
    held.abort();
    onRelease();
  };
  target.setPointerCapture(press.pointerId);
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    target.addEventListener(type, follow, { signal: held.signal });
  }
}

/** @file Sentences whose counts can be clicked. `linked` in optprec_ui/notation.py marks those. */

import { element, listen } from "../../figures/dom.js";

const [OPEN, NAME, CLOSE] = ["\x02", "\x03", "\x04"];
/** @type {WeakMap<Element, string>} */
const onShow = new WeakMap();
/** An exported player has no Python to ask for a count's points. */
let clickable = false;

/**
 * @param {string} sentence
 * @returns {Content[]}
 */
export function sentenceParts(sentence) {
  const [first, ...rest] = sentence.split(OPEN);
  const parts = rest.flatMap((part) => {
    const [group, text = "", after = ""] = part.replace(CLOSE, NAME).split(NAME);
    const attributes = { class: "op-count", role: "button", tabindex: 0, "data-group": group };
    Object.assign(attributes, { "aria-description": "Lights up these points." });
    return [clickable ? element("span", attributes, text) : text, after];
  });
  return [first, ...parts];
}

/** @param {string} sentence */
export const unlinked = (sentence) =>
  sentence
    .split(OPEN)
    .map((part) => part.slice(part.indexOf(NAME) + 1).replace(CLOSE, ""))
    .join("");

/**
 * Set a sentence, unless it stands there already: a screen reader would say it again.
 * @param {Element} node
 * @param {string} sentence
 */
export function setSentence(node, sentence) {
  if (onShow.get(node) !== sentence) node.replaceChildren(...sentenceParts(sentence));
  onShow.set(node, sentence);
}

/**
 * @param {HTMLElement} root
 * @param {(group: string) => void} onCount Told of a count that is clicked.
 */
export function followCounts(root, onCount) {
  clickable = true;
  listen(root, ["click", "keydown"], (event) => {
    const { group } = event.target.dataset ?? {};
    if (!group || !(event.type === "click" || ["Enter", " "].includes(event.key))) return;
    event.preventDefault();
    onCount(group);
  });
}

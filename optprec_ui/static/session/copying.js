/** @file Buttons that copy a text. The default export shows a `CopyBlock` in Streamlit. */

import { button, div, element, setText } from "../figures/dom.js";
import { View } from "../views/view.js";

/**
 * @param {string} name
 * @param {HTMLInputElement | HTMLTextAreaElement} field It holds the text.
 */
export function copyButton(name, field) {
  const copy = button(name, "", async () => {
    field.hidden = false;
    field.focus();
    field.select();
    // A page that is not served securely has only the older way.
    const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    setText(copy, copied ? "Copied" : "Selected: copy it");
  });
  return copy;
}

/** @param {import("./contract").CopyBlock} block */
export function copyable({ label, text, remark }) {
  const rows = text.split("\n").length;
  const attributes = { readonly: "", hidden: "", rows, "aria-label": "The text to copy" };
  const field = element("textarea", attributes, text);
  return div("op-blocks op-code", div("op-row", copyButton(label, field), remark), field);
}

export default class CopyView extends View {
  #text = "";

  /** @type {(payload: unknown, block: import("./contract").CopyBlock) => void} */
  update(_, block) {
    if (block.text !== this.#text) this.root.replaceChildren(copyable(block));
    this.#text = block.text;
  }
}

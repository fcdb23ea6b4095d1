/** @file A place to choose or drop a file, or to paste text. */

import { button, div, element } from "../figures/dom.js";

const MEGABYTE = 2 ** 20;
/** The limit on a file, MAX_FILE_BYTES in optprec_core/limits.py. */
export const MOST_BYTES = 50 * MEGABYTE;

/**
 * @param {Blob} content
 * @returns {Promise<string>}
 */
export function inBase64(content) {
  const reader = new FileReader();
  reader.readAsDataURL(content);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = reject;
  });
}

/**
 * @param {string} label
 * @param {(...files: File[]) => void} take
 */
export function fileZone(label, take, multiple = false) {
  const input = Object.assign(element("input", { type: "file" }), { multiple });
  input.addEventListener("change", () => {
    if (input.files?.length) take(...input.files);
    // So that the same file can be chosen again.
    input.value = "";
  });
  return element("label", { class: "op-drop" }, label, input);
}

/**
 * @param {import("./contract").SourceBlock} block
 * @param {(name: string, content: string) => void} send
 * @param {(problem: string) => void} refuse
 */
export function source({ mostBytes }, send, refuse) {
  /** @param {File} file */
  const take = async (file) => {
    if (file.size > mostBytes)
      return refuse(`That file is over ${mostBytes / MEGABYTE} MB, the limit. Use a part of it.`);
    try {
      send(file.name, await inBase64(file));
    } catch {
      refuse("That file could not be read. Check that it is a file and not a folder.");
    }
  };
  const hint = "Or paste rows, or a link";
  const box = element("textarea", { "aria-label": hint, placeholder: hint, rows: 2, wrap: "off" });
  const read = button("Read", "", () => take(new File([box.value], "Pasted data")));
  const zone = fileZone("Choose or drop a CSV file or a saved scene", take);
  return div("op-row op-sources", zone, element("div", {}, box, read));
}

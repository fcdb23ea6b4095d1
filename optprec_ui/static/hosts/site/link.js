/** @file A scene's link, for Share to show while Python loads. See `to_link` in scene/storage.py. */

import { root } from "./page.js";

/** The same as MAX_LINK_CHARACTERS in optprec_ui/limits.py. */
const MOST_CHARACTERS = 8000;

/**
 * @param {string} scene The text of its file.
 * @param {number} stage
 * @param {boolean} heldOut
 * @param {string | null} address The short one that opens it at its own stage, if there is one.
 * @returns {Promise<import("../../session/contract").Block[] | null>} Null if it is too big for a link.
 */
export async function linkPanel(scene, stage, heldOut, address) {
  const own = JSON.parse(scene);
  let link = address;
  if (!link || own.stage !== stage || Boolean(own.judge_held_out) !== heldOut) {
    const later = { judge_held_out: heldOut, version: Math.max(own.version, 2) };
    const file = new Blob([JSON.stringify({ ...own, stage, ...later })]).stream();
    const packed = await new Response(
      file.pipeThrough(new CompressionStream("deflate")),
    ).arrayBuffer();
    const text = btoa(
      Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
    );
    const value = text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    link = `${root}${own.challenge ? "challenges/" : ""}#scene=${value}`;
  }
  if (link.length > MOST_CHARACTERS) return null;
  const text =
    "This link opens what you see. Its QR code and its file follow when Python is ready.";
  return [
    { kind: "text", text, tone: "note" },
    { kind: "code", name: "link", text: link, qr: "" },
  ];
}

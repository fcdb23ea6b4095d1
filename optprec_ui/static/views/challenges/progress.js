/** @file The codes of the challenges that were solved in this browser. */

import { store, stored } from "../../session/storage.js";

export const solvedCodes = () => new Set((stored("solved", true) ?? "").split(" "));

/** @param {string} code */
export function markSolved(code) {
  store("solved", [...solvedCodes().add(code)].join(" "), true);
}

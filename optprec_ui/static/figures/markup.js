/** @file The little of Plotly's markup that our figures use, for what we draw ourselves. */

import { element } from "./dom.js";

/** What `style.plain` in Python writes. @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", "#37": "%", "#36": "$" };

/** @param {string} markup */
export function plainText(markup) {
  return markup
    .replace(/<\/?b>/g, "")
    .replace(/&(amp|lt|gt|#37|#36);/g, (_, name) => ENTITIES[name]);
}

/**
 * @param {string} markup With `<b>` and `<br>`. Nothing else in it becomes an element.
 * @returns {Content[]}
 */
export function richText(markup) {
  return markup.split(/(<br>|<b>.*?<\/b>)/).map((part) => {
    if (part === "<br>") return element("br");
    return part.startsWith("<b>") ? element("b", {}, plainText(part)) : plainText(part);
  });
}

/**
 * Fill in a trace's hover template for one of its points.
 * @param {any} trace
 * @param {number} index
 */
export function hoverText(trace, index) {
  /** @type {(whole: string, name: string, format?: string) => string} */
  const fill = (_, name, format) => {
    const value = trace[name === "id" ? "$ids" : name][index];
    const digits = Number(format?.slice(1, -1));
    if (format?.endsWith("f")) return value.toFixed(digits);
    if (format?.endsWith("g")) return String(Number(value.toPrecision(digits)));
    return format ? value.toLocaleString("en-US") : String(value);
  };
  return trace.hovertemplate.replace("<extra></extra>", "").replace(/%\{(\w+)(?::(.+?))?\}/g, fill);
}

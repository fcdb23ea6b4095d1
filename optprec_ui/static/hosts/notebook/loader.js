/**
 * @file The one module that anywidget runs. It makes the others from their texts.
 * Each view gets its own copy of them, so that no two share any state.
 */

const PLOTLY = Symbol.for("optprec-plotly");

/** @param {BlobPart} code */
const addressOf = (code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" }));

/**
 * Run plotly.js out of sight of the notebook, which may have its own, and a loader of modules.
 * @param {DataView<ArrayBuffer>} gzipped
 */
async function plotlyFrom(gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const source = await new Response(stream).text();
  const address = addressOf(
    `const before = window.Plotly, module = { exports: {} };
    (function (module, exports, define) {${source}\n}).call(window, module, module.exports);
    window.Plotly = before;
    export default module.exports;`,
  );
  const { default: library } = await import(address);
  URL.revokeObjectURL(address);
  return library;
}

/** @param {[string, string][]} modules Each after those that it imports. The last is returned. */
async function imported(modules) {
  /** @type {Map<string, string>} */
  const addresses = new Map();
  for (const [name, code] of modules) {
    const linked = code.replace(
      /from "([^"]+)"/g,
      (_, needed) => `from "${addresses.get(needed)}"`,
    );
    addresses.set(name, addressOf(linked));
  }
  const module = await import([...addresses.values()].at(-1) ?? "");
  for (const address of addresses.values()) URL.revokeObjectURL(address);
  return module;
}

export default {
  /** @param {{model: any, el: HTMLElement}} view */
  async render({ model, el }) {
    const page = /** @type {any} */ (globalThis);
    page[PLOTLY] ??= plotlyFrom(model.get("_plotly"));
    const [{ mount }, library] = await Promise.all([imported(model.get("_modules")), page[PLOTLY]]);
    return mount(model, el, library);
  },
};

/** @file Runs Python, and in it a `Visit`. See optprec_ui/publishing/runtime.py for the files. */

/**
 * @typedef {{runtime: string, assets: string, bytes: number}} Files The first two are addresses.
 * @typedef {{files: Files} | {session: string, beginning: string | null, request: string}} Order
 * @typedef {{loaded: number} | {ready: true} | {heard: true} | {failed: string} | {session: string, reply: string}} News
 */

const START = `
import json
from pyodide.http import open_url
from optprec_ui.hosting.visit import Visit

lambda beginning, plotly: Visit(json.loads(beginning), lambda: open_url(plotly).read()).answer_json
`;

const tell = (/** @type {News} */ news) => postMessage(news);
let [loaded, plotly] = [0, ""];
/** @type {any} */
let begin;
/** @type {any} */
let answer;

/**
 * @param {string} address
 * @param {number} bytes The size of all files together.
 */
async function unzipped(address, bytes) {
  const response = await fetch(address);
  if (!response.ok || !response.body) throw new Error(`${address} gave status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      const percent = () => Math.floor((100 * loaded) / bytes);
      const before = percent();
      loaded += chunk.length;
      if (percent() > before) tell({ loaded: loaded / bytes });
      controller.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {Files} files */
async function load({ runtime, assets, bytes }) {
  const [modules, [lock, python, standard, solver, wheels, code]] = await Promise.all([
    Promise.all(
      ["pyodide", "pyodide-module", "highs"].map((name) => import(`${runtime}/${name}.js`)),
    ),
    Promise.all([
      ...["lock", "python", "standard", "highs", "wheels"].map((name) =>
        unzipped(`${runtime}/${name}.bin`, bytes),
      ),
      unzipped(`${assets}/code.bin`, bytes),
    ]),
  ]);
  // The two loaders cannot be handed these, and fetch nothing else.
  /** @type {Map<string | undefined, ArrayBuffer>} */
  const wanted = new Map([
    ["pyodide.asm.wasm", python],
    ["python_stdlib.zip", standard],
    ["highs.wasm", solver],
  ]);
  self.fetch = async (address) =>
    new Response(wanted.get(String(address).split("/").pop()), {
      headers: { "Content-Type": "application/wasm" },
    });
  const [pyodide, highs] = await Promise.all([
    modules[0].loadPyodide({
      indexURL: `${runtime}/`,
      lockFileContents: new TextDecoder().decode(lock),
      createPyodideModule: modules[1].default,
    }),
    modules[2].default(),
  ]);
  wanted.clear();
  pyodide.registerJsModule("highs_js", { createModel: () => highs.createModel() });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [wheels, code]) pyodide.unpackArchive(archive, "zip", { extractDir });
  [begin, plotly] = [pyodide.runPython(START), `${assets}/plotly.js`];
  tell({ ready: true });
}

/** @param {Order} order */
async function carryOut(order) {
  if ("files" in order) return load(order.files);
  tell({ heard: true });
  if (order.beginning) {
    answer?.destroy();
    answer = begin(order.beginning, plotly);
  }
  tell({ session: order.session, reply: answer(order.request) });
}

addEventListener("message", ({ data }) =>
  carryOut(data).catch((error) => {
    console.error(error);
    tell({
      failed:
        String(error.message ?? error)
          .trim()
          .split("\n")
          .pop() ?? "",
    });
  }),
);

export {};

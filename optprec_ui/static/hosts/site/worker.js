/** @file Runs Python, and in it a `Visit`. See optprec_ui/hosts/site/runtime.py for the files. */

/**
 * @typedef {{runtime: string, assets: string, bytes: number}} Files The first two are addresses.
 * @typedef {{files: Files} | {session: string, beginning: string | null, request: string}} Order
 * @typedef {{loaded: number} | {ready: true} | {heard: true} | {failed: string} | {session: string, reply: string}} News
 */

const START = `
import gc, json

# Imports make many objects and no garbage.
gc.disable()
from optprec_ui.hosts.site.visit import answerer
gc.freeze()
gc.enable()

from optprec_core.data import bundled

def begin(beginning, fetch_now):
    def asset(name):
        if (content := fetch_now(name)) is not None:
            return content.to_bytes()
        raise OSError("That could not be downloaded. Connect to the network, and try again.")
    bundled.fetch = asset
    return answerer(json.loads(beginning), lambda: asset("plotly.js").decode())
begin
`;
const download = fetch.bind(self);

const tell = (/** @type {News} */ news) => postMessage(news);
let [loaded, assetFolder] = [0, ""];
/** @type {any} */
let begin;
/** @type {any} */
let answer;

/**
 * @param {string} address
 * @param {number} bytes The size of all files together.
 */
async function unzipped(address, bytes) {
  const response = await download(address);
  if (!response.ok || !response.body) throw new Error(`${address} gave status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, controller) {
      const twentieths = () => Math.floor((20 * loaded) / bytes);
      const before = twentieths();
      loaded += chunk.length;
      if (twentieths() > before) tell({ loaded: loaded / bytes });
      controller.enqueue(chunk);
    },
  });
  const stream = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/**
 * Python cannot wait for a promise in the middle of an operation.
 * @param {string} name
 * @returns {ArrayBuffer | undefined}
 */
function fetchNow(name) {
  const request = Object.assign(new XMLHttpRequest(), { responseType: "arraybuffer" });
  try {
    request.open("GET", `${assetFolder}/${name}`, false);
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/**
 * Write the files of an uncompressed zip, which Python's own module is slow at.
 * @param {any} FS Pyodide's file system.
 * @param {string} folder
 * @param {ArrayBuffer} zip
 */
function install(FS, folder, zip) {
  const [view, FILE_HEADER] = [new DataView(zip), 0x04034b50];
  for (let [at, made] = [0, ""]; view.getUint32(at, true) === FILE_HEADER; ) {
    const [size, nameLength] = [view.getUint32(at + 18, true), view.getUint16(at + 26, true)];
    const path = `${folder}/${new TextDecoder().decode(new Uint8Array(zip, at + 30, nameLength))}`;
    at += 30 + nameLength + view.getUint16(at + 28, true);
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) FS.mkdirTree(parent);
    made = parent;
    if (!path.endsWith("/")) FS.writeFile(path, new Uint8Array(zip, at, size), { canOwn: true });
    at += size;
  }
}

/**
 * Each of NumPy's libraries, as it loads, has all symbols listed to find the unresolved ones.
 * Those that are resolved by now go where a lookup finds them and a listing does not.
 * @param {Record<string, {value: number}>} table Emscripten's global offset table.
 */
function setAsideResolved(table) {
  const resolved = Object.create(null);
  for (const name of Object.keys(table).filter((each) => table[each].value !== -1)) {
    resolved[name] = table[name];
    delete table[name];
  }
  Object.setPrototypeOf(table, resolved);
}

/** @param {Files} files */
async function load({ runtime, assets, bytes }) {
  const script = (/** @type {string} */ name) => import(`${runtime}/${name}.js`);
  const file = (/** @type {string} */ name) => unzipped(`${runtime}/${name}.bin`, bytes);
  /** The two loaders cannot be handed these, and fetch nothing else. @type {Map<unknown, ArrayBuffer>} */
  const wanted = new Map();
  self.fetch = async (address) =>
    new Response(wanted.get(String(address).split("/").pop()), {
      headers: { "Content-Type": "application/wasm" },
    });
  const [loader, module, lock, python, standard] = await Promise.all([
    ...["pyodide", "pyodide-module"].map(script),
    ...["lock", "python", "standard"].map(file),
  ]);
  wanted.set("pyodide.asm.wasm", python).set("python_stdlib.zip", standard);
  // Python starts while the rest is on its way.
  const [wheels, code, highs, pyodide] = await Promise.all([
    file("wheels"),
    unzipped(`${assets}/code.bin`, bytes),
    Promise.all([script("highs"), file("highs")]).then(([solver, binary]) => {
      wanted.set("highs.wasm", binary);
      return solver.default();
    }),
    loader.loadPyodide({
      indexURL: `${runtime}/`,
      lockFileContents: new TextDecoder().decode(lock),
      createPyodideModule: module.default,
      // As the bytecode was compiled. NumPy then does not write its docstrings.
      env: { PYTHONOPTIMIZE: "2" },
    }),
  ]);
  wanted.clear();
  setAsideResolved(pyodide._module.GOT);
  pyodide.registerJsModule("highs_js", { createModel: () => highs.createModel() });
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [wheels, code]) install(pyodide.FS, folder, archive);
  [begin, assetFolder] = [pyodide.runPython(START), assets];
  tell({ ready: true });
}

/** @param {Order} order */
async function carryOut(order) {
  if ("files" in order) return load(order.files);
  tell({ heard: true });
  if (order.beginning) {
    answer?.destroy();
    answer = begin(order.beginning, fetchNow);
  }
  tell({ session: order.session, reply: answer(order.request) });
}

addEventListener("message", ({ data }) =>
  carryOut(data).catch((error) => {
    console.error(error);
    const lines = `${error.message ?? error}`.trim().split("\n");
    tell({ failed: lines[lines.length - 1] });
  }),
);
// The page waits for a first word.
tell({ heard: true });

export {};

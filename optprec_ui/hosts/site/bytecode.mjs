/** @file Run by bytecode.py, in a folder that holds the packages and archives that it names. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const load = (path) => import(pathToFileURL(path).href);
const [{ loadPyodide }, solver] = await Promise.all(
  ["pyodide/package/pyodide.mjs", "highs/package/build/highs.mjs"].map(load),
);
const [pyodide, highs] = await Promise.all([loadPyodide(), solver.default()]);
pyodide.registerJsModule("highs_js", { createModel: () => highs.createModel() });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
pyodide.unpackArchive(new Uint8Array(readFileSync("packages.zip")), "zip", { extractDir });
pyodide.runPython(readFileSync("script.py", "utf8"));
writeFileSync("output", pyodide.FS.readFile("/bytecode.zip"));

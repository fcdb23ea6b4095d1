/** @file Run by bytecode.py, in a folder that holds the packages and archives that it names. */

import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

// Node would print the line at fault, and all of Pyodide is one line.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
const load = (path) => import(pathToFileURL(path).href);
const [{ loadPyodide }, solver] = await Promise.all(
  ["pyodide/package/pyodide.mjs", "highs/package/build/highs.mjs"].map(load),
);
const [pyodide, highs] = await Promise.all([loadPyodide({ stdLibURL: "./standard.zip" }), solver.default()]);
pyodide.registerJsModule("highs_js", { createModel: () => highs.createModel() });
pyodide.FS.writeFile("/packages.zip", readFileSync("packages.zip"));
pyodide.runPython(readFileSync("script.py", "utf8"));
writeFileSync("output", pyodide.FS.readFile("/bytecode.zip"));

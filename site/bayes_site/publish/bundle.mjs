// Usage: node bundle.mjs NODE_MODULES STATIC OUT. Bundles the scripts and the style sheet.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, source, outdir] = process.argv.slice(2);
const require = createRequire(join(modules, "any.js"));
const { build } = require("esbuild");

// PyScript's parts that this site does without. Its storage would die in a sandboxed frame,
// and its Python package ships compiled, with the standard library.
const NO_STORAGE =
  "export default class extends Map { constructor() { super() } async sync() {} async close() {} }";
const REPLACED = [
  [/idb-map[\\/].*\.js$/, () => NO_STORAGE],
  [/core[\\/]src[\\/]plugins\.js$/, () => "export default {}"],
  [/core[\\/]src[\\/]stdlib\.js$/, () => "export const stdlib = '', optional = ''"],
  [/core[\\/]src[\\/]plugins[\\/].*\.js$/, () => "export default {}"],
  [/esm[\\/]worker[\\/]xworker\.js$/, () => "export default null"],
  [/3rd-party[\\/](zip|toml)\.js$/, () => "export default null; export const parse = null"],
  [/esm[\\/]interpreter[\\/]pyodide_graph\.js$/, () => "export default {}"],
  [
    /esm[\\/]interpreters\.js$/,
    (text) =>
      patch(text, "import(/* webpackIgnore: true */url)", "Promise.resolve(bayesInterpreter)"),
  ],
  [/pyodide\.asm\.mjs$/, withoutLinking],
];

/** Only compiled extensions need most of Python's 8,500 C names, and the page loads none. */
function withoutLinking(text) {
  const uses = new Map();
  const scripts = text + readFileSync(require.resolve("pyodide/pyodide.mjs"), "utf8");
  for (const word of scripts.match(/\w+/g)) uses.set(word, 1 + (uses.get(word) ?? 0));
  const unused = new Set();
  const binding = /(\w+)=Module\["\1"\]=wasmExports\["\w+"\](\.value>>>0)?;/g;
  // A name that is only declared and bound is there three times.
  text = text.replace(binding, (all, name) => (uses.get(name) > 3 ? all : unused.add(name) && ""));
  text = text.replace(/(?<=,)(\w+),/g, (all, name) => (unused.has(name) ? "" : all));
  return patch(text, "updateGOT(origExports);", "");
}

function patch(text, old, replacement) {
  if (!text.includes(old)) throw new Error(`Cannot find ${old}`);
  return text.replace(old, replacement);
}

const trim = {
  name: "trim",
  setup(bundler) {
    const unused = new Set(REPLACED.map(([filter]) => filter));
    for (const [filter, change] of REPLACED) {
      bundler.onLoad({ filter }, ({ path }) => {
        unused.delete(filter);
        return { contents: change(readFileSync(path, "utf8")) };
      });
    }
    bundler.onEnd(() => ({ errors: [...unused].map((filter) => ({ text: `No file is ${filter}` })) }));
  },
};

const common = { bundle: true, minify: true, outdir, nodePaths: [modules], logLevel: "error" };
const { info } = require("pyodide/pyodide-lock.json");

const page = await build({
  ...common,
  metafile: true,
  define: { "import.meta.url": '""' },
  entryPoints: ["boot.js", "style.css"].map((name) => join(source, name)),
  target: ["chrome105", "firefox115", "safari16"],
});
const withPyodide = {
  ...common,
  inject: [join(source, "offline.js")],
  define: { LOCK_FILE: JSON.stringify({ info, packages: {} }), "import.meta.url": '"given:/"' },
  external: ["node:*", "ws"],
  legalComments: "none", // notices.txt has them in full
};
// Without an origin only a classic worker starts. Pyodide knows one by its `importScripts`.
await build({
  ...withPyodide,
  entryPoints: [join(source, "guest.js")],
  define: { ...withPyodide.define, "globalThis.importScripts": "undefined" },
});
const { metafile } = await build({
  ...withPyodide,
  entryPoints: [join(source, "runtime.js")],
  format: "esm",
  plugins: [trim],
  metafile: true,
});

const used = Object.keys({ ...page.metafile.inputs, ...metafile.inputs }).map(
  (path) => path.match(/.*node_modules\/((@[^/]+\/)?[^/]+)/)?.[1],
);
writeFileSync(
  join(outdir, "packages.json"),
  JSON.stringify([...new Set(used.filter(Boolean))].sort()),
);

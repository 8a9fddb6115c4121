// Usage: node bundle.mjs NODE_MODULES BROWSER OUT. Bundles the scripts and the style sheet.
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, source, outdir] = process.argv.slice(2);
const require = createRequire(join(modules, "any.js"));
const script = (name) => join(source, "scripts", name);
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
];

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
  entryPoints: { boot: script("boot.js"), style: join(source, "styles", "style.css") },
  target: ["chrome105", "firefox115", "safari16"],
});
const withPyodide = {
  ...common,
  inject: [script("offline.js")],
  define: { LOCK_FILE: JSON.stringify({ info, packages: {} }), "import.meta.url": '"given:/"' },
  external: ["node:*", "ws"],
  legalComments: "none", // notices.txt has them in full
};
// Without an origin only a classic worker starts. Pyodide knows one by its `importScripts`.
await build({
  ...withPyodide,
  entryPoints: [script("worker.js")],
  define: { ...withPyodide.define, "globalThis.importScripts": "undefined" },
});
const { metafile } = await build({
  ...withPyodide,
  entryPoints: [script("runtime.js")],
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

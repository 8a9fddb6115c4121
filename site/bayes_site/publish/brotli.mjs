// Usage: node brotli.mjs FILE. Compresses the file in place.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, constants } from "node:zlib";

const [file] = process.argv.slice(2);
writeFileSync(
  file,
  brotliCompressSync(readFileSync(file), { params: { [constants.BROTLI_PARAM_LGWIN]: 23 } }),
);

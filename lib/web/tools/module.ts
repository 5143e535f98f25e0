// Builds the JavaScript module as a package: one script, its types and the WebAssembly.
// usage: module WASM FOLDER
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, web } from "./places.js";

const [wasm = "", folder = ""] = process.argv.slice(2);
const entry = join(web, "module/index.ts");

rmSync(folder, { recursive: true, force: true });
await build({
  entryPoints: [entry],
  outfile: join(folder, "boardgraph.js"),
  absWorkingDir: web,
  bundle: true,
  format: "esm",
  target: "es2022",
});
execFileSync(
  join(web, "node_modules/.bin/tsc"),
  ["--project", join(web, "module"), "--outDir", join(folder, "types")],
  { stdio: "inherit" },
);
copyFileSync(wasm, join(folder, "boardgraph.wasm"));
copyFileSync(join(root, "LICENSE"), join(folder, "LICENSE"));

const manifest = {
  name: "boardgraph",
  version: /^\s*version: '(.*)'/m.exec(readFileSync(join(root, "meson.build"), "utf8"))?.[1],
  description: "Chess-like games on any board",
  license: "GPL-2.0-or-later",
  type: "module",
  exports: {
    ".": { types: "./types/index.d.ts", default: "./boardgraph.js" },
    "./boardgraph.wasm": "./boardgraph.wasm",
  },
};
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

// Builds the playground as static files.
// usage: site WASM FOLDER
import { build, type BuildOptions, type Plugin } from "esbuild";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root, web } from "./places.js";
import { readWords } from "./words.js";

const [wasm = "", folder = ""] = process.argv.slice(2);
const site = join(web, "site");
const banner = "/* boardgraph: GNU GPL, version 2 or later. See licences.txt. */";
const packages = new Set<string>();

async function bundle(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [join(site, entry)],
    absWorkingDir: web,
    bundle: true,
    minify: true,
    target: ["chrome123", "firefox121", "safari17.5"],
    ...options,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs))
    packages.add(/^node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? "");
  return outputFiles[0]?.text ?? "";
}

/** See site/generated.d.ts. */
function generated(values: Record<string, unknown>): Plugin {
  return {
    name: "generated",
    setup(hooks) {
      hooks.onResolve({ filter: /^boardgraph:/ }, ({ path }) => ({ path, namespace: "generated" }));
      hooks.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({
        contents: JSON.stringify(values[path]),
        loader: "json",
      }));
    },
  };
}

function licences(): string {
  const theirs = [...packages]
    .filter(Boolean)
    .sort()
    .map(
      (path) =>
        `${path.replace("node_modules/", "")}\n\n${readFileSync(join(web, path, "LICENSE"), "utf8")}`,
    );
  return [`boardgraph\n\n${readFileSync(join(root, "LICENSE"), "utf8")}`, ...theirs].join(
    `\n${"-".repeat(80)}\n`,
  );
}

const plugins = [
  generated({
    "boardgraph:wasm": gzipSync(readFileSync(wasm), { level: 9 }).toString("base64"),
    "boardgraph:words": readWords(join(root, "docs")),
    "boardgraph:table-styles": await bundle("styles/element.css"),
  }),
];
const worker = await bundle("worker/main.ts", { plugins });
const files = {
  "boardgraph-rules.js": `${banner}\nwindow.boardgraphRules = ${JSON.stringify(worker)};\n`,
  "boardgraph-board.js": await bundle("element.ts", { plugins, banner: { js: banner } }),
  "playground.js": await bundle("page/main.ts", { plugins, banner: { js: banner } }),
  "playground.css": await bundle("styles/page.css"),
  "licences.txt": licences(),
};

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
for (const name of ["index.html", "icon.svg"]) copyFileSync(join(site, name), join(folder, name));

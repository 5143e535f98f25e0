// Modules that tools/site.ts makes while it builds.

declare module "boardgraph:wasm" {
  /** boardgraph.wasm, through gzip and base64. */
  const text: string;
  export default text;
}

declare module "boardgraph:words" {
  const words: import("./editor/word.js").Word[];
  export default words;
}

declare module "boardgraph:table-styles" {
  const css: string;
  export default css;
}

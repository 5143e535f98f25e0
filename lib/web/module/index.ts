// boardgraph for JavaScript, in a browser or under Node.
import { Library } from "./library.js";

export { BoardgraphError, type ErrorStatus } from "./error.js";
export type { Game } from "./game.js";
export {
  type GameOptions,
  Library,
  type SandboxOptions,
  type TranslateOptions,
  type Translation,
} from "./library.js";
export type { Move } from "./move.js";
export type { Position } from "./position.js";
export type { GameRecord } from "./records.js";
export * from "./types.js";

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    // The name is not a literal, so that a bundler for the browser leaves it alone.
    const name = "node:fs/promises";
    const files = (await import(name)) as { readFile(url: URL): Promise<BufferSource> };
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Loads the library, by default from the boardgraph.wasm beside this file. */
export async function load(wasm = new URL("boardgraph.wasm", import.meta.url)): Promise<Library> {
  return Library.from(await read(wasm));
}

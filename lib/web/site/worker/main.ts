// The worker: it loads the library, and answers each request inside a sandbox.
import compressedWasm from "boardgraph:wasm";
import { BoardgraphError } from "../../module/error.js";
import { Library } from "../../module/library.js";
import type { Failure, Reply, Request } from "../protocol.js";
import { createService } from "./service.js";

async function start(): Promise<ReturnType<typeof createService>> {
  const bytes = Uint8Array.from(atob(compressedWasm), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return createService(await Library.from(await new Response(stream).arrayBuffer()));
}

function describe(error: unknown): Failure {
  if (error instanceof BoardgraphError) {
    const { message, reason, status, file, line, column } = error;
    return { message, reason, status, file, line, column };
  }
  const message = `the rules could not be run (${error instanceof Error ? error.message : "unknown error"})`;
  return { message, reason: message, status: "crash", file: "", line: 0, column: 0 };
}

const service = start();

async function answer({ method, args }: Request): Promise<Reply> {
  try {
    const methods = (await service) as unknown as Record<string, (...args: unknown[]) => unknown>;
    return { value: methods[method]?.(...args) };
  } catch (error) {
    return { failure: describe(error), crashed: !(error instanceof BoardgraphError) };
  }
}

onmessage = async (event: MessageEvent<Request>) => {
  postMessage(await answer(event.data));
};

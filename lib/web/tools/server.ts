import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const types: Record<string, string | undefined> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves the files of one folder, and none below it, to this machine only. Port 0 is any free one. */
export async function serve(
  folder: string,
  port: number,
): Promise<{ server: Server; url: string }> {
  const server = createServer((request, response) => {
    const name = /^\/([\w][\w.-]*)?(\?|$)/.exec(request.url ?? "");
    const file = name?.[1] ?? "index.html";
    (name ? readFile(join(folder, file)) : Promise.reject(new Error("no such name"))).then(
      (body) =>
        response
          .writeHead(200, {
            "content-type": types[extname(file)] ?? "text/plain; charset=utf-8",
            "cache-control": "no-cache",
          })
          .end(body),
      () => response.writeHead(404, { "content-type": "text/plain" }).end("Not found\n"),
    );
  });
  await new Promise<void>((resolve, reject) =>
    server.once("error", reject).listen(port, "127.0.0.1", resolve),
  );
  return { server, url: `http://localhost:${(server.address() as AddressInfo).port}/` };
}

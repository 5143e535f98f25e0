// The module as it is built for users, and not its source.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./places.js";

export const moduleFolder = join(root, "build/js");
export const built = (await import(
  pathToFileURL(join(moduleFolder, "boardgraph.js")).href
)) as typeof import("../module/index.js");

import { join } from "node:path";

/** A script runs from a copy without types, so tools.sh says where the tree is. */
export const root = process.env.BOARDGRAPH_ROOT ?? process.cwd();
export const web = join(root, "lib/web");

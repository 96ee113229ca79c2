/** Under Node, importing the package starts it. */

import { readFile } from "node:fs/promises";
import { load } from "./index.js";

export * from "./index.js";

await load(await readFile(new URL("wasm/xxgame_bg.wasm", import.meta.url)));

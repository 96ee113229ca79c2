/** Shortest solutions of the 15-puzzle and its family. In a browser, await `load()` first. */

import init from "./wasm/xxgame.js";

export { XxgameError } from "./calls.js";
export * from "./puzzle.js";
export * from "./solver.js";
export type * from "./types.js";

/** Starts the WebAssembly module: the one given, or else the file beside this one. */
export async function load(module?: WebAssembly.Module | BufferSource): Promise<void> {
  await init({ module_or_path: module ?? new URL("wasm/xxgame_bg.wasm", import.meta.url) });
}

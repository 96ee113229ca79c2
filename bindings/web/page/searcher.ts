/** The page's end of one worker, which runs one call at a time. */

import type { Cost, Progress } from "../module/index.js";
import { notify } from "./dom.js";
import type { Call, Calls, Reply, Request } from "./messages.js";
import { tables } from "./storage.js";

const address = new URL("../module/wasm/xxgame_bg.wasm", import.meta.url);

/** Compiled once, for the page and all its workers. */
export const compiled: Promise<WebAssembly.Module> = fetch(address)
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));

export type Outcome<T> =
  { type: "done"; result: T } | Extract<Reply, { type: "failed" }> | { type: "cancelled" };

export interface RunOptions {
  onProgress?: (progress: Progress) => void;
  /** Large tables that the visitor has agreed to. */
  allowed?: Cost;
}

export class Searcher {
  #worker?: Worker;
  #settle?: (outcome: Outcome<never>) => void;

  /** Cancels the call before it. */
  run<C extends Call>(
    call: C,
    { onProgress, allowed }: RunOptions = {},
  ): Promise<Outcome<Calls[C["name"]]["gives"]>> {
    if (this.#settle) this.stop();
    return new Promise((resolve) => {
      const settle = (outcome: Outcome<never>): void => {
        this.#settle = undefined;
        resolve(outcome);
      };
      const hear = (reply: Reply): void => {
        if (reply.type === "progress") onProgress?.(reply.progress);
        else if (reply.type === "built") void tables.put(reply.name, reply.file);
        else if (reply.type === "damaged") {
          notify(
            "A stored table was damaged, so it was thrown away. The answers are not affected.",
          );
          void tables.remove(reply.name);
        } else {
          settle(reply as Outcome<never>);
          if (reply.type === "failed" && !reply.failure.kind) this.stop();
        }
      };
      this.#settle = settle;
      void Promise.all([compiled, tables.refresh()]).then(([module]) => {
        if (this.#settle !== settle) return;
        this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
        this.#worker.onmessage = (event) => this.#settle === settle && hear(event.data);
        this.#worker.onerror = () =>
          hear({
            type: "failed",
            failure: { message: "the solver could not start; reload the page" },
          });
        const request: Request = {
          call,
          module,
          tables: tables.files,
          allowedBytes: allowed?.bytes ?? 0,
        };
        this.#worker.postMessage(request);
      });
    });
  }

  get isBusy(): boolean {
    return this.#settle !== undefined;
  }

  /** Ends the worker, which also frees its memory. */
  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#settle?.({ type: "cancelled" });
  }

  cancel(): void {
    if (this.isBusy) this.stop();
  }
}

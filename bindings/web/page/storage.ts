/** Tables and the picture, in the browser's cache storage. What it refuses stays in memory. */

import { notify } from "./dom.js";

const TABLES = "xxgame-tables";
const PICTURES = "xxgame-pictures";

export class Folder extends EventTarget {
  readonly files = new Map<string, Blob>();

  constructor(
    readonly name: string,
    readonly content: string,
  ) {
    super();
  }

  /** Takes in what other tabs have stored. */
  async refresh(): Promise<void> {
    await this.#use(async (cache) => {
      for (const request of await cache.keys()) {
        const name = request.url.slice(request.url.lastIndexOf("/") + 1);
        const file = this.files.get(name) ?? (await (await cache.match(request))?.blob());
        if (file) this.files.set(name, file);
      }
    });
  }

  async put(name: string, file: Blob): Promise<void> {
    this.files.set(name, file);
    await this.#use((cache) => cache.put(name, new Response(file)));
  }

  async remove(name: string): Promise<void> {
    this.files.delete(name);
    await this.#use((cache) => cache.delete(name));
  }

  async clear(): Promise<void> {
    await Promise.all([...this.files.keys()].map((name) => this.remove(name)));
  }

  async #use(work: (cache: Cache) => Promise<unknown>): Promise<void> {
    try {
      await work(await caches.open(this.name));
    } catch (error) {
      const isFull = (error as Error).name === "QuotaExceededError";
      const cause = isFull ? "The browser's storage is full" : "The browser refuses storage";
      if (this.files.size > 0)
        notify(`${cause}, so ${this.content} will last only until you leave.`);
    }
    this.dispatchEvent(new Event("change"));
  }
}

export const tables = new Folder(TABLES, "the solver's tables");
export const pictures = new Folder(PICTURES, "your picture");

/** Each open tab holds a share of one lock, so that a new one can tell. */
export async function noticeOtherTabs(): Promise<void> {
  const held = (await navigator.locks.query()).held ?? [];
  if (held.some(({ name }) => name === TABLES)) {
    notify(
      "This page is open in another tab too. They share their tables, and each keeps its own board.",
    );
  }
  await navigator.locks.request(TABLES, { mode: "shared" }, () => new Promise(() => {}));
}

/** The visitor's own picture, which never leaves the browser unless they save a file. */

import type { Description } from "../module/index.js";
import { pictures } from "./storage.js";

const NAME = "picture";
const MOST_PIXELS = 1000;

class Picture extends EventTarget {
  url?: string;
  #bytes?: Uint8Array;

  /** A piece has its place only if the goal names every cell, and no two alike. */
  suits({ goal }: Description): boolean {
    return goal !== null && !goal.includes(null) && new Set(goal).size === goal.length;
  }

  bytesFor(board: Description): Uint8Array | undefined {
    return this.suits(board) ? this.#bytes : undefined;
  }

  async restore(): Promise<void> {
    await pictures.refresh();
    const file = pictures.files.get(NAME);
    if (file)
      await createImageBitmap(file).then(
        () => this.#show(file),
        () => this.remove(),
      );
  }

  /** Drawing it anew makes it small, and drops a photo's metadata. Throws if it is no image. */
  async choose(original: Blob): Promise<void> {
    const image = await createImageBitmap(original);
    const scale = Math.min(1, MOST_PIXELS / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(
      Math.ceil(image.width * scale),
      Math.ceil(image.height * scale),
    );
    const context = canvas.getContext("2d") as OffscreenCanvasRenderingContext2D;
    context.fillStyle = "#fff";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    const file = await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
    await pictures.put(NAME, file);
    await this.#show(file);
  }

  async remove(): Promise<void> {
    await pictures.remove(NAME);
    await this.#show(undefined);
  }

  async #show(file: Blob | undefined): Promise<void> {
    this.#bytes = file && new Uint8Array(await file.arrayBuffer());
    if (this.url) URL.revokeObjectURL(this.url);
    this.url = file && URL.createObjectURL(file);
    this.dispatchEvent(new Event("change"));
  }
}

export const picture = new Picture();

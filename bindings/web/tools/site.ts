/** Serves the built site on loopback and opens it in Chromium, for the tests and the benchmark. */

import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import sirv from "sirv";

/** Port 0 is any that is free. */
export async function serve(
  folder: string,
  port = 0,
): Promise<{ server: Server; address: string }> {
  const server = createServer(sirv(folder, { dev: true })).listen(port, "127.0.0.1");
  await once(server, "listening");
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}/` };
}

export function launchChromium(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? places.find(existsSync);
  if (!executablePath)
    throw new Error("Chromium is not on PATH; install it, or name it in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

/** `assemble FOLDER`: puts the static site together there, from what has been compiled. */

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { draw } from "../module/node.js";

if (!process.argv[2]) throw new Error("usage: assemble FOLDER");
const site = resolve(process.argv[2]);
const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const sha256 = (content: string | Buffer): string =>
  createHash("sha256").update(content).digest("base64");

rmSync(site, { recursive: true, force: true });
for (const folder of ["module", "page"]) {
  cpSync(here(`../${folder}`), join(site, folder), {
    recursive: true,
    filter: (path) => !/(\.d\.ts|node\.js)$/.test(path),
  });
}
for (const file of ["style.css", "icon.svg"]) cpSync(here(`../../page/${file}`), join(site, file));

// The player's script is the only inline one that the page's policy lets run.
const player = /<script>(.*)<\/script>/s.exec(draw("1 2/3 X", "html"))?.[1] ?? "";
const page = readFileSync(here("../../page/index.html"), "utf8");
writeFileSync(join(site, "index.html"), page.replace("PLAYER_HASH", `sha256-${sha256(player)}`));

// A service worker serves only what lies beside or below it.
const offline = readFileSync(join(site, "page/offline.js"), "utf8").replace("export {};", "");
rmSync(join(site, "page/offline.js"));
const paths = readdirSync(site, { recursive: true, encoding: "utf8" }).sort();
const files = paths.filter((path) => statSync(join(site, path)).isFile());
const contents = files.map((file) => readFileSync(join(site, file)));
const manifest = { version: sha256(Buffer.concat(contents)), files: ["./", ...files] };
writeFileSync(join(site, "offline.js"), `const SITE = ${JSON.stringify(manifest)};\n${offline}`);

const bytes = [...contents, offline].reduce((sum, content) => sum + gzipSync(content).length, 0);
console.log(`${site}: ${files.length + 1} files, ${(bytes / 1e6).toFixed(2)} MB gzipped`);

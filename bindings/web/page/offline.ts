/** The service worker, which keeps one whole version of the site for use without a network. */

/** `tools/assemble.ts` writes this above the script. */
declare const SITE: { version: string; files: string[] };

{
  const worker = self as unknown as ServiceWorkerGlobalScope;
  // Two copies of the site may share one origin.
  const prefix = `xxgame-site ${worker.registration.scope} `;
  const name = prefix + SITE.version;

  worker.addEventListener("install", (event) => {
    const requests = SITE.files.map((file) => new Request(file, { cache: "no-cache" }));
    event.waitUntil(caches.open(name).then((cache) => cache.addAll(requests)));
  });

  // A new version takes over only once the old one's tabs are closed, so no page mixes the two.
  worker.addEventListener("activate", (event) => {
    const tidy = async (): Promise<void> => {
      const stale = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
      await Promise.all(stale.map((key) => caches.delete(key)));
      await worker.clients.claim();
    };
    event.waitUntil(tidy());
  });

  worker.addEventListener("fetch", (event) => {
    const stored = caches
      .match(event.request, { cacheName: name, ignoreSearch: true })
      .catch(() => undefined);
    event.respondWith(stored.then((response) => response ?? fetch(event.request)));
  });
}

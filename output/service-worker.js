// Keeps the site's files on the device, so that it opens with no network. The sheets and other trees
// that the page links to are not kept.

/** @type {{version: string, files: string[], linked: string[]}} render/page/site.py fills this in. */
const RELEASE = JSON.parse(`{"version":"704660d647a6440a","files":["index.html","manifest.webmanifest","icon-192.png","icon-512.png"],"linked":["ready-made/cannot-lose/card.pdf","ready-made/cannot-lose/sheet.pdf","ready-made/cannot-lose/card-letter.pdf","ready-made/cannot-lose/sheet-letter.pdf","ready-made/cannot-lose/tree.json","ready-made/tarse-optimal/tree.json","ready-made/salet-optimal-hard/tree.json","ready-made/raise/tree.json","pocket/pocket.pdf","pocket/pocket-letter.pdf"]}`);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `guesstree ${scope} `;
const CACHE = PREFIX + RELEASE.version;

const NO_NETWORK = `<!doctype html><html lang="en"><title>No network</title>
<meta name="viewport" content="width=device-width"><meta name="color-scheme" content="light dark">
<body style="font: 1.125rem/1.5 sans-serif; margin: 2rem"><p>This file needs the network.
<p><a href="${scope}">Back to guesstree</a>`;

worker.addEventListener("install", (event) =>
  event.waitUntil(fillCache().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(fillCache().then(() => event.source?.postMessage("filled"))),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [url] = request.url.split(/[?#]/);
  if (!url.startsWith(scope)) return;
  const name = url.slice(scope.length) || "index.html";
  if (RELEASE.files.includes(name)) event.respondWith(stored(name, request));
  if (RELEASE.linked.includes(name) && request.mode === "navigate") {
    const headers = { "Content-Type": "text/html; charset=utf-8" };
    event.respondWith(
      fetch(request).catch(() => new Response(NO_NETWORK, { status: 503, headers })),
    );
  }
});

/** A body is copied, since browsers refuse to open a stored page that came by a redirect. */
async function fillCache() {
  const cache = await caches.open(CACHE);
  for (const name of RELEASE.files) {
    const response = await fetch(`${name}?${RELEASE.version}`, { cache: "reload" });
    if (!response.ok) throw new Error(`Cannot fetch ${name}.`);
    await cache.put(name, new Response(await response.blob()));
  }
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {string} name
 * @param {Request} request
 */
async function stored(name, request) {
  return (await caches.match(name, { cacheName: CACHE })) ?? fetch(request);
}

// Keeps the site's files on the device, so that it opens with no network. Other files, such as the
// sheets that the page links to, are left to the browser.

/** @type {{version: string, files: string[]}} guesstree/render/page/site.py fills this in. */
const RELEASE = JSON.parse(`$release`);

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `guesstree ${scope} `;
const CACHE = PREFIX + RELEASE.version;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  const name = url.slice(scope.length) || "index.html";
  if (url.startsWith(scope) && RELEASE.files.includes(name)) {
    event.respondWith(stored(name, event.request));
  }
});

/** A body is copied, since browsers refuse to open a stored page that came by a redirect. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const name of RELEASE.files) {
    const response = await fetch(`${name}?${RELEASE.version}`, { cache: "reload" });
    if (!response.ok) throw new Error(`Cannot fetch ${name}.`);
    await cache.put(name, new Response(await response.blob()));
  }
  await worker.skipWaiting();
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

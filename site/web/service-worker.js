// Keeps one whole release of the site, so that it works offline. `cargo site` fills in the first two values.

const RELEASE = '';
const FILES = ['index.html'];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** The start of the names of this site's caches. Other sites on the host share the same storage. */
const PREFIX = `gol ${scope} `;
const CACHE = PREFIX + RELEASE;

/**
 * Returns the address under which a file is cached. Some hosts redirect `index.html` to its folder, and a browser
 * refuses a redirected page from a cache.
 * @param {string} address
 */
const canonical = (address) => new URL(address, scope).href.replace(/[?#].*/, '').replace(/\/index\.html$/, '/');

const ADDRESSES = FILES.map(canonical);

/** Stores all of the release or none. The query gets past any cache that holds the last release. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(ADDRESSES.map((address) => `${address}?${RELEASE}`));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const kept = await caches.match(`${canonical(request.url)}?${RELEASE}`, { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method === 'GET' && ADDRESSES.includes(canonical(request.url))) event.respondWith(respond(request));
});

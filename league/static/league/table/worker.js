// Lets the table's page open without a network. The server puts `SETUP` in front of this file: the release,
// its files, and the start page.
// Tables and regulars each have a worker, with a `name` for its caches.
// Each release is a new worker with a cache of its own. The queue is not here.

// biome-ignore-all lint/correctness/noUndeclaredVariables: the server declares SETUP.

const CACHE = `${SETUP.name}-${SETUP.release}`;
const OWN_PAGE = new RegExp(`^${SETUP.start}([\\w-]+/)?$`);
const PATIENCE_MS = 2500;
const MOST_PAGES = 12;

const isPage = (request) => OWN_PAGE.test(new URL(request.url).pathname);
const olderCaches = async () => (await caches.keys()).filter((name) => name.startsWith(`${SETUP.name}-`) && name !== CACHE);

/** Only a page of this release: another's would lack its files here. */
async function keepPage(path, response) {
  if (!response.ok || response.headers.get("Hosnobe-Release") !== SETUP.release) return;
  const copy = response.clone();
  const cache = await caches.open(CACHE);
  await cache.put(path, copy);
  const sheets = (await cache.keys()).filter((page) => isPage(page) && !page.url.endsWith(SETUP.start));
  await Promise.all(sheets.slice(0, -MOST_PAGES).map((page) => cache.delete(page)));
}

async function fetchAndKeep(path, options) {
  const response = await fetch(path, options);
  if (response.status >= 500) throw new Error(`${response.status}`);
  await keepPage(path, response);
}

/** Fails as a whole on a weak signal, and then the older worker goes on. */
async function install() {
  await (await caches.open(CACHE)).addAll(SETUP.files);
  const paths = new Set([SETUP.start]);
  for (const name of await olderCaches()) {
    for (const page of (await (await caches.open(name)).keys()).filter(isPage)) paths.add(new URL(page.url).pathname);
  }
  for (const path of paths) await fetchAndKeep(path);
  await self.skipWaiting();
}

async function activate() {
  await Promise.all((await olderCaches()).map((name) => caches.delete(name)));
  await self.clients.claim();
}

const kept = (request) => caches.match(request, { ignoreVary: true });

/** The network first, so that a new release arrives; the kept page if that fails, is slow, or is not ours. */
async function openPage(event, path) {
  const fresh = fetch(event.request);
  event.waitUntil(fresh.then((response) => keepPage(path, response)).catch(() => null));
  const old = await kept(path);
  if (!old) return fresh;
  const ours = fresh.then((response) => (response.headers.has("Hosnobe-Release") ? response : old), () => old);
  return Promise.race([ours, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, old))]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  const path = event.data.keep;
  // The browser has only just loaded it, and need not do so again.
  event.waitUntil(kept(path).then((page) => page ?? fetchAndKeep(path, { cache: "force-cache" })));
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && isPage(request)) event.respondWith(openPage(event, pathname));
  else if (pathname.startsWith("/static/")) event.respondWith(kept(pathname).then((file) => file ?? fetch(request)));
});

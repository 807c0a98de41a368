// The service worker. The build puts VERSION and FILES before this.
// The network always comes first, so that nobody who is online reads an old page.

const SITE = new URL(".", location.href);
const PREFIX = `dicepress ${SITE.pathname} `;
const CACHE = PREFIX + VERSION;
const AT_ONCE = 6;
const PATIENCE_MS = 4000;
// On the author's own machine a slow answer is a build in progress, and worth the wait.
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(SITE.hostname);

/** @param {string | URL} address */
function keyOf(address) {
  const path = new URL(address, SITE).pathname;
  return path.endsWith("/") ? `${path}index.html` : /\.[^/]*$/.test(path) ? path : `${path}.html`;
}

async function dropOtherBuilds() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(names.map((name) => caches.delete(name)));
}

// A copy of the response, since one that was redirected may not answer a navigation.
/** @type {(address: string | URL, response: Response) => Promise<void>} */
async function store(address, response) {
  const cache = await caches.open(CACHE);
  if (response.status === 200) await cache.put(keyOf(address), new Response(response.body, response));
  else if ([401, 403, 404, 410].includes(response.status)) await cache.delete(keyOf(address));
}

// The old build goes first: a page that has become secret must not outlast a download that fails halfway.
async function install() {
  await dropOtherBuilds();
  const waiting = [...FILES];
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (let file = waiting.pop(); file; file = waiting.pop()) {
        const address = new URL(file, SITE);
        await store(address, await fetch(address, { cache: "no-cache" }));
      }
    }),
  );
  await skipWaiting();
}

/** @type {(event: FetchEvent) => Promise<Response>} */
async function answer(event) {
  const { request } = event;
  const stored = () => caches.match(keyOf(request.url), { cacheName: CACHE });
  const fresh = fetch(request, { cache: "no-cache" }).then((response) => {
    event.waitUntil(store(request.url, response.clone()).catch(() => {}));
    return response;
  });
  event.waitUntil(fresh.catch(() => {}));
  const late = new Promise((resolve) => isLocal || setTimeout(resolve, PATIENCE_MS)).then(
    async () => (await stored()) ?? fresh,
  );
  return Promise.race([fresh, late]).catch(async () => (await stored()) ?? Response.error());
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherBuilds().then(() => clients.claim())));
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SITE.href) && !/\.(pdf|epub)$/.test(keyOf(url)))
    event.respondWith(answer(event));
});

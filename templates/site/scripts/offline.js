// The service worker, which keeps one whole build of the site. formats/site/offline.py puts KEPT before this.
// Before each page it asks the host which build is current. A page then gets the scripts of its own build, and no other's.

const SITE = new URL(".", location.href);
// Caches belong to the whole host, where other sites may keep theirs.
const PREFIX = `dicepress ${SITE.pathname} `;
const TABS = `${PREFIX}tabs`;
const LIST = new URL("offline.json", SITE);
const MOST_TABS = 200;
const AT_ONCE = 6;
const ANSWER_MS = 1000;
const PAGE_MS = 2000;
const FILE_MS = 120_000;
const UPLOAD_MS = 24 * 60 * 60 * 1000;
const GONE_OR_LOCKED = [401, 403, 404, 410];
// In place of a version: the page came straight from the host, and so does all that it loads.
const LIVE = "live";

class WrongFile extends Error {}

/** @param {Build} build */
const cacheOf = (build) => caches.open(PREFIX + build.version);
/** @param {string} name */
const isSearch = (name) => name === "titles.js" || name.startsWith("pagefind/");
/** @param {string} name */
const isCode = (name) => /\.(js|css)$/.test(name) && !isSearch(name);

/** @param {string} address */
function nameOf(address) {
  const path = decodeURIComponent(new URL(address).pathname.slice(SITE.pathname.length));
  return /(^|\/)$/.test(path) ? `${path}index.html` : /\.[^/]*$/.test(path) ? path : `${path}.html`;
}

// With its digest in its address, a file that has not changed is found in the last build's cache.
/** @type {(build: Build, name: string) => URL} */
const addressOf = (build, name) =>
  new URL(`${name.split("/").map(encodeURIComponent).join("/")}?${build.files[name]}`, SITE);

// Hosts add scripts to pages, so a page names its own digest. They also compress pictures.
/** @type {(name: string, digest: string, response: Response) => Promise<boolean>} */
async function isGenuine(name, digest, response) {
  if (name.endsWith(".html")) return (await response.text()).includes(digest);
  const summed = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  const found = Array.from(summed, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return found.startsWith(digest) || Boolean(response.headers.get("Content-Type")?.startsWith("image/"));
}

/** @type {(build: Build, name: string) => Promise<Response>} */
async function download(build, name) {
  const options = { cache: /** @type {const} */ ("no-cache"), signal: AbortSignal.timeout(FILE_MS) };
  const response = await fetch(addressOf(build, name), options);
  if (response.status >= 500) throw new Error(`the host could not send ${name}`);
  if (!response.ok || !(await isGenuine(name, build.files[name], response.clone())))
    throw new WrongFile(`${name} is not the file that was built`);
  // A copy, since a response that was redirected may not answer a navigation.
  return new Response(response.body, response);
}

/** @type {(build: Build, name: string) => Promise<Response>} */
async function fileOf(build, name) {
  const address = addressOf(build, name);
  const held = await caches.match(address);
  if (held) return held;
  const response = await download(build, name);
  // A device with no room left can still show the file.
  await (await cacheOf(build)).put(address, response.clone()).catch(() => {});
  return response;
}

/** @type {(names: string[], action: (name: string) => Promise<unknown>) => Promise<unknown>} */
function forEach(names, action) {
  const waiting = [...names];
  return Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (let name = waiting.pop(); name; name = waiting.pop()) await action(name);
    }),
  );
}

// If any file fails, so does this, and the last worker goes on with its copy. The next visit fetches only the rest.
async function install() {
  const cache = await cacheOf(KEPT);
  await forEach(Object.keys(KEPT.files), async (name) => {
    const address = addressOf(KEPT, name);
    if (await cache.match(address)) return;
    const response =
      (await caches.match(address)) ?? (!KEPT.once_seen.includes(name) && (await download(KEPT, name)));
    if (response) await cache.put(address, response);
  });
  await skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(PREFIX) && ![TABS, PREFIX + KEPT.version].includes(name),
  );
  await Promise.all(others.map((name) => caches.delete(name)));
  await clients.claim();
  for (const { id } of await clients.matchAll()) await noteTab(id, (await versionIn(id)) ?? KEPT.version);
}

// Which build each tab shows is kept in a cache, since the browser stops an idle worker.
/** @type {(id: string, version: string) => Promise<void>} */
async function noteTab(id, version) {
  const tabs = await caches.open(TABS);
  await tabs.put(new URL(`?${id}`, SITE), new Response(version)).catch(() => {});
  for (const oldest of (await tabs.keys()).slice(0, -MOST_TABS)) await tabs.delete(oldest);
}
/** @param {string} id */
const versionIn = async (id) => (await caches.match(new URL(`?${id}`, SITE), { cacheName: TABS }))?.text();

/** @type {(version: string) => Promise<SeenBuild | undefined>} */
const seenBuild = async (version) => (await caches.match(LIST, { cacheName: PREFIX + version }))?.json();

// Nothing, if the site has moved, gone or been locked. An error's page or a hotel's is no JSON, and so throws.
/** @type {() => Promise<Build | undefined>} */
async function buildOnHost() {
  const signal = AbortSignal.timeout(ANSWER_MS);
  const response = await fetch(LIST, { cache: "no-cache", redirect: "manual", signal });
  if (response.type === "opaqueredirect" || GONE_OR_LOCKED.includes(response.status)) return undefined;
  const build = await response.json();
  if (!build.version || !build.files) throw new Error("this is no list of a build");
  return build;
}

// A newer page is shown once every script that it may ask for is here, while the new worker fetches the rest.
// Nothing, if after a day the files still differ from their list: that is no upload in progress, but a host that alters them.
/** @type {(build: Build, name: string) => Promise<Response | undefined>} */
async function newerPage(build, name) {
  registration.update().catch(() => {});
  const { since } = (await seenBuild(build.version)) ?? { since: Date.now() };
  await (await cacheOf(build)).put(LIST, new Response(JSON.stringify({ ...build, since })));
  const changed = Object.keys(build.files).filter(
    (file) => isCode(file) && build.files[file] !== KEPT.files[file],
  );
  try {
    const [page] = await Promise.all([fileOf(build, name), forEach(changed, (file) => fileOf(build, file))]);
    return page;
  } catch (error) {
    if (error instanceof WrongFile && Date.now() - since > UPLOAD_MS) return undefined;
    throw error;
  }
}

/** @type {(request: Request, name: string) => Promise<[string, Response]>} */
async function currentPage(request, name) {
  const build = await buildOnHost();
  if (build?.files[name]) {
    const page = await (build.version === KEPT.version ? fileOf(KEPT, name) : newerPage(build, name));
    if (page) return [build.version, page];
  }
  const response = await fetch(request);
  if (response.status >= 500) throw new Error(`the host could not send ${name}`);
  return [LIVE, response];
}

/** @type {(event: FetchEvent, name: string) => Promise<Response>} */
async function answerPage({ request, resultingClientId }, name) {
  const kept = KEPT.files[name] && (await caches.match(addressOf(KEPT, name)));
  /** @type {Promise<never>} */
  const tooLate = new Promise((_, reject) => kept && setTimeout(reject, PAGE_MS));
  const [version, page] = await Promise.race([currentPage(request, name), tooLate]).catch(
    () => /** @type {const} */ ([kept ? KEPT.version : LIVE, kept]),
  );
  await noteTab(resultingClientId, version);
  return page || fetch(request);
}

/** @type {(event: FetchEvent, name: string) => Promise<Response>} */
async function answerFile({ request, clientId }, name) {
  // The index is in many parts, so it is searched only in the build that is whole.
  const version = (!isSearch(name) && (await versionIn(clientId))) || KEPT.version;
  if (version === LIVE) return fetch(request, { cache: "no-cache" });
  const build = version === KEPT.version ? KEPT : await seenBuild(version);
  // This tab has outlived its build, and today's dice would not match its tables.
  if (!build && isCode(name) && request.destination === "script")
    return new Response("location.reload();", { headers: { "Content-Type": "text/javascript" } });
  return (build ?? KEPT).files[name] ? fileOf(build ?? KEPT, name) : fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { method, url, mode } = event.request;
  if (method !== "GET" || !url.startsWith(SITE.href)) return;
  const name = nameOf(url);
  if (/\.(pdf|epub)$/.test(name)) return;
  const answer = mode === "navigate" ? answerPage(event, name) : answerFile(event, name);
  // Should the browser's storage fail, the host's file will do, unless it may be another build's script.
  event.respondWith(isCode(name) ? answer : answer.catch(() => fetch(event.request)));
});

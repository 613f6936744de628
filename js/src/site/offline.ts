// The service worker, which serves what `page.ts` has kept. JupyterLite's may follow it in its file.

interface FetchEvent extends Event {
  request: Request;
  respondWith(answer: Promise<Response>): void;
}

declare const skipWaiting: () => void;

/** How long a page may take to come, before the kept one is shown. */
const PATIENCE_MS = 4000;
/** These folders are named after what they hold, so a kept file is never stale. */
const LASTING = /\/static\/isolate-|\/pyodide\/v\d/;

async function page(request: Request): Promise<Response> {
  const address = new URL(request.url);
  const folder = address.origin + address.pathname.replace(/index\.html$/, "");
  if (await caches.match(`${folder}/`)) return Response.redirect(`${folder}/`);
  const kept = await caches.match(folder);
  if (!kept) return fetch(request);
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" }).then(
    (answer) => (answer.status < 500 ? answer : kept),
    () => kept,
  );
  return Promise.race([fresh, new Promise<Response>((use) => setTimeout(use, PATIENCE_MS, kept))]);
}

async function lasting(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const asked = event as FetchEvent;
  const { request } = asked;
  if (request.mode === "navigate") asked.respondWith(page(request));
  else if (LASTING.test(request.url)) asked.respondWith(lasting(request));
});

export {};

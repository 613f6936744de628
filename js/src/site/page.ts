// The entry point of a site's page: the board over Python in a worker, kept for use offline.

import type { View } from "../protocol";
import { WorkerModel } from "./model";
import "./page.css";
import { VisitorsFiles } from "./storage";

/** What `isolate site` writes into each page. Addresses are from the `top` of the site. */
interface Settings {
  top: string;
  version: string;
  pyodide: string;
  offline: string[];
  hasNotebooks: boolean;
  lesson: string;
  view: View;
}

const settings: Settings = JSON.parse(document.getElementById("isolate-page")?.textContent ?? "");
const top = new URL(settings.top, location.href);
const LAST_VIEW = `isolate-view ${location.pathname}`;

/** Find how the visitor left this build of the page. Only a reload comes back to another tab. */
function lastView(): View | null {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    const tab = arrival?.type === "reload" ? sessionStorage.getItem(LAST_VIEW) : null;
    const kept = localStorage.getItem(`${LAST_VIEW} ${tab ?? settings.view.tab}`);
    const { version, view } = JSON.parse(kept ?? "{}");
    return version === settings.version ? view : null;
  } catch {
    return null;
  }
}

function remember(view: View): void {
  if (view.mode !== "play" && view.mode !== "lesson") return;
  const kept = { version: settings.version, view: { ...view, notice: null } };
  try {
    sessionStorage.setItem(LAST_VIEW, `${view.tab}`);
    localStorage.setItem(`${LAST_VIEW} ${view.tab}`, JSON.stringify(kept));
  } catch {
    // It only saves a moment at the next visit.
  }
}

/** Put this build's files where the service worker finds them, and drop any earlier build's. */
async function keepForOffline(): Promise<void> {
  if (!navigator.serviceWorker) return; // A browser allows none over plain HTTP.
  await navigator.serviceWorker.register(new URL("service-worker.js", top));
  const prefix = `isolate ${top.pathname} `;
  const name = prefix + settings.version;
  const cache = await caches.open(name);
  if (!(await cache.keys()).length)
    await cache.addAll(settings.offline.map((address) => request(new URL(address, top))));
  for (const other of await caches.keys()) {
    if (other.startsWith(prefix) && other !== name) await caches.delete(other);
  }
}

/** Ask for a file. Only pages change under the same address. */
function request(address: URL): Request {
  return new Request(address, { cache: address.pathname.endsWith("/") ? "no-cache" : "default" });
}

/** Offer what a visitor made in this site's notebooks, now that it has none to open them in. */
async function offerOtherFiles(files: VisitorsFiles): Promise<void> {
  const others = await files.others();
  if (!others.size) return;
  const list = document.createElement("details");
  const summary = document.createElement("summary");
  list.className = "iso-old-files";
  summary.textContent = "Your files from this site's notebooks";
  list.append(summary);
  for (const [path, blob] of others) {
    const link = { href: URL.createObjectURL(blob), download: path, textContent: path };
    list.append(Object.assign(document.createElement("a"), link));
  }
  document.body.append(list);
}

const files = new VisitorsFiles(top);
const start = { pyodide: new URL(settings.pyodide, top).href, lesson: settings.lesson };
const model = new WorkerModel(start, lastView() ?? settings.view, files);
model.onView = (view) => {
  model.onView = remember;
  remember(view);
  keepForOffline().catch(console.warn); // Not sooner, or the first visit would fetch it all twice.
};

const links = document.querySelector("nav");
const board = new URL("board.js", import.meta.url).href;
const { showAsPage }: typeof import("../hosts/notebook") = await import(board);
showAsPage(model);
if (links) document.body.prepend(links);
const here = links?.querySelector<HTMLElement>("[aria-current]");
if (here) links?.scrollTo(here.offsetLeft + (here.offsetWidth - links.offsetWidth) / 2, 0);
if (!settings.hasNotebooks) offerOtherFiles(files).catch(console.warn);

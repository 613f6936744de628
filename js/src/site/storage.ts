// A visitor's files, in the database and the form in which JupyterLite keeps them. So the pages and
// a site's notebooks share their games and progress, whichever of them the site had first.

import type { Files } from "./messages";

const STORE = "files";
const GAMES = "recent-games";
const PROGRESS = "my-progress.json";

interface Entry {
  type: string;
  format: string;
  content: unknown;
  last_modified: string;
}

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function bytesOf({ format, content }: Entry): Uint8Array<ArrayBuffer> {
  if (format === "base64") return Uint8Array.from(atob(`${content}`), (byte) => byte.charCodeAt(0));
  return new TextEncoder().encode(format === "json" ? JSON.stringify(content) : `${content}`);
}

function entryOf(path: string, bytes: Uint8Array | null) {
  const now = new Date().toISOString();
  const kind = bytes
    ? { type: "file", format: "text", content: new TextDecoder().decode(bytes) }
    : { type: "directory", format: "json", content: null };
  const times = { created: now, last_modified: now };
  const name = path.split("/").at(-1);
  return {
    name,
    path,
    mimetype: "text/plain",
    size: bytes?.length,
    writable: true,
    ...kind,
    ...times,
  };
}

const isGame = (path: string) => path.startsWith(`${GAMES}/`) && path.endsWith(".isolate");

export class VisitorsFiles {
  private readonly name: string;
  /** When each file that the worker has was saved. A game's file never changes. */
  private readonly known = new Map<string, string>();
  private unsaved: Files = {};

  constructor(top: URL) {
    this.name = `JupyterLite Storage - ${top.pathname}`;
  }

  /** Read what has changed since the last time, as it will if another tab is open on the site. */
  news(): Promise<Files> {
    return this.within("readonly", async (store) => {
      const paths = new Set((await result(store.getAllKeys())).map(String));
      const files: Files = {};
      for (const path of this.known.keys()) {
        if (!paths.has(path) && isGame(path)) files[path] = null;
      }
      for (const path of Object.keys(files)) this.known.delete(path);
      for (const path of paths) {
        if (path !== PROGRESS && (!isGame(path) || this.known.has(path))) continue;
        if (path in this.unsaved) continue;
        const entry: Entry = await result(store.get(path));
        if (entry.last_modified !== this.known.get(path)) files[path] = bytesOf(entry);
        this.known.set(path, entry.last_modified);
      }
      return files;
    });
  }

  /** Save these files, and any that could not be saved before. */
  async save(files: Files): Promise<void> {
    Object.assign(this.unsaved, files);
    const saved = await this.within("readwrite", async (store) => {
      const times = new Map<string, string>();
      store.put(entryOf(GAMES, null), GAMES);
      for (const [path, bytes] of Object.entries(this.unsaved)) {
        const entry = entryOf(path, bytes);
        if (bytes) store.put(entry, path);
        else store.delete(path);
        times.set(path, entry.last_modified);
      }
      return times;
    });
    for (const [path, time] of saved) this.known.set(path, time);
    this.unsaved = {};
  }

  /** Read the files that the pages have no use for, such as a visitor's notebooks. */
  others(): Promise<Map<string, Blob>> {
    return this.within("readonly", async (store) => {
      const files = new Map<string, Blob>();
      for (const path of (await result(store.getAllKeys())).map(String)) {
        if (path === PROGRESS || path.startsWith(GAMES)) continue;
        const entry: Entry = await result(store.get(path));
        if (entry.type !== "directory") files.set(path, new Blob([bytesOf(entry)]));
      }
      return files;
    });
  }

  /** Do some work in one transaction, and wait until that has been committed. */
  private async within<T>(
    mode: IDBTransactionMode,
    work: (store: IDBObjectStore) => Promise<T>,
  ): Promise<T> {
    const database = await this.open();
    try {
      const transaction = database.transaction(STORE, mode);
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const [value] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
      return value;
    } finally {
      database.close();
    }
  }

  /** Open the database. JupyterLite may have made it for its settings, with no store for files. */
  private async open(version?: number): Promise<IDBDatabase> {
    const request = indexedDB.open(this.name, version);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await result(request);
    if (database.objectStoreNames.contains(STORE)) return database;
    database.close();
    return this.open(database.version + 1);
  }
}

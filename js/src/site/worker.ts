// The worker in which Python runs, so that the page stays responsive while the engine thinks.

import type { Answer, Files, Request, Start } from "./messages";

const DRIVE = "/drive/";
const LIBRARY = "/isolate";

interface FileSystem {
  mkdirTree(path: string): void;
  writeFile(path: string, content: Uint8Array): void;
  readFile(path: string): Uint8Array;
  analyzePath(path: string): { exists: boolean };
  rename(from: string, to: string): void;
  unlink(path: string): void;
}

interface Visit {
  view(): string;
  handle(message: string): string;
}

interface Pyodide {
  FS: FileSystem;
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  runPython(code: string): void;
  pyimport(module: string): { Visit(lesson: string, redraw: () => void): Visit };
}

const tell: (answer: Answer) => void = postMessage;

function fail(cause: unknown): void {
  const text = cause instanceof Error ? cause.message : `${cause}`;
  // Python's tracebacks end with what went wrong.
  tell({ files: {}, failure: text.trim().split("\n").at(-1) ?? "" });
}

/** Report the failures that Pyodide would only log, and suit a server that knows no `.wasm`. */
function watchLoading(): void {
  const plainFetch = fetch;
  self.fetch = async (address) => {
    const name = `${address}`.split("/").at(-1);
    const answer = await plainFetch(address).catch(() => null);
    if (answer?.ok) return answer;
    const cause = answer ? `the server answered ${answer.status}` : "there is no connection";
    fail(`${name} did not load: ${cause}.`);
    return new Promise(() => {});
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    const headers = { "Content-Type": "application/wasm" };
    const answer = await source;
    const isTyped = answer.headers.get("Content-Type") === headers["Content-Type"];
    const typed = isTyped ? answer : new Response(answer.body, { headers });
    return instantiateStreaming(typed, imports).catch((error) => {
      fail(error);
      throw error;
    });
  };
}

async function loadPython(script: string): Promise<Pyodide> {
  if (!("WebAssembly" in self)) throw new Error("This browser has no WebAssembly.");
  watchLoading();
  const archive = fetch(new URL("python.zip", import.meta.url)).then((zip) => zip.arrayBuffer());
  const { loadPyodide } = await import(script);
  const python: Pyodide = await loadPyodide({ indexURL: new URL(".", script).href });
  python.unpackArchive(await archive, "zip", { extractDir: LIBRARY });
  python.runPython(`import sys; sys.path.append("${LIBRARY}")`);
  return python;
}

/** Python's drive, which is in memory. Every save ends in a rename, so that shows what is new. */
class Drive {
  private changed = new Set<string>();
  private readonly unlink: FileSystem["unlink"];

  constructor(
    private readonly system: FileSystem,
    onChange: () => void,
  ) {
    const { rename, unlink } = system;
    const note = (path: string) => {
      if (!path.startsWith(DRIVE) || path.endsWith(".part")) return;
      this.changed.add(path.slice(DRIVE.length));
      onChange();
    };
    this.unlink = unlink;
    system.mkdirTree(DRIVE);
    system.rename = (from, to) => {
      rename(from, to);
      note(to);
    };
    system.unlink = (path) => {
      unlink(path);
      note(path);
    };
  }

  put(files: Files): void {
    for (const [name, content] of Object.entries(files)) {
      const path = DRIVE + name;
      this.system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      if (this.system.analyzePath(path).exists) this.unlink(path);
      if (content) this.system.writeFile(path, content);
    }
  }

  takeChanges(): Files {
    const files: Files = {};
    for (const name of this.changed) {
      const { exists } = this.system.analyzePath(DRIVE + name);
      files[name] = exists ? this.system.readFile(DRIVE + name) : null;
    }
    this.changed.clear();
    return files;
  }
}

/** Load Python, and return what deals with each request. */
async function start({ pyodide, lesson }: Start): Promise<(request: Request) => void> {
  const python = await loadPython(pyodide);
  const drive = new Drive(python.FS, answerSoon);
  let visit: Visit | null = null;
  let isDue = false;

  /** Send the view and the saved files once Python has returned, and before it thinks again. */
  function answerSoon(): void {
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      if (visit) tell({ view: visit.view(), files: drive.takeChanges() });
    });
  }

  return ({ files, message }) => {
    drive.put(files);
    visit ??= python.pyimport("isolate_widget.sharing.site.visit").Visit(lesson, answerSoon);
    const reply = message ? visit.handle(message) : "null";
    if (reply !== "null") tell({ reply, files: drive.takeChanges() });
    answerSoon();
  };
}

self.onmessage = ({ data }: MessageEvent<Start>) => {
  const started = start(data);
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    started.then((deal) => deal(data)).catch(fail);
  };
};

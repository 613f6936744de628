// A JupyterLab plugin that shows the board as soon as play.ipynb or learn.ipynb opens, and again
// after a restart. The `isolate` command loads it for its own server only. It runs one cell, if
// that is as shipped, and keeps stray keys from that cell. On a site it also opens the front
// notebook, and runs a teacher's notebooks as far as their first board.

/** The code of the board's cell, by the notebook's name. */
declare const BOARD_CELLS: Record<string, string>;

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
/** In a window narrower than this, the file browser would crowd out the board. */
const NARROW_PX = 950;

/** A window with a side shorter than this is a phone's. */
const PHONE_PX = 500;
/** The keys with which Lab would change a cell's type, or cut, merge or delete the cell. */
const HARMFUL_KEY = /^[rmxd1-6]$/i;
const GUARD = { editable: false, deletable: false };

const STARTING = "Python is starting in your browser. The board may take up to a minute.";
const NO_FILES =
  "Here notebooks cannot open files, and nothing is kept. Use an https address and a window that is not private.";

interface Signal {
  connect(slot: () => void): void;
}

/** What `isolate site` puts in the page's settings. */
interface Launch {
  front: string;
  run: string[];
}

interface Cell {
  cell_type: string;
  source: string | string[];
  outputs?: { data?: Record<string, { model_id?: string }> }[];
}

interface SharedCell {
  id: string;
  cell_type: string;
  source: string;
  setMetadata(name: string, value: unknown): void;
}

interface SharedNotebook {
  cells: SharedCell[];
  insertCell(index: number, cell: object): void;
  deleteCell(index: number): void;
}

interface Kernel {
  requestCommInfo(request: object): Promise<{ content: { comms?: object } }>;
}

interface Session {
  ready: Promise<void>;
  session: { kernel: Kernel | null } | null;
  statusChanged: { connect(slot: (session: Session, status: string) => void): void };
}

interface Panel {
  context?: { path: string; ready: Promise<void>; save(): Promise<void> };
  content: {
    activeCellIndex: number;
    widgets: { node: HTMLElement }[];
    node: HTMLElement;
    model: { toJSON(): { cells: Cell[] }; sharedModel: SharedNotebook };
  };
  sessionContext?: Session;
}

interface App {
  restored: Promise<void>;
  shell: { currentWidget: Panel | null; currentChanged?: Signal; collapseLeft?(): void };
  commands: { execute(command: string, options?: object): Promise<unknown> };
}

const settings = document.getElementById("jupyter-config-data")?.textContent ?? "{}";
const SITE: Launch | undefined = JSON.parse(settings).isolateLaunch;

/** Notebooks that the user left before their board was shown. */
const postponed = new WeakSet<Panel>();

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

/** Bring back the board's cell if a stray key has changed its type or deleted it, and guard it. */
function mend(notebook: SharedNotebook, code: string): void {
  const { cells } = notebook;
  // The keys 1 to 6 also make the first line a heading.
  const at = cells.findIndex(({ source }) => source.replace(/^#+ /, "") === code);
  const found = cells[at];
  if (found?.cell_type === "code" && found.id === "board") {
    for (const [name, value] of Object.entries(GUARD)) found.setMetadata(name, value);
    return;
  }
  const hasOtherCode = cells.some((cell) => cell.cell_type === "code" && cell.source.trim());
  if (!found && hasOtherCode) return;
  if (found) notebook.deleteCell(at);
  const cell = { id: "board", cell_type: "code", source: code, metadata: GUARD };
  notebook.insertCell(found ? at : Math.min(1, cells.length), cell);
}

/** Send a harmful key that is typed beside the board to the board. */
function guardKeys({ content }: Panel): void {
  const onKey = (event: KeyboardEvent) => {
    const cell = content.model.sharedModel.cells[content.activeCellIndex];
    const isTyping = (event.target as Element).closest(".iso-root, input, [contenteditable=true]");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey);
    if (cell?.id !== "board" || isTyping || !isPlain || !HARMFUL_KEY.test(event.key)) return;
    event.stopPropagation();
    const current = content.node.querySelector<HTMLElement>("[role=gridcell][tabindex='0']");
    current?.focus({ preventScroll: true });
    current?.dispatchEvent(new KeyboardEvent("keydown", event));
  };
  content.node.addEventListener("keydown", onKey, { capture: true });
}

/** Run the cells that may be run, in order, until one shows a widget. */
async function showBoard(app: App, panel: Panel, mayRun: (cell: Cell) => boolean): Promise<void> {
  await Promise.all([panel.context?.ready, panel.sessionContext?.ready]);
  const kernel = panel.sessionContext?.session?.kernel;
  if (!kernel) return;
  // JupyterLite never answers a request for its comms.
  const info = SITE ? null : await kernel.requestCommInfo({ target_name: "jupyter.widget" });
  const comms = info?.content.comms ?? {};
  const cells = () => panel.content.model.toJSON().cells;
  const widgets = (cell?: Cell) => cell?.outputs?.flatMap((out) => out.data?.[WIDGET_VIEW] ?? []);
  const isLive = (cell: Cell) => widgets(cell)?.some(({ model_id }) => `${model_id}` in comms);
  const live = cells().findIndex((cell) => mayRun(cell) && isLive(cell));
  if (live >= 0) return bringForward(app, panel, live);

  for (const [index, cell] of cells().entries()) {
    if (!mayRun(cell)) continue;
    // The command runs a cell of whichever notebook is in front.
    if (app.shell.currentWidget !== panel) {
      postponed.add(panel);
      return;
    }
    panel.content.activeCellIndex = index;
    await app.commands.execute("notebook:run-cell");
    if (!widgets(cells()[index])?.length) continue;
    // Saving the output is what lets a reloaded page find the same board again.
    await panel.context?.save();
    return bringForward(app, panel, index);
  }
}

/** Scroll to the board and give it the keys, once it has been drawn. */
async function bringForward(app: App, panel: Panel, index: number): Promise<void> {
  const find = (selector: string) =>
    panel.content.widgets[index]?.node.querySelector<HTMLElement>(`.iso-root ${selector}`);
  for (let tries = 0; tries < 200 && !find("[role=grid]"); tries++) await pause(25);
  if (app.shell.currentWidget !== panel || document.activeElement?.closest(".iso-root")) return;
  find(".iso-frame")?.scrollIntoView({ block: "start" });
  find("[role=gridcell][tabindex='0']")?.focus({ preventScroll: true });
  if (Math.min(innerWidth, innerHeight) < PHONE_PX) find(".iso-expand")?.click();
}

function activate(app: App): void {
  const seen = new WeakSet<Panel>();
  let isFirst = true;
  const look = () => {
    const panel = app.shell.currentWidget;
    const path = panel?.context?.path ?? "";
    const code = BOARD_CELLS[path];
    const isTeachers = SITE?.run.includes(path);
    if (!(code || isTeachers) || !panel?.sessionContext) return;
    const mayRun = (cell: Cell) =>
      isTeachers ? cell.cell_type === "code" : [cell.source].flat().join("") === code;
    const show = async () => {
      await panel.context?.ready;
      if (code && !isTeachers) mend(panel.content.model.sharedModel, code);
      await explained(app, showBoard(app, panel, mayRun));
    };
    if (postponed.delete(panel) || !seen.has(panel)) void show();
    if (seen.has(panel)) return;
    seen.add(panel);
    guardKeys(panel);
    if (isFirst || innerWidth < NARROW_PX) app.shell.collapseLeft?.();
    isFirst = false;

    let hasRestarted = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      hasRestarted ||= status.endsWith("restarting");
      if (!hasRestarted || status !== "idle") return;
      hasRestarted = false;
      // The pause lets "Restart and Run All" go first, which leaves nothing to do.
      void pause(500).then(show);
    });
  };
  void app.restored.then(() => {
    app.shell.currentChanged?.connect(look);
    look();
    if (SITE) welcome(app, SITE);
  });
}

function notify(app: App, message: string, type: string): Promise<unknown> {
  return app.commands.execute("apputils:notify", { message, type, options: { autoClose: false } });
}

/** On a site, say that Python is starting until the work is done: a blank page looks broken. */
async function explained(app: App, work: Promise<void>): Promise<void> {
  const id = SITE && (await notify(app, STARTING, "in-progress"));
  try {
    await work;
  } finally {
    if (id) await app.commands.execute("apputils:dismiss-notification", { id });
  }
}

function welcome(app: App, site: Launch): void {
  if (!app.shell.currentWidget?.context)
    void app.commands.execute("docmanager:open", { path: site.front });
  // Without a service worker, Python in the browser has no files.
  if (!navigator.serviceWorker) void notify(app, NO_FILES, "warning");
}

// The container that Lab asks each prebuilt extension for.
const host = window as { _JUPYTERLAB?: Record<string, object> };
const plugin = { id: "isolate-launcher:plugin", autoStart: true, activate };
host._JUPYTERLAB ??= {};
host._JUPYTERLAB["isolate-launcher"] = {
  init() {},
  get: async () => () => ({ __esModule: true, default: plugin }),
};

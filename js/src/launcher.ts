// A JupyterLab plugin that shows the board as soon as play.ipynb or learn.ipynb opens, and again
// after a restart. The `isolate` command loads it for its own server only. It runs one cell, if
// that is as shipped.

/** The code of the board's cell, by the notebook's name. */
declare const BOARD_CELLS: Record<string, string>;

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
/** In a window narrower than this, the file browser would crowd out the board. */
const NARROW_PX = 950;

interface Signal {
  connect(slot: () => void): void;
}

interface Cell {
  source: string | string[];
  outputs?: { data?: Record<string, { model_id?: string }> }[];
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
    model: { toJSON(): { cells: Cell[] } };
  };
  sessionContext?: Session;
}

interface App {
  restored: Promise<void>;
  shell: { currentWidget: Panel | null; currentChanged?: Signal; collapseLeft?(): void };
  commands: { execute(command: string): Promise<unknown> };
}

const pause = (ms: number) => new Promise((done) => setTimeout(done, ms));

async function showBoard(app: App, panel: Panel, code: string): Promise<void> {
  await Promise.all([panel.context?.ready, panel.sessionContext?.ready]);
  const kernel = panel.sessionContext?.session?.kernel;
  if (!kernel) return;
  const { comms = {} } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
  const { cells } = panel.content.model.toJSON();
  const index = cells.findIndex((cell) => [cell.source].flat().join("") === code);
  if (index < 0 || app.shell.currentWidget !== panel) return;

  if (!cells[index]?.outputs?.some(({ data }) => `${data?.[WIDGET_VIEW]?.model_id}` in comms)) {
    panel.content.activeCellIndex = index;
    await app.commands.execute("notebook:run-cell");
    // Saving the output is what lets a reloaded page find the same board again.
    await panel.context?.save();
  }
  await bringForward(app, panel, index);
}

/** Scroll to the board and give it the keys, once it has been drawn. */
async function bringForward(app: App, panel: Panel, index: number): Promise<void> {
  const find = (selector: string) =>
    panel.content.widgets[index]?.node.querySelector<HTMLElement>(`.iso-root ${selector}`);
  for (let tries = 0; tries < 200 && !find("[role=grid]"); tries++) await pause(25);
  if (app.shell.currentWidget !== panel || document.activeElement?.closest(".iso-root")) return;
  for (const part of [".iso-prompt", "[role=status]"])
    find(part)?.scrollIntoView({ block: "nearest" });
  find("[role=gridcell][tabindex='0']")?.focus({ preventScroll: true });
}

function activate(app: App): void {
  const seen = new WeakSet<Panel>();
  const look = () => {
    const panel = app.shell.currentWidget;
    const code = BOARD_CELLS[panel?.context?.path ?? ""];
    if (!code || !panel?.sessionContext || seen.has(panel)) return;
    seen.add(panel);
    if (window.innerWidth < NARROW_PX) app.shell.collapseLeft?.();
    void showBoard(app, panel, code);

    let hasRestarted = false;
    panel.sessionContext.statusChanged.connect((_, status) => {
      hasRestarted ||= status.endsWith("restarting");
      if (!hasRestarted || status !== "idle") return;
      hasRestarted = false;
      // The pause lets "Restart and Run All" go first, which leaves nothing to do.
      void pause(500).then(() => showBoard(app, panel, code));
    });
  };
  void app.restored.then(() => {
    app.shell.currentChanged?.connect(look);
    look();
  });
}

// The container that Lab asks each prebuilt extension for.
const host = window as { _JUPYTERLAB?: Record<string, object> };
const plugin = { id: "isolate-launcher:plugin", autoStart: true, activate };
host._JUPYTERLAB ??= {};
host._JUPYTERLAB["isolate-launcher"] = {
  init() {},
  get: async () => () => ({ __esModule: true, default: plugin }),
};

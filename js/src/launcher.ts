// A JupyterLab plugin that shows the board as soon as play.ipynb or learn.ipynb opens. The
// `isolate` command loads it for its own server only. It runs one cell, if that is as shipped.

/** The code of the board's cell, by the notebook's name. */
declare const BOARD_CELLS: Record<string, string>;

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";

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

interface Panel {
  context?: { path: string; ready: Promise<void>; save(): Promise<void> };
  content: { activeCellIndex: number; model: { toJSON(): { cells: Cell[] } } };
  sessionContext?: { ready: Promise<void>; session: { kernel: Kernel | null } | null };
}

interface App {
  restored: Promise<void>;
  shell: { currentWidget: Panel | null; currentChanged?: Signal };
  commands: { execute(command: string): Promise<unknown> };
}

async function showBoard(app: App, panel: Panel, code: string): Promise<void> {
  await Promise.all([panel.context?.ready, panel.sessionContext?.ready]);
  const { cells } = panel.content.model.toJSON();
  const index = cells.findIndex((cell) => [cell.source].flat().join("") === code);
  const kernel = panel.sessionContext?.session?.kernel;
  if (index < 0 || !kernel) return;

  const { comms = {} } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
  const live = cells[index]?.outputs?.some(
    ({ data }) => `${data?.[WIDGET_VIEW]?.model_id}` in comms,
  );
  if (live || app.shell.currentWidget !== panel) return;

  panel.content.activeCellIndex = index;
  await app.commands.execute("notebook:run-cell");
  // Saving the output is what lets a reloaded page find the same board again.
  await panel.context?.save();
}

function activate(app: App): void {
  const seen = new WeakSet<Panel>();
  const look = () => {
    const panel = app.shell.currentWidget;
    const code = BOARD_CELLS[panel?.context?.path ?? ""];
    if (!code || !panel?.sessionContext || seen.has(panel)) return;
    seen.add(panel);
    void showBoard(app, panel, code);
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

// A model whose views come from Python in a worker. Until that has started, it shows an early view.

import { PageModel } from "../hosts/model";
import type { Message, ShapeView, View } from "../protocol";
import type { Answer, Request, Start } from "./messages";
import type { VisitorsFiles } from "./storage";

/** The number of an early view's game and node. */
const EARLY = -1;

const STARTING = "Starting\u2026 You can begin.";
const KEPT = "Starting\u2026 Your click is kept.";
const THINKING = "Thinking\u2026";
const NOT_KEPT =
  "This browser is not keeping your work, so it goes when you leave or reload the page. In a lesson, use Menu \u25b8 Download progress first.";

/** What must be the same in two views for a click on one to mean the same on the other. */
function scene({ tab, tiles, turn, phase, lesson }: View): string {
  return JSON.stringify([
    tab,
    Object.entries(tiles).sort(),
    turn,
    phase,
    lesson?.current,
    lesson?.picked,
  ]);
}

/** Ring a cell that is picked before Python can, or let it go. */
function withPick(view: View, cell: string): View {
  const x = 40 * (cell.charCodeAt(0) - "a".charCodeAt(0)) + 2;
  const y = 40 * (view.size[1] - Number(cell.slice(1))) + 2;
  const others = view.look.over.filter(
    (shape) => !("x" in shape && shape.x === x && shape.y === y),
  );
  const outline = { fill: null, stroke: "#8a4fd6", stroke_width: 4, radius: 5 };
  const ring: ShapeView = { kind: "Box", x, y, width: 36, height: 36, ...outline };
  const over = others.length < view.look.over.length ? others : [...others, ring];
  return { ...view, look: { ...view.look, over } };
}

export class WorkerModel extends PageModel {
  excuse = KEPT;
  /** Called with each view that Python makes. */
  onView = (_view: View) => {};
  private readonly worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private readonly otherTabs = new BroadcastChannel("isolate");
  private view: View;
  private early: Message[] = [];
  private isKeeping = true;
  private failure: string | null = null;
  /** Storage is read and written in turn, and a view is shown only once its work is saved. */
  private turn = Promise.resolve();

  constructor(
    start: Start,
    view: View,
    private readonly files: VisitorsFiles,
  ) {
    super();
    this.view = { ...view, game: EARLY, node: EARLY, parent: null, commentary: STARTING };
    this.show();
    this.worker.onmessage = ({ data }) => this.inTurn(() => this.receive(data));
    this.worker.onerror = ({ message }) => this.fail(message ?? "worker.js did not load.");
    this.worker.postMessage(start);
    this.inTurn(() => this.save({}));
    const intent = { type: "tab", tab: view.tab };
    this.request(JSON.stringify({ intent, sender: "page", number: 1, game: EARLY, node: EARLY }));
    // A search that ends later must not save over what another tab has saved meanwhile.
    this.otherTabs.onmessage = () => this.request();
  }

  send(text: string): void {
    if (this.view.game !== EARLY) {
      this.request(text);
      return;
    }
    const message: Message = JSON.parse(text);
    this.early.push(message);
    if (message.intent.type !== "pick") return;
    this.view = withPick(this.view, message.intent.text);
    this.show();
  }

  private inTurn(work: () => Promise<void>): void {
    this.turn = this.turn.then(work).catch((error) => this.fail(`${error}`));
  }

  private request(message?: string): void {
    this.inTurn(async () => {
      const request: Request = { files: await this.files.news().catch(() => ({})), message };
      this.worker.postMessage(request);
    });
  }

  private async save(files: Answer["files"]): Promise<void> {
    const wasKeeping = this.isKeeping;
    this.isKeeping = await this.files.save(files).then(
      () => true,
      () => false,
    );
    if (this.isKeeping !== wasKeeping) this.show();
  }

  private async receive({ files, view, reply, failure }: Answer): Promise<void> {
    if (Object.keys(files).length) {
      await this.save(files);
      this.otherTabs.postMessage("saved");
    }
    if (failure) this.fail(failure);
    if (reply) this.listeners.get("msg:custom")?.(JSON.parse(reply));
    if (!view) return;
    const before = this.view;
    this.view = JSON.parse(view);
    this.excuse = THINKING;
    this.onView(this.view);
    if (!this.sendEarlyClicks(scene(before) === scene(this.view))) this.show();
  }

  /** Send what was clicked while Python started, and say whether an answer is on its way. */
  private sendEarlyClicks(isSameScene: boolean): boolean {
    const early = this.early.splice(0);
    const { game, node } = this.view;
    // Otherwise the session drops those that were about the early position, and acts on the rest.
    for (const message of early)
      this.request(JSON.stringify(isSameScene ? { ...message, game, node } : message));
    return early.length > 0;
  }

  private fail(cause: string): void {
    const lead = this.view.game === EARLY ? "Isolate could not start." : "Isolate has stopped.";
    this.failure ??= `${lead} ${cause} Reload the page to try again.`;
    this.excuse = lead;
    this.view.commentary = "";
    this.show();
  }

  private show(): void {
    const warning = this.failure ?? (this.isKeeping ? this.view.warning : NOT_KEPT);
    this.set("_view", JSON.stringify({ ...this.view, warning }));
  }
}

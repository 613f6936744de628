// The link to the kernel: intents go out, views come in, and a move is shown before it is answered.

import { foresee } from "./foresee";
import { type Kernel, type Trouble, watchKernel } from "./hosts/kernel";
import type { Control, Intent, Message, Reply, View } from "./protocol";

/** How long an answer may take before the board says that it is waiting, and then worries. */
const DELAYS = { waiting: 400, slow: 3000 } as const;

/** How long a move's acknowledgement waits, so as not to hold up the answer to a click. */
const ACKNOWLEDGE_MS = 50;

interface Traits {
  _view: string;
  _seen: number;
  previews: boolean;
}

/** The part of anywidget's model that the board uses. */
export interface Model {
  get<K extends keyof Traits>(name: K): Traits[K];
  set<K extends keyof Traits>(name: K, value: Traits[K]): void;
  save_changes(): void;
  /** A `Message` as JSON text, which no host alters. Pyodide would not turn `null` into `None`. */
  send(text: string): void;
  on(event: string, listener: (reply?: Reply) => void): void;
  off(event: string, listener: (reply?: Reply) => void): void;
  widget_manager?: { kernel?: Kernel | null };
  /** Report a lost connection. Only a guest's model has this. */
  watch?(report: (trouble: Trouble) => void): void;
  /** What to say of a late answer, where there is neither a kernel nor a host to blame. */
  excuse?: string;
}

export class Link {
  /** What the kernel last said. */
  view: View;
  /** The view as it will be once the kernel has played the move that was sent. */
  pending: View | null = null;
  delay: keyof typeof DELAYS | null = null;
  trouble: Trouble = null;
  private readonly sender = Math.random().toString(36).slice(2);
  private sent = 0;
  private timers: number[] = [];
  private held: (() => void)[] = [];
  private readonly answers: (() => void)[] = [];
  private readonly replies: ((reply: Reply) => void)[] = [];

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    this.view = JSON.parse(model.get("_view"));
    const events = {
      "change:_view": () => this.receive(JSON.parse(model.get("_view"))),
      "msg:custom": (reply?: Reply) => {
        if (reply?.to === this.sender) this.replies.shift()?.(reply);
      },
      "change:previews": changed,
    };
    for (const [event, listener] of Object.entries(events)) model.on(event, listener);
    watchKernel(model.widget_manager?.kernel, signal, (trouble) => this.setTrouble(trouble));
    model.watch?.((trouble) => this.setTrouble(trouble));
    signal.addEventListener("abort", () => {
      this.stopWaiting();
      for (const [event, listener] of Object.entries(events)) model.off(event, listener);
    });
  }

  get previews(): boolean {
    return this.model.get("previews");
  }

  set previews(on: boolean) {
    this.model.set("previews", on);
    this.model.save_changes();
  }

  get excuse(): string | undefined {
    return this.model.excuse;
  }

  get isGuest(): boolean {
    return this.view.participants?.isGuest ?? false;
  }

  has(control: Control): boolean {
    return this.view.look.controls.includes(control);
  }

  /** Send an intent. `on` is the view that it was formed on, if the game may have moved since. */
  send(intent: Intent, on: View = this.view): void {
    if (this.trouble === "gone") return;
    if (!this.timers.length) this.startWaiting();
    this.sent += 1;
    const { sender, sent: number } = this;
    const message: Message = { intent, sender, number, game: on.game, node: on.node };
    try {
      this.model.send(JSON.stringify(message));
    } catch {
      this.setTrouble("gone");
    }
  }

  move(text: string): void {
    // With no connection the move waits to be sent, so it is shown, and no other is taken.
    this.pending = this.trouble === "gone" ? null : foresee(this.view, text);
    this.send({ type: "move", text });
    this.changed();
  }

  /** Send an intent, and call back once the kernel has dealt with it. */
  request(intent: Intent, then: () => void): void {
    this.answers.push(then);
    this.send(intent);
  }

  /** Send an intent that has a reply of its own. A later question replaces an unanswered one. */
  ask(intent: Intent, then: (reply: Reply) => void): void {
    this.replies.splice(0, this.replies.length, then);
    this.send(intent);
  }

  /** Run an action once no move is pending, since the choices after one are not known yet. */
  whenSettled(action: () => void): void {
    if (!this.pending) action();
    else if (!this.delay) this.held.push(action);
  }

  private receive(view: View): void {
    const isAnswered = (view.answered?.[this.sender] ?? 0) >= this.sent;
    if (isAnswered || view.node !== this.view.node) this.pending = null;
    const wasAwaited = this.timers.length > 0 || this.view.computer === "thinking";
    if (wasAwaited && view.node !== this.view.node) this.acknowledge(view);
    if (isAnswered) this.stopWaiting();
    this.view = view;
    this.changed();
    if (isAnswered) for (const then of this.answers.splice(0)) then();
    if (!this.pending) for (const action of this.held.splice(0)) this.whenSettled(action);
  }

  /** Set a trait after a move, since only that makes marimo rerun the widget's readers. */
  private acknowledge({ node }: View): void {
    setTimeout(() => {
      try {
        this.model.set("_seen", node);
        this.model.save_changes();
      } catch {
        // The widget has been closed meanwhile, so no cell is waiting to hear.
      }
    }, ACKNOWLEDGE_MS);
  }

  private startWaiting(): void {
    this.timers = Object.entries(DELAYS).map(([delay, ms]) =>
      window.setTimeout(() => {
        // Clicks on a board that has stopped answering are not meant as the moves after it.
        this.held = [];
        this.delay = delay as Link["delay"];
        this.changed();
      }, ms),
    );
  }

  private stopWaiting(): void {
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    this.delay = null;
  }

  private setTrouble(trouble: Trouble): void {
    if (this.trouble === "gone" || trouble === this.trouble) return;
    this.trouble = trouble;
    if (trouble === "gone") {
      this.pending = null;
      this.held = [];
    }
    this.changed();
  }
}

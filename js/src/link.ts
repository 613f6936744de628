// The link to the kernel, and whether anything is still at its other end.

import type { Intent, View } from "./protocol";

const PATIENCE_MS = 3000;
const GONE = ["dead", "restarting", "autorestarting", "terminating"];
const TROUBLE = {
  slow: "The kernel is not answering. It may be busy; if it has stopped, run this cell again.",
  gone: "The kernel has stopped or restarted, so this board is only a picture. Run the cell again.",
};

interface Traits {
  _view: string;
  previews: boolean;
}

interface Download {
  file?: string;
  text?: string;
}

interface Signal {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

/** The part of anywidget's model that the board uses. */
export interface Model {
  get<K extends keyof Traits>(name: K): Traits[K];
  set<K extends keyof Traits>(name: K, value: Traits[K]): void;
  save_changes(): void;
  send(content: Intent & { revision: number }): void;
  on(event: string, listener: (message?: Download) => void): void;
  off(event: string, listener: (message?: Download) => void): void;
  widget_manager?: { kernel?: { status: string; statusChanged: Signal; disposed: Signal } | null };
}

export class Link {
  view: View;
  private silence: keyof typeof TROUBLE | null = null;
  private timer = 0;
  private wantsFile = false;

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    this.view = JSON.parse(model.get("_view"));
    const heard = (message?: Download) => {
      // Every view of the widget hears the answer, and only the one that asked should save it.
      if (message?.file && this.wantsFile) save(message.file, message.text ?? "");
      if (message?.file) this.wantsFile = false;
      this.setSilence(null);
    };
    const renew = () => {
      this.view = JSON.parse(model.get("_view"));
      heard();
    };
    const kernel = model.widget_manager?.kernel;
    const lost = () => this.setSilence("gone");
    const check = () => GONE.includes(kernel?.status ?? "") && lost();
    const events = { "change:_view": renew, "msg:custom": heard, "change:previews": changed };

    for (const [event, listener] of Object.entries(events)) model.on(event, listener);
    kernel?.statusChanged.connect(check);
    kernel?.disposed.connect(lost);
    signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      for (const [event, listener] of Object.entries(events)) model.off(event, listener);
      kernel?.statusChanged.disconnect(check);
      kernel?.disposed.disconnect(lost);
    });
  }

  get trouble(): string | null {
    return this.silence && TROUBLE[this.silence];
  }

  get previews(): boolean {
    return this.model.get("previews");
  }

  set previews(on: boolean) {
    this.model.set("previews", on);
    this.model.save_changes();
  }

  send(intent: Intent): void {
    if (this.silence === "gone") return;
    this.wantsFile ||= intent.type === "download";
    try {
      this.model.send({ ...intent, revision: this.view.revision });
      this.timer ||= window.setTimeout(() => this.setSilence("slow"), PATIENCE_MS);
    } catch {
      this.setSilence("gone");
    }
  }

  private setSilence(silence: Link["silence"]): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.silence = silence;
    this.changed();
  }
}

function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

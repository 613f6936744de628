// The entry point of a guest's page: the same board, with a socket in the place of the kernel.

import type { Model } from "../link";
import type { Message, View } from "../protocol";
import type { Trouble } from "./kernel";
import { PageModel } from "./model";

/** The code with which the host closes a link that has ended. */
const ENDED = 4000;
/** The host sends something every five seconds. */
const SILENCE_MS = 12_000;
const RETRY_MS = { least: 250, most: 4000 };

/** A model whose views come over a WebSocket, which it opens again whenever that drops. */
class SocketModel extends PageModel {
  private report: (trouble: Trouble) => void = (trouble) => {
    if (trouble) document.body.textContent = "The board cannot be reached just now.";
  };
  private socket: WebSocket | null = null;
  /** The messages to send again after a break. The session drops any that are out of date. */
  private unanswered: Message[] = [];
  private isLive = false;
  private pause = RETRY_MS.least;
  private timer = 0;

  constructor(private readonly ready: (model: Model) => void) {
    super();
    this.connect();
  }

  watch(report: (trouble: Trouble) => void): void {
    this.report = report;
  }

  send(text: string): void {
    this.unanswered.push(JSON.parse(text));
    if (this.isLive) this.socket?.send(text);
  }

  private connect(): void {
    this.socket = new WebSocket(
      `${location.origin.replace("http", "ws")}${location.pathname}/socket`,
    );
    this.socket.onmessage = ({ data }) => this.receive(data);
    this.socket.onclose = ({ code }) => this.drop(code === ENDED);
    this.expectNews();
  }

  private expectNews(): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.drop(false), SILENCE_MS);
  }

  private receive(text: string): void {
    this.expectNews();
    if (!text) return;
    const view: View = JSON.parse(text);
    const isFirst = !this.get("_view");
    const missed = this.unanswered.filter((m) => m.number > (view.answered?.[m.sender] ?? 0));
    const isBack = !this.isLive;
    this.unanswered = isBack ? [] : missed;
    this.isLive = true;
    this.pause = RETRY_MS.least;
    document.title = `${view.headline} \u00b7 Isolate`;
    this.set("_view", text);
    if (isFirst) this.ready(this);
    if (!isBack) return;
    this.report(null);
    for (const message of missed) this.send(JSON.stringify(message));
  }

  private drop(hasEnded: boolean): void {
    clearTimeout(this.timer);
    if (this.socket) {
      this.socket.onmessage = null;
      this.socket.onclose = null;
      this.socket.close();
    }
    this.isLive = false;
    this.report(hasEnded ? "gone" : "disconnected");
    if (hasEnded) return;
    this.timer = window.setTimeout(() => this.retry(), this.pause * (1 + Math.random()));
    this.pause = Math.min(2 * this.pause, RETRY_MS.most);
  }

  /** Reconnect if the link's page still answers. A socket that is refused would not say why. */
  private async retry(): Promise<void> {
    const options = { method: "HEAD", signal: AbortSignal.timeout(SILENCE_MS) };
    const answer = await fetch(location.href, options).catch(() => null);
    if (answer?.ok) this.connect();
    else this.drop(answer?.status === 404);
  }
}

const script = new URL("board.js", import.meta.url).href;
const { showAsPage }: typeof import("./notebook") = await import(script);
new SocketModel(showAsPage);

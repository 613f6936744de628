// The move list, and the buttons that step through it.

import { iconButton } from "../art";
import type { Sketch } from "../board/sketch";
import { button, changes, div, enable, h, set, show } from "../dom";
import { focused } from "../focus";
import type { Link } from "../link";
import type { View } from "../protocol";
import { Moves } from "./moves";

const AUTOPLAY_MS = 900;

export class MoveList {
  readonly el: HTMLElement;
  private readonly moves;
  private readonly pencil;
  private readonly scroller = h("div", "scroller", { role: "group", "aria-label": "Moves" });
  private readonly empty = div("faint empty", "Moves will be listed here.");
  private readonly moved = changes();
  private readonly earlier;
  private readonly later;
  private readonly backward;
  private readonly forward;
  private readonly autoplay;
  private frame = 0;
  private timer = 0;

  constructor(
    private readonly link: Link,
    private readonly sketch: Sketch,
  ) {
    this.moves = new Moves(link);
    this.pencil = iconButton("draw", "Arrows and marks", () => sketch.toggle());
    const history = () => link.view.history;
    const go = (number: number) => link.send({ type: "goto", number });
    this.earlier = button("quiet", () => go(history().first - 1), "Earlier moves");
    this.later = button("quiet", () => go(history().last + 1), "Later moves");
    this.backward = [
      iconButton("first", "Go to the start", () => go(0)),
      iconButton("undo", "Undo", () => link.send({ type: "undo" })),
    ];
    this.forward = [
      iconButton("redo", "Redo", () => link.send({ type: "redo" })),
      iconButton("last", "Go to the end", () => go(history().length)),
    ];
    this.autoplay = iconButton("play", "Autoplay", () => this.setPlaying(!this.timer));
    new ResizeObserver(() => this.reveal()).observe(this.scroller);
    this.scroller.append(this.empty, this.earlier, this.moves.el, this.later);
    this.el = div("history", this.scroller);
    if (link.isGuest) return; // The owner steers the board.
    this.el.append(div("steps", ...this.backward, this.autoplay, ...this.forward, this.pencil));
    this.el.onkeydown = (event) => {
      const { cursor, length } = history();
      const back = cursor - 1;
      const on = cursor + 1;
      const keys = {
        ArrowLeft: back,
        ArrowUp: back,
        ArrowRight: on,
        ArrowDown: on,
        Home: 0,
        End: length,
      };
      const number = keys[event.key as keyof typeof keys];
      if (number === undefined) return;
      event.preventDefault();
      if (number >= 0 && number <= length) go(number);
    };
  }

  private setPlaying(on: boolean): void {
    const go = (number: number) => this.link.send({ type: "goto", number });
    const step = () => {
      const { cursor, length } = this.link.view.history;
      if (cursor < length && this.el.isConnected && !this.link.trouble) go(cursor + 1);
      else this.setPlaying(false);
    };
    clearInterval(this.timer);
    this.timer = on ? window.setInterval(step, AUTOPLAY_MS) : 0;
    set(this.autoplay, { "aria-pressed": on });
    if (on && !this.link.view.history.canRedo) go(0);
  }

  update(view: View): void {
    const { history, node } = view;
    const { first, last, length } = history;
    show(this.el, this.link.has("moves"));
    this.moves.update(view);
    show(this.pencil, view.look.interactive);
    enable(this.pencil, this.sketch.isPossible);
    set(this.pencil, { "aria-pressed": this.sketch.isOn });
    enable(this.autoplay, length > 0);
    show(this.empty, !history.moves.length);
    show(this.earlier, first > 1 && !this.link.isGuest);
    show(this.later, last < length && !this.link.isGuest);
    for (const el of this.backward) enable(el, history.canUndo);
    for (const el of this.forward) enable(el, history.canRedo);
    if (this.moved(node)) this.reveal();
  }

  /** Scroll the list alone, never the notebook, after a frame so as to force no layout. */
  private reveal(): void {
    const item = this.moves.current;
    if (!item) return;
    if (focused(this.moves.el)) item.focus({ preventScroll: true });
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { scroller } = this;
      const lowest = item.offsetTop + item.offsetHeight + 4 - scroller.clientHeight;
      scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), item.offsetTop - 4);
    });
  }
}

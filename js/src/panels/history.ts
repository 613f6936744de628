// The move list, and the buttons that step through it.

import { chips, colourNames, iconButton, stripe } from "../art";
import { button, changes, div, enable, fill, h, keep, set, show, span } from "../dom";
import { focused } from "../focus";
import type { Link } from "../link";
import type { View } from "../protocol";
import { SIGNS } from "./review";

const AUTOPLAY_MS = 900;

export class MoveList {
  readonly el: HTMLElement;
  private readonly list = div("moves");
  private readonly scroller = h("div", "scroller", { role: "group", "aria-label": "Moves" });
  private readonly empty = div("faint empty", "Moves will be listed here.");
  private readonly items: { el: HTMLElement; changed: ReturnType<typeof changes> }[] = [];
  private readonly moved = changes();
  private readonly earlier;
  private readonly later;
  private readonly backward;
  private readonly forward;
  private readonly autoplay;
  private current: HTMLElement | undefined;
  private frame = 0;
  private timer = 0;

  constructor(private readonly link: Link) {
    const history = () => link.view.history;
    const go = (number: number) => link.send({ type: "goto", number });
    this.earlier = button("quiet", () => go(history().first - 1), "Earlier moves");
    this.later = button("quiet", () => go(history().first + history().moves.length), "Later moves");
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
    this.scroller.append(this.empty, this.earlier, this.list, this.later);
    this.el = div(
      "history",
      this.scroller,
      div("steps", ...this.backward, this.autoplay, ...this.forward),
    );
    this.el.onkeydown = (event) => {
      const { cursor, length } = history();
      const [back, on] = [cursor - 1, cursor + 1];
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

  update({ history, seats, node, review }: View): void {
    const { first, cursor, moves, length } = history;
    keep(this.list, this.items, moves.length, (index) => {
      const go = () =>
        this.link.send({ type: "goto", number: this.link.view.history.first + index });
      return { el: button("move", go), changed: changes() };
    });
    const current = this.items[Math.max(cursor - first, 0)]?.el;
    moves.forEach(([text, seat, isolated], index) => {
      const [item, number, mover] = [this.items[index], first + index, seats[seat - 1]];
      if (!item || !mover) return;
      set(item.el, {
        "aria-current": number === cursor || null,
        tabindex: item.el === current ? 0 : -1,
      });
      const fault = review?.onCourse && review.faults.find((other) => other.number === number);
      const remark = fault ? `, ${fault.verdict}` : "";
      if (!item.changed(number, text, remark, isolated, mover.name, mover.colours)) return;
      const taken = isolated && `, isolating ${colourNames(isolated)}`;
      set(item.el, { "aria-label": `${number}. ${text} by ${mover.name}${taken}${remark}` });
      item.el.style.setProperty("--iso-mover", stripe(mover.colours));
      fill(
        item.el,
        span("faint number", `${number}`),
        text,
        fault && span("sign", SIGNS[fault.verdict]),
        span("chips", ...chips(isolated)),
      );
    });
    enable(this.autoplay, length > 0);
    show(this.empty, !length);
    show(this.earlier, first > 1);
    show(this.later, first + moves.length <= length);
    for (const el of this.backward) enable(el, history.canUndo);
    for (const el of this.forward) enable(el, history.canRedo);
    this.current = current;
    if (this.moved(node)) this.reveal();
  }

  /** Scrolls the list alone, never the notebook, and waits for a frame so as to force no layout. */
  private reveal(): void {
    const item = this.current;
    if (!item) return;
    if (focused(this.list)) item.focus({ preventScroll: true });
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { scroller } = this;
      const lowest = item.offsetTop + item.offsetHeight + 4 - scroller.clientHeight;
      scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), item.offsetTop - 4);
    });
  }
}

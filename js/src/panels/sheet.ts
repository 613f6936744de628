// A panel that opens over the game, for setting up, help and questions.

import { button, type Child, div, fill, flag, h, set, show } from "../dom";
import { focused } from "../focus";
import type { Link } from "../link";
import type { Intent, View } from "../protocol";

interface Options {
  /** Called when the panel goes, however that comes about. */
  leave?: () => void;
  /** Whether it stays open when the board changes to another game. */
  outlivesGame?: boolean;
}

export class Sheet {
  private readonly card = h("div", "card", { role: "dialog", tabindex: -1 });
  private readonly el = div("sheet", this.card);
  /** The game with the sheet over it. */
  readonly stack = div("stack");
  private opener: Element | null = null;
  private options: Options = {};

  constructor(
    private readonly covered: HTMLElement,
    private readonly focusBoard: () => void,
    signal: AbortSignal,
  ) {
    this.stack.append(covered, this.el);
    show(this.el, false);
    this.el.addEventListener("click", (event) => {
      if (event.target === this.el) this.close();
    });
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape" || this.el.hidden) return;
      if (focused(this.stack.parentElement ?? this.el)) event.preventDefault();
      this.close();
    };
    // Listen on the window, since the focus may have wandered out of the widget.
    window.addEventListener("keydown", onKey, { capture: true, signal });
    signal.addEventListener("abort", () => this.options.leave?.());
  }

  open(title: string, children: Child[], options: Options = {}): void {
    if (this.el.hidden) this.opener = focused(this.covered);
    this.options.leave?.();
    this.options = options;
    const heading = div("title", title);
    set(this.card, { "aria-label": title });
    fill(this.card, heading, ...children);
    show(this.el, true);
    flag(this.stack, "covered", true);
    this.card.focus({ preventScroll: true });
    this.covered.inert = true;
    // Bring as much of the panel into view as fits, and in any case its top.
    for (const el of [this.card, heading]) el.scrollIntoView({ block: "nearest" });
  }

  close(): void {
    if (this.el.hidden) return;
    this.options.leave?.();
    this.options = {};
    this.covered.inert = false;
    if (focused(this.el)) (this.opener as HTMLElement | null)?.focus({ preventScroll: true });
    if (focused(this.el)) this.focusBoard();
    show(this.el, false);
    flag(this.stack, "covered", false);
    // A tall panel may have been scrolled through, past the status line and the board.
    this.stack.previousElementSibling?.scrollIntoView({ block: "nearest" });
  }

  closeWith(link: Link, intent: Intent, on?: View): void {
    this.close();
    link.send(intent, on);
  }

  gameChanged(): void {
    if (!this.options.outlivesGame) this.close();
  }

  /** Make a row of buttons that ends with one to close the sheet. */
  buttons(closing: string, ...others: Child[]): HTMLElement {
    return div(
      "buttons",
      ...others,
      button("", () => this.close(), closing),
    );
  }
}

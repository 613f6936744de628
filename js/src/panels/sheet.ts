// A panel that opens over the game, for setting up, help and questions.

import { button, type Child, div, fill, flag, h, set, show } from "../dom";
import { focused } from "../focus";

export class Sheet {
  private readonly card = h("div", "card", { role: "dialog", tabindex: -1 });
  private readonly el = div("sheet", this.card);
  /** The game with the sheet over it. */
  readonly stack = div("stack");
  private opener: Element | null = null;

  constructor(private readonly covered: HTMLElement) {
    this.stack.append(covered, this.el);
    show(this.el, false);
    this.el.addEventListener("click", (event) => event.target === this.el && this.close());
    this.el.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.close();
    };
  }

  open(title: string, ...children: Child[]): void {
    this.opener = focused(this.covered);
    set(this.card, { "aria-label": title });
    fill(this.card, div("title", title), ...children);
    show(this.el, true);
    flag(this.stack, "covered", true);
    this.card.focus();
    this.covered.inert = true;
  }

  close(): void {
    if (this.el.hidden) return;
    this.covered.inert = false;
    if (focused(this.el)) (this.opener as HTMLElement | null)?.focus();
    show(this.el, false);
    flag(this.stack, "covered", false);
  }

  /** A row of buttons that ends with one to close the sheet. */
  buttons(closing: string, ...others: Child[]): HTMLElement {
    return div(
      "buttons",
      ...others,
      button("", () => this.close(), closing),
    );
  }
}

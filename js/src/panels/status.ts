// The one line that says whose turn it is, what just happened and who won.

import { chips } from "../art";
import { changes, div, fill, flag, h, set, span, write } from "../dom";
import type { View } from "../protocol";

export class Status {
  private readonly colours = span("chips");
  private readonly headline = h("strong");
  private readonly detail = div("detail");
  private readonly recoloured = changes();
  readonly el = h(
    "div",
    "status",
    { role: "status" },
    div("headline", this.colours, this.headline, span("unseen", ". ")),
    this.detail,
  );

  update(view: View, offline: string | null): void {
    const seat = view.phase === "over" ? view.winner : view.turn;
    const colours = view.seats[(seat ?? 0) - 1]?.colours ?? "";
    if (this.recoloured(colours)) fill(this.colours, ...chips(colours));
    write(this.headline, view.headline);
    const trouble = offline ?? view.table.trouble;
    write(this.detail, trouble ?? view.notice?.text ?? view.commentary);
    set(this.detail, { "data-kind": trouble ? "error" : (view.notice?.kind ?? null) });
    flag(this.el, "over", view.phase === "over");
  }
}

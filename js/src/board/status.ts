// The one line that says whose turn it is, what just happened and who won.

import "./status.css";
import { chips } from "../art";
import { changes, div, fill, flag, h, set, show, span, write } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

function howToRecover({ recovery, look }: View): string {
  if (!recovery) return "Run the cell again.";
  if (recovery === "by itself") return "Run the cell again, and the game comes back.";
  return look.controls.includes("new")
    ? "Run the cell again, and choose Resume or Recent games."
    : "Run the cell again. IsolateWidget() lists what you played under Recent games.";
}

function aboutTheKernel({ trouble, delay, view }: Link): string | null {
  const recovery = howToRecover(view);
  if (trouble === "gone")
    return `The kernel has stopped or restarted, so this board is only a picture. ${recovery}`;
  if (trouble) return `Jupyter is not answering. If it has stopped, start it again. ${recovery}`;
  if (delay === "slow")
    return `The kernel is not answering. It may be busy. Has it stopped? ${recovery}`;
  return null;
}

function aboutTheHost({ trouble, delay }: Link): string | null {
  if (trouble === "gone") return "The host has ended this link, so the board is only a picture.";
  if (trouble)
    return "The host has gone, or the connection has dropped. If the board does not come back, ask for a new link.";
  return delay === "slow" ? "The host is not answering." : null;
}

export class Status {
  private readonly colours = span("chips");
  private readonly headline = h("strong");
  private readonly detail = div("detail");
  private readonly warning = div("warning");
  private readonly recoloured = changes();
  readonly el = h(
    "div",
    "status",
    { role: "status" },
    div("headline", this.colours, this.headline, span("unseen", ". ")),
    this.detail,
    this.warning,
  );
  /** An error's traceback goes under the board, where its length moves nothing. */
  readonly traceback = h("pre", "box traceback", { "aria-label": "Traceback", tabindex: 0 });

  update(link: Link, view: View): void {
    const seat = view.phase === "over" ? view.winner : view.turn;
    const colours = view.seats[(seat ?? 0) - 1]?.colours ?? "";
    if (this.recoloured(colours)) fill(this.colours, ...chips(colours));
    write(this.headline, view.headline);
    const { excuse, isGuest } = link;
    const trouble = excuse ? null : (isGuest ? aboutTheHost : aboutTheKernel)(link);
    const waiting =
      link.delay && (excuse ?? `Waiting for the ${isGuest ? "host" : "kernel"}\u2026`);
    write(this.detail, trouble ?? waiting ?? view.notice?.text ?? view.commentary);
    set(this.detail, {
      "data-kind": trouble ? "error" : waiting ? null : (view.notice?.kind ?? null),
    });
    for (const [el, text] of [
      [this.warning, view.warning],
      [this.traceback, view.notice?.traceback],
    ] as const) {
      show(el, text);
      write(el, text ?? "");
    }
    flag(this.el, "over", view.phase === "over");
  }
}

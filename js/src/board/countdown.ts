// How near the draw by the quiet limit is: a meter on the board's frame, and its words.

import { div, flag, h, set, show, write } from "../dom";
import type { View } from "../protocol";

export class Countdown {
  readonly el = h("div", "countdown", {
    role: "meter",
    "aria-label": "Moves that isolated nothing",
  });
  /** The meter's words, for a board with room for them. A screen reader reads the meter itself. */
  readonly words = h("div", "countdown-words faint", { "aria-hidden": true });
  private readonly bar = div("");

  constructor() {
    this.el.append(this.bar);
  }

  update({ countdown }: View): void {
    show(this.el, countdown);
    write(this.words, countdown?.words ?? "");
    if (!countdown) return;
    const { quiet, limit, words, urgent } = countdown;
    set(this.el, {
      "aria-valuenow": quiet,
      "aria-valuemax": limit,
      "aria-valuetext": words,
      title: words,
    });
    set(this.bar, { style: `width:${(100 * quiet) / limit}%` });
    for (const el of [this.el, this.words]) flag(el, "urgent", urgent);
  }
}

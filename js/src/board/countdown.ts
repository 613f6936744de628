// How near the draw by the quiet limit is: a meter on the board's frame.

import "./countdown.css";
import { div, flag, h, set, show } from "../dom";
import type { View } from "../protocol";

export class Countdown {
  readonly el = h("div", "countdown", {
    role: "meter",
    "aria-label": "Moves that isolated nothing",
  });
  private readonly bar = div("");

  constructor() {
    this.el.append(this.bar);
  }

  update({ countdown }: View): void {
    show(this.el, countdown);
    if (!countdown) return;
    const { quiet, limit, words, urgent } = countdown;
    set(this.el, {
      "aria-valuenow": quiet,
      "aria-valuemax": limit,
      "aria-valuetext": words,
      title: words,
    });
    set(this.bar, { style: `width:${(100 * quiet) / limit}%` });
    flag(this.el, "urgent", urgent);
  }
}

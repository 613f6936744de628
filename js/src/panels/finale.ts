// The end of a course: how it went, the steps that were skipped, and where to go from here.

import { button, changes, div, fill, h, show, span } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

export class Finale {
  readonly el = h("div", "finale", {
    role: "group",
    "aria-label": "The end",
    "aria-live": "polite",
  });
  private readonly changed = changes();

  constructor(private readonly link: Link) {}

  update({ lesson }: View): void {
    show(this.el, lesson?.hasEnded);
    if (!lesson || !this.changed(lesson.hasEnded, lesson.steps)) return;
    const { link } = this;
    const { steps } = lesson;
    const skipped = steps.flatMap(([text, title, isSolved], index) => {
      const open = () => link.send({ type: "open", text });
      return isSolved ? [] : [button("quiet", open, `${index + 1}. ${title || "Step"}`)];
    });
    const all = steps.length > 2 ? `all ${steps.length}` : "both";
    const solved = skipped.length ? `${steps.length - skipped.length} of the ${steps.length}` : all;
    fill(
      this.el,
      h(
        "strong",
        "fanfare",
        {},
        skipped.length ? "You have reached the end" : "You have finished!",
      ),
      span("", `You solved ${solved} steps.${skipped.length ? " Skipped or not yet solved:" : ""}`),
      skipped.length > 0 && div("buttons branches", ...skipped),
      div(
        "buttons",
        button("primary", () => link.send({ type: "game" }), "Play the computer"),
        button("", () => link.send({ type: "puzzles" }), "Solve puzzles"),
      ),
    );
  }
}

export class WayBack {
  readonly el: HTMLElement;

  constructor(link: Link) {
    this.el = button("quiet back", () => link.send({ type: "return" }), "Back to the lesson");
  }

  update({ canReturn }: View): void {
    show(this.el, canReturn);
  }
}

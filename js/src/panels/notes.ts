// The comment at the cursor, whether that is in a side line, and the other moves played from there.

import { button, changes, div, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

export class Notes {
  private readonly comment = h("div", "comment", { "aria-live": "polite" });
  private readonly branches = div("buttons branches");
  private readonly aside: HTMLElement;
  private readonly changed = changes();
  readonly el: HTMLElement;

  constructor(private readonly link: Link) {
    const back = () => link.send({ type: "visit", number: link.view.mainMove ?? 0 });
    const label = h("strong", "", {}, "In a side line");
    this.aside = div("buttons branches", label, button("quiet", back, "Back to the main line"));
    this.el = div("box notes", this.aside, this.comment, this.branches);
  }

  update({ comment, branches, node, mainMove, review, lesson }: View): void {
    const isImagined = review?.onCourse === false;
    const isAside = mainMove !== null && !isImagined;
    const choices = branches.length > 1 && !isImagined ? branches : [];
    show(this.el, !lesson && this.link.has("moves") && (comment || isAside || choices.length));
    show(this.aside, isAside);
    write(this.comment, comment);
    if (!this.changed(node, choices)) return;
    fill(
      this.branches,
      choices.length > 0 && span("faint", "Lines from here"),
      ...choices.map((text) =>
        button("quiet", () => this.link.send({ type: "branch", text }), text),
      ),
    );
  }
}

// The comment at the cursor, and the other moves that have been played from there.

import { button, changes, div, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

export class Notes {
  private readonly comment = h("div", "comment", { "aria-live": "polite" });
  private readonly branches = div("buttons branches");
  private readonly changed = changes();
  readonly el = div("box", this.comment, this.branches);

  constructor(private readonly link: Link) {}

  update({ comment, branches, node }: View): void {
    show(this.el, comment || branches.length > 1);
    write(this.comment, comment);
    if (!this.changed(node, branches)) return;
    const choices = branches.map((move) =>
      button("quiet", () => this.link.send({ type: "branch", text: move }), move),
    );
    fill(
      this.branches,
      ...(choices.length > 1 ? [span("faint", "Lines from here"), ...choices] : []),
    );
  }
}

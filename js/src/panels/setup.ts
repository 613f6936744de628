// The new-game panel.

import { button, div, h, show, span, write } from "../dom";
import type { Link } from "../link";
import { checkbox, field, numbers, select } from "./fields";
import { Lineup } from "./lineup";
import { houseRules } from "./rules";
import type { Sheet } from "./sheet";

export class Setup {
  /** A form that has been filled in is kept until it starts a game. */
  private draft: HTMLFormElement | null = null;

  constructor(
    private readonly sheet: Sheet,
    private readonly link: Link,
  ) {}

  open(): void {
    this.sheet.open("New game", [this.draft ?? this.form()], { outlivesGame: true });
  }

  private form(): HTMLFormElement {
    const { sheet, link } = this;
    const { view } = link;
    const lineup = new Lineup(view);
    const width = select("Board width", Math.max(view.size[0], 5), numbers(5, 12));
    const height = select("Board height", Math.max(view.size[1], 5), numbers(5, 12));
    const rules = houseRules(view.rules);
    const placed = checkbox("Place the tiles for me", false);
    const refusal = div("box problems");
    let isSent = false;

    const answered = () => {
      const { notice } = link.view;
      const reason = notice?.kind === "refusal" ? notice.text : "";
      isSent = false;
      write(refusal, reason);
      show(refusal, reason);
      if (reason) return;
      this.draft = null;
      sheet.close();
    };
    const start = () => {
      if (isSent || !form.reportValidity()) return;
      isSent = true;
      const { seats, names, labels: players } = lineup;
      const size: [number, number] = [Number(width.value), Number(height.value)];
      const game = { seats, names, players, size, rules: rules.read() };
      link.request({ type: "start", ...game, placed: placed.input.checked }, answered);
    };
    const form = h(
      "form",
      "form",
      {},
      lineup.el,
      field("Board", width, span("faint", "by"), height),
      placed.el,
      rules.el,
      refusal,
      sheet.buttons("Cancel", button("primary", start, "Start game")),
    );
    show(refusal, false);
    form.oninput = () => {
      this.draft = form;
      show(refusal, false);
    };
    // Some hosts block a form's own submission.
    form.onkeydown = (event) => {
      if (event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLInputElement)
        start();
    };
    return form;
  }
}

// The buttons that start or end a game.

import { button, div, enable, set, show, span } from "../dom";
import type { Link } from "../link";
import type { Intent, View } from "../protocol";
import { openHelp } from "./help";
import { openMore } from "./more";
import { openRecent } from "./recent";
import { Setup } from "./setup";
import type { Sheet } from "./sheet";

export class Actions {
  readonly el: HTMLElement;
  private readonly draw;
  private readonly resign;
  private readonly hint;
  private readonly analyse;

  constructor(link: Link, sheet: Sheet) {
    const answer = (text: string, intent: Intent) =>
      button("primary", () => sheet.closeWith(link, intent), text);
    const askDraw = () => {
      const isWithPeople = link.view.players?.every((player) => player === "person");
      const agreed = answer("Everyone agrees", { type: "draw" });
      sheet.open("Does everyone agree to a draw?", [
        !isWithPeople &&
          span("faint", "The computer is asked too. It accepts unless it is winning."),
        sheet.buttons("Keep playing", agreed),
      ]);
    };
    const askResign = () => {
      const answers = link.view.seats.map(({ name }, index) =>
        answer(`${name} resigns`, { type: "resign", number: index + 1 }),
      );
      const people = answers.filter((_, index) => link.view.players?.[index] === "person");
      sheet.open("Who resigns?", [
        sheet.buttons("Keep playing", ...(people.length ? people : answers)),
      ]);
    };
    const setup = new Setup(sheet, link);
    this.draw = button("", askDraw, "Draw");
    this.resign = button("", askResign, "Resign");
    this.hint = button("", () => link.send({ type: "hint" }), "Hint");
    const toggle = () => link.send({ type: "analyse", on: link.view.coach?.mode !== "analysis" });
    this.analyse = button("", toggle, "Analyse");
    this.el = div(
      "actions",
      this.hint,
      this.analyse,
      this.draw,
      this.resign,
      button("", () => setup.open(), "New game"),
      button("", () => openRecent(sheet, link), "Recent games"),
      button("", () => openMore(sheet, link), "More"),
      button("", () => openHelp(sheet, link), "Help"),
    );
  }

  update(view: View): void {
    const analysing = view.coach?.mode === "analysis";
    enable(this.hint, view.phase !== "over" && !view.computer && !analysing);
    set(this.analyse, { "aria-pressed": analysing });
    for (const el of [this.draw, this.resign]) enable(el, view.phase !== "over" && !view.review);
    show(this.resign, view.seats.length === 2);
  }
}

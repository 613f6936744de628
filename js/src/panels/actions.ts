// The buttons that start or end a game, and the offer to resume one.

import { button, div, enable, h, set, show, span, write } from "../dom";
import type { Link } from "../link";
import type { Intent, View } from "../protocol";
import { openHelp } from "./help";
import { openMore } from "./more";
import { openSetup } from "./setup";
import type { Sheet } from "./sheet";

export class Actions {
  readonly el: HTMLElement;
  private readonly draw;
  private readonly resign;
  private readonly hint;
  private readonly analyse;

  constructor(link: Link, sheet: Sheet) {
    const answer = (text: string, intent: Intent) => {
      const press = () => {
        link.send(intent);
        sheet.close();
      };
      return button("primary", press, text);
    };
    const askDraw = () =>
      sheet.open(
        "Does everyone agree to a draw?",
        sheet.buttons("Keep playing", answer("Everyone agrees", { type: "draw" })),
      );
    const askResign = () => {
      const answers = link.view.seats.map(({ name }, index) =>
        answer(`${name} resigns`, { type: "resign", seat: index + 1 }),
      );
      const people = answers.filter((_, index) => link.view.table.players[index] === "person");
      sheet.open(
        "Who resigns?",
        sheet.buttons("Keep playing", ...(people.length ? people : answers)),
      );
    };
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
      button("", () => openSetup(sheet, link), "New game"),
      button("", () => openMore(sheet, link), "More"),
      button("", () => openHelp(sheet, link), "Help"),
    );
  }

  update(view: View): void {
    const analysing = view.coach?.mode === "analysis";
    enable(this.hint, view.phase !== "over" && !view.table.state && !analysing);
    set(this.analyse, { "aria-pressed": analysing });
    enable(this.draw, view.phase !== "over");
    enable(this.resign, view.phase !== "over");
    show(this.resign, view.seats.length === 2);
  }
}

export class ResumeOffer {
  readonly el: HTMLElement;
  private readonly text = span("");

  constructor(link: Link) {
    const resume = () => link.send({ type: "resume", game: link.view.shelf.games[0]?.game ?? -1 });
    const dismiss = button("quiet", () => link.send({ type: "dismiss" }), "Not now");
    const buttons = div("buttons", button("primary", resume, "Resume"), dismiss);
    this.el = h("div", "offer", { "aria-live": "polite" }, this.text, buttons);
  }

  update({ shelf }: View): void {
    show(this.el, shelf.offering);
    write(
      this.text,
      shelf.offering ? `This replaced an unfinished game: ${shelf.games[0]?.label}.` : "",
    );
  }
}

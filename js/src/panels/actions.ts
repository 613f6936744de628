// The buttons that start or end a game.

import { button, div, enable, set, show, span } from "../dom";
import type { Link } from "../link";
import type { Control, Intent, View } from "../protocol";
import { openHelp } from "./help";
import { openMore } from "./more";
import { openRecent } from "./recent";
import { Setup } from "./setup";
import type { Sheet } from "./sheet";

export class Actions {
  readonly el: HTMLElement;
  private readonly buttons: [Control, HTMLElement][];
  private readonly draw;
  private readonly resign;
  private readonly takeBack;
  private readonly hint;
  private readonly analyse;

  constructor(link: Link, sheet: Sheet) {
    const answer = (text: string, intent: Intent) =>
      button("primary", () => sheet.closeWith(link, intent), text);
    const askDraw = () => {
      if (link.view.participants?.seated.length) return link.send({ type: "draw" });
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
      const { participants, players } = link.view;
      const people = answers.filter((_, index) =>
        participants ? participants.own.includes(index + 1) : players?.[index] === "person",
      );
      sheet.open(people.length === 1 ? "Do you resign?" : "Who resigns?", [
        sheet.buttons("Keep playing", ...(people.length ? people : answers)),
      ]);
    };
    const setup = new Setup(sheet, link);
    this.draw = button("", askDraw, "Draw");
    this.resign = button("", askResign, "Resign");
    const takeBack = () =>
      link.send({ type: "takeback", number: link.view.participants?.lastOwnMove ?? 0 });
    this.takeBack = button("", takeBack, "Take back");
    this.hint = button("", () => link.send({ type: "hint" }), "Hint");
    const toggle = () => link.send({ type: "analyse", on: link.view.coach?.mode !== "analysis" });
    this.analyse = button("", toggle, "Analyse");
    this.buttons = [
      ["hint", this.hint],
      ["analyse", this.analyse],
      ["result", this.draw],
      ["result", this.resign],
      ["result", this.takeBack],
      ["new", button("", () => setup.open(), "New game")],
      ["new", button("", () => openRecent(sheet, link), "Recent games")],
      ["more", button("", () => openMore(sheet, link), "More")],
      ["help", button("", () => openHelp(sheet, link), "Help")],
    ];
    this.el = div("actions", ...this.buttons.map(([, el]) => el));
  }

  update(view: View): void {
    const { participants } = view;
    const isOnlooker = participants?.seated.length && !participants.own.length;
    const unfit = [
      (view.seats.length !== 2 || isOnlooker) && this.resign,
      (!participants?.seated.length || isOnlooker) && this.takeBack,
    ];
    for (const [control, el] of this.buttons)
      show(el, view.look.controls.includes(control) && !unfit.some((other) => other === el));
    show(
      this.el,
      this.buttons.some(([, el]) => !el.hidden),
    );
    const isBarred = participants?.isGuest && (participants.isOver || participants.isHeldUp);
    const isOn =
      (view.phase === "placing" || view.phase === "sliding") && !view.review && !isBarred;
    const analysing = view.coach?.mode === "analysis";
    enable(
      this.hint,
      view.phase !== "over" && !view.computer && !participants?.waiting && !analysing,
    );
    enable(this.takeBack, isOn && Boolean(participants?.lastOwnMove));
    enable(this.analyse, view.phase !== "over" || analysing);
    set(this.analyse, { "aria-pressed": analysing });
    for (const el of [this.draw, this.resign]) enable(el, isOn);
  }
}

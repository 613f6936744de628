// The list of recent games, and the offer to resume one.

import { button, div, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { GameView, View } from "../protocol";
import type { Sheet } from "./sheet";

export function gameButton(game: GameView, choose: () => void): HTMLElement {
  const { players, time, occasion, standing } = game;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = time ? new Date(time * 1000).toLocaleString([], style) : occasion;
  const details = [when, standing].filter(Boolean).join(" \u00b7 ");
  return button("game", choose, h("strong", "", {}, players), span("faint", ` ${details}`));
}

export function openRecent(sheet: Sheet, link: Link): void {
  const list = div("games", span("faint", "Looking\u2026"));
  const row = (game: GameView) =>
    gameButton(game, () => sheet.closeWith(link, { type: "resume", text: game.key }));
  link.ask({ type: "recent" }, ({ games = [] }) =>
    fill(list, ...games.map(row), !games.length && "Games that you play will be listed here."),
  );
  sheet.open("Recent games", [list, sheet.buttons("Close")]);
}

export class ResumeOffer {
  readonly el: HTMLElement;
  private readonly text = span("");

  constructor(link: Link) {
    const resume = () => link.send({ type: "resume", text: link.view.offer?.key ?? "" });
    const dismiss = button("quiet", () => link.send({ type: "dismiss" }), "Not now");
    const buttons = div("buttons", button("primary", resume, "Resume"), dismiss);
    this.el = h("div", "offer", { "aria-live": "polite" }, this.text, buttons);
  }

  update({ offer, look }: View): void {
    show(this.el, look.controls.includes("new") && offer);
    write(this.text, offer ? `Your last game: ${offer.players}, ${offer.standing}.` : "");
  }
}

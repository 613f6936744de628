// The list of recent games, and the offer to resume one.

import { button, div, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { RecentView, View } from "../protocol";
import type { Sheet } from "./sheet";

function when({ time }: RecentView): string {
  return new Date(time * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

export function openRecent(sheet: Sheet, link: Link): void {
  const list = div("games", span("faint", "Looking\u2026"));
  const row = (game: RecentView) =>
    button(
      "game",
      () => sheet.closeWith(link, { type: "resume", text: game.key }),
      h("strong", "", {}, game.players),
      span("faint", ` ${when(game)} \u00b7 ${game.standing}`),
    );
  link.ask({ type: "recent" }, ({ recent = [] }) =>
    fill(list, ...recent.map(row), !recent.length && "Games that you play will be listed here."),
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

  update({ offer }: View): void {
    show(this.el, offer);
    write(this.text, offer ? `Your last game: ${offer.players}, ${offer.standing}.` : "");
  }
}

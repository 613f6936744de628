// The list of recent games, and the offer to resume one.

import { button, div, enable, fill, h, show, span, write } from "../dom";
import { focused } from "../focus";
import type { Link } from "../link";
import type { GameView, Reply, View } from "../protocol";
import type { Sheet } from "./sheet";

export function gameButton(game: GameView, choose: () => void): HTMLElement {
  const { players, time, occasion, standing } = game;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = time ? new Date(time * 1000).toLocaleString([], style) : occasion;
  const details = [when, standing].filter(Boolean).join(" \u00b7 ");
  return button("game", choose, h("strong", "", {}, players), span("faint", ` ${details}`));
}

/** A page of the recent games, with a filter by name and a way to delete each. */
class RecentGames {
  private readonly filter = h("input", "input", {
    type: "search",
    placeholder: "Find a player",
    "aria-label": "Find a player",
  });
  private readonly list = h("div", "games", { tabindex: -1 }, span("faint", "Looking\u2026"));
  private readonly newer = button("repeats", () => this.turnTo(this.starts.slice(0, -1)), "Newer");
  private readonly older = button(
    "repeats",
    () => this.turnTo([...this.starts, this.lastKey]),
    "Older",
  );
  /** For each page up to this one, the key of the game that it follows. */
  private starts = [""];
  private lastKey = "";
  private state: "shown" | "asked" | "outdated" = "shown";

  constructor(
    private readonly sheet: Sheet,
    private readonly link: Link,
  ) {
    this.filter.oninput = () => this.turnTo([""]);
  }

  open(): void {
    for (const el of [this.newer, this.older]) show(el, false);
    const buttons = this.sheet.buttons("Close", this.newer, this.older);
    this.sheet.open("Recent games", [this.filter, this.list, buttons]);
    this.turnTo([""]);
  }

  /** Ask for a page. Only one question is out at a time, so that answers cannot be mixed up. */
  private turnTo(starts: string[]): void {
    this.starts = starts;
    for (const el of [this.newer, this.older]) enable(el, false);
    if (this.state !== "shown") {
      this.state = "outdated";
      return;
    }
    this.state = "asked";
    const before = starts.at(-1) ?? "";
    this.link.ask({ type: "recent", named: this.filter.value, before }, (reply) => {
      const isOutdated = this.state === "outdated";
      this.state = "shown";
      if (isOutdated) this.turnTo(this.starts);
      else if (before && !reply.games?.length) this.turnTo(starts.slice(0, -1));
      else this.draw(reply);
    });
  }

  private draw({ games = [], hasMore = false, refusal }: Reply): void {
    const none = this.filter.value.trim()
      ? "No game has a player of that name."
      : "Games that you play will be listed here.";
    // Keep the focus in the panel, or keys would reach the notebook.
    if (focused(this.list)) this.list.focus({ preventScroll: true });
    const note = refusal ? div("box problems", refusal) : !games.length && none;
    fill(this.list, note, ...games.map((game) => this.row(game)));
    this.list.scrollTop = 0;
    this.lastKey = games.at(-1)?.key ?? "";
    const hasNewer = this.starts.length > 1;
    for (const el of [this.newer, this.older]) show(el, hasNewer || hasMore);
    enable(this.newer, hasNewer);
    enable(this.older, hasMore);
  }

  private row(game: GameView): HTMLElement {
    const { sheet, link } = this;
    const open = gameButton(game, () => sheet.closeWith(link, { type: "resume", text: game.key }));
    const remove = () => {
      link.send({ type: "forget", text: game.key });
      this.turnTo(this.starts);
    };
    const sure = button("primary", remove, "Delete for good");
    // The question comes up under the row, so that a double click cannot answer it.
    const ask = button(
      "quiet",
      () => {
        const isAsking = Boolean(sure.hidden);
        show(sure, isAsking);
        write(ask, isAsking ? "Keep it" : "Delete");
        sure.scrollIntoView({ block: "nearest" });
      },
      "Delete",
    );
    show(sure, false);
    return div("listed", open, ask, sure);
  }
}

export function openRecent(sheet: Sheet, link: Link): void {
  new RecentGames(sheet, link).open();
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

// A card for each seat: its hand, its pile, and how many tiles it has left to clear.

import { chips, colourName, colourNames, tile } from "../art";
import { type Child, changes, div, fill, flag, h, keep, set, span } from "../dom";
import type { Holding, Seat, View } from "../protocol";

export class Seats {
  readonly el = div("seats");
  private readonly cards: { el: HTMLElement; changed: ReturnType<typeof changes> }[] = [];

  update(view: View): void {
    const holders: (Seat | Holding)[] = view.neutral ? [...view.seats, view.neutral] : view.seats;
    const make = () => ({ el: h("div", "seat", { role: "group" }), changed: changes() });
    keep(this.el, this.cards, holders.length, make);
    holders.forEach((holder, index) => {
      const card = this.cards[index];
      if (!card) return;
      const toMove = view.phase !== "over" && view.turn === index + 1;
      set(card.el, { "aria-current": toMove || null, "aria-label": nameOf(holder) });
      flag(card.el, "winner", view.winner === index + 1);
      if (card.changed(holder)) fill(card.el, ...contents(holder));
    });
  }

  inPile(seat: number, colour: string, back: number): Element | undefined {
    const selector = `.iso-pile .iso-${colour}`;
    return [...(this.cards[seat - 1]?.el.querySelectorAll(selector) ?? [])].at(-1 - back);
  }
}

function nameOf(holder: Seat | Holding): string {
  return "name" in holder ? holder.name : "Neutral";
}

function contents(holder: Seat | Holding): Child[] {
  const isSeat = "name" in holder;
  const counts = [...holder.colours].map((colour, index) => {
    const left = holder.left[index];
    const label = `${left} ${colourName(colour)} left${isSeat ? " to clear" : ""}`;
    return h(
      "span",
      "count",
      { role: "img", "aria-label": label, title: label },
      tile(colour),
      `${left}`,
    );
  });
  const name = h("strong", "name", { title: nameOf(holder) }, nameOf(holder));
  return [
    div("heading", name, ...counts, span("faint", isSeat ? "to clear" : "left")),
    (isSeat || holder.hand) &&
      div("trays", holder.hand && tray("Hand", holder.hand), isSeat && tray("Pile", holder.pile)),
  ];
}

function tray(title: string, colours: string): HTMLElement {
  const label = `${title}: ${colourNames(colours) || "empty"}`;
  const attributes = { role: "img", "aria-label": label };
  const tiles = colours ? chips(colours) : [span("faint", "\u2013")];
  return h("span", `tray ${title.toLowerCase()}`, attributes, span("faint", title), ...tiles);
}

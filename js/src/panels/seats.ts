// A card for each seat: its hand, its pile, and how many tiles it has left to clear.

import { chips, colourName, colourNames, tile } from "../art";
import { type Child, changes, div, fill, flag, h, keep, set, show, span } from "../dom";
import type { Link } from "../link";
import type { Holding, Seat, View } from "../protocol";
import { sitter } from "./fields";

class Card {
  private readonly heading = div("heading");
  private readonly trays = div("trays");
  private readonly sitting = span("sitting");
  private readonly footer = div("heading", this.trays, this.sitting);
  readonly el = h("div", "seat", { role: "group" }, this.heading, this.footer);
  private readonly changed = changes();
  private readonly choicesChanged = changes();
  private readonly playerChanged = changes();
  private chooser: HTMLSelectElement | null = null;

  constructor(
    private readonly link: Link,
    private readonly seat: number,
  ) {}

  update(view: View, holder: Seat | Holding): void {
    const { seat } = this;
    const [player, toMove] = [
      view.table.players[seat - 1],
      view.phase !== "over" && view.turn === seat,
    ];
    set(this.el, { "aria-current": toMove || null, "aria-label": nameOf(holder) });
    flag(this.el, "winner", view.winner === seat);
    show(this.sitting, player);
    show(this.footer, "pile" in holder || holder.hand);
    if (this.changed(holder)) {
      fill(this.heading, ...heading(holder));
      fill(this.trays, ...trays(holder));
    }
    if (this.choicesChanged(view.table.choices)) {
      const chooser = sitter(`Who plays seat ${seat}`, view.table.choices, player);
      chooser.onchange = () => this.link.send({ type: "seat", seat, player: chooser.value });
      flag(chooser, "sitter", true);
      fill(this.sitting, chooser);
      this.chooser = chooser;
    }
    if (this.playerChanged(player) && this.chooser) this.chooser.value = player ?? "";
  }
}

export class Seats {
  readonly el = div("seats");
  private readonly cards: Card[] = [];

  constructor(private readonly link: Link) {}

  update(view: View): void {
    const holders = view.neutral ? [...view.seats, view.neutral] : view.seats;
    keep(this.el, this.cards, holders.length, (index) => new Card(this.link, index + 1));
    for (const [index, holder] of holders.entries()) this.cards[index]?.update(view, holder);
  }

  inPile(seat: number, colour: string, back: number): Element | undefined {
    const selector = `.iso-pile .iso-${colour}`;
    return [...(this.cards[seat - 1]?.el.querySelectorAll(selector) ?? [])].at(-1 - back);
  }
}

function nameOf(holder: Seat | Holding): string {
  return "name" in holder ? holder.name : "Neutral";
}

function heading(holder: Seat | Holding): Child[] {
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
  return [name, ...counts, span("faint", isSeat ? "to clear" : "left")];
}

function trays(holder: Seat | Holding): Child[] {
  const pile = "pile" in holder && !holder.hand && tray("Pile", holder.pile);
  return [holder.hand && tray("Hand", holder.hand), pile];
}

function tray(title: string, colours: string): HTMLElement {
  const label = `${title}: ${colourNames(colours) || "empty"}`;
  const attributes = { role: "img", "aria-label": label };
  const tiles = colours ? chips(colours) : [span("faint", "\u2013")];
  return h("span", `tray ${title.toLowerCase()}`, attributes, span("faint", title), ...tiles);
}

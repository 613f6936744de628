// A card for each seat: its hand, its pile, and how many tiles it has left to clear.

import { chips, colourName, colourNames, tile } from "../art";
import { type Child, changes, div, fill, flag, h, keep, set, show, span } from "../dom";
import type { Link } from "../link";
import type { Holding, SeatView, View } from "../protocol";
import { select } from "./fields";
import { Presence, screensAt } from "./participants";
import type { Sheet } from "./sheet";

class Card {
  private readonly heading = div("heading");
  private readonly trays = div("trays");
  private readonly menu = span("");
  private readonly sitting = span("sitting", this.menu);
  private readonly footer = div("heading", this.trays, this.sitting);
  readonly el = h("div", "seat", { role: "group" }, this.heading, this.footer);
  private readonly changed = changes();
  private readonly choicesChanged = changes();
  private readonly playerChanged = changes();
  private chooser: HTMLSelectElement | null = null;
  private readonly presence;

  constructor(
    private readonly link: Link,
    sheet: Sheet,
    private readonly seat: number,
  ) {
    this.presence = new Presence(link, sheet, seat);
    this.sitting.append(this.presence.el);
  }

  update(view: View, holder: SeatView | Holding): void {
    const { seat } = this;
    const player = view.players?.[seat - 1];
    const toMove = view.phase !== "over" && view.turn === seat;
    set(this.el, { "aria-current": toMove || null, "aria-label": nameOf(holder) });
    flag(this.el, "winner", view.winner === seat);
    const hasLink = screensAt(view.participants, seat) !== undefined;
    show(this.sitting, "name" in holder);
    show(this.menu, player && !(hasLink && player === "person"));
    this.presence.update(view);
    show(this.footer, "pile" in holder || holder.hand);
    if (this.changed(holder)) {
      fill(this.heading, ...heading(holder));
      fill(this.trays, ...trays(holder));
    }
    if (this.choicesChanged(view.playerMenu)) {
      const labels = view.playerMenu?.map(([label]): [string, string] => [label, label]) ?? [];
      const chooser = select(`Who plays seat ${seat}`, player, labels);
      chooser.onchange = () => this.link.send({ type: "seat", seat, player: chooser.value });
      flag(chooser, "sitter", true);
      fill(this.menu, chooser);
      this.chooser = chooser;
    }
    if (this.playerChanged(player) && this.chooser) this.chooser.value = player ?? "";
  }
}

export class Seats {
  readonly el = div("seats");
  private readonly cards: Card[] = [];

  constructor(
    private readonly link: Link,
    private readonly sheet: Sheet,
  ) {}

  update(answered: View): void {
    const view = this.link.pending ?? answered;
    show(this.el, this.link.has("seats"));
    const holders = view.neutral ? [...view.seats, view.neutral] : view.seats;
    keep(
      this.el,
      this.cards,
      holders.length,
      (index) => new Card(this.link, this.sheet, index + 1),
    );
    for (const [index, holder] of holders.entries()) this.cards[index]?.update(view, holder);
  }

  inPile(seat: number, colour: string, back: number): Element | undefined {
    if (this.el.hidden) return undefined;
    const selector = `.iso-pile .iso-${colour}`;
    return [...(this.cards[seat - 1]?.el.querySelectorAll(selector) ?? [])].at(-1 - back);
  }
}

function nameOf(holder: SeatView | Holding): string {
  return "name" in holder ? holder.name : "Neutral";
}

function heading(holder: SeatView | Holding): Child[] {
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

function trays(holder: SeatView | Holding): Child[] {
  const pile = "pile" in holder && !holder.hand && tray("Pile", holder.pile);
  return [holder.hand && tray("Hand", holder.hand), pile];
}

function tray(title: string, colours: string): HTMLElement {
  const label = `${title}: ${colourNames(colours) || "empty"}`;
  const attributes = { role: "img", "aria-label": label };
  const tiles = colours ? chips(colours) : [span("faint", "\u2013")];
  return h("span", `tray ${title.toLowerCase()}`, attributes, span("faint", title), ...tiles);
}

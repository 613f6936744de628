// The players of a new game: how many, their names and their colours.

import { COLOURS, colourName, tile } from "../art";
import { div, fill, h, show, span } from "../dom";
import type { View } from "../protocol";
import { field, numbers, select } from "./fields";

export class Lineup {
  readonly el: HTMLElement;
  private readonly count;
  private readonly rows;
  /** The four colours, dealt out in this order. Picking one swaps it in, so none is shared. */
  private readonly order: string[];

  constructor(view: View) {
    this.order = [...new Set([...view.seats.flatMap((seat) => [...seat.colours]), ...COLOURS])];
    this.count = select("Number of players", view.seats.length, numbers(2, 4));
    this.count.onchange = () => this.refresh();
    this.rows = [1, 2, 3, 4].map((seat) => {
      const name = h("input", "input", {
        "aria-label": `Name of player ${seat}`,
        maxlength: 40,
      });
      const current = view.seats[seat - 1]?.name ?? "";
      name.value = view.seats[seat - 1]?.named ? current : "";
      const pickers = ["Colour", "Second colour"].map((label, index) => {
        const picker = select(
          `${label} of player ${seat}`,
          "R",
          COLOURS.map((c) => [c, colourName(c)]),
        );
        picker.onchange = () => this.pick(this.slot(seat, index), picker.value);
        const chip = span("chips");
        return { picker, chip, el: span("picker", chip, picker) };
      });
      const chosen = view.players?.[seat - 1] ?? "person";
      const player = select(`Player ${seat} is`, chosen, view.playerMenu ?? []);
      let personsName = "";
      name.oninput = () => {
        if (name.value.trim()) player.value = "person";
        this.refresh();
      };
      player.onchange = () => {
        personsName = name.value || personsName;
        name.value = player.value === "person" ? personsName : "";
        this.refresh();
      };
      return {
        name,
        player,
        pickers,
        el: div("player", name, player, span("pickers", ...pickers.map(({ el }) => el))),
      };
    });
    this.el = div("lineup", field("Players", this.count), ...this.rows.map(({ el }) => el));
    this.refresh();
  }

  private get players(): number {
    return Number(this.count.value);
  }

  private get each(): number {
    return this.players === 2 ? 2 : 1;
  }

  get names(): string[] {
    return this.rows.slice(0, this.players).map(({ name }) => name.value);
  }

  get labels(): string[] {
    return this.rows.slice(0, this.players).map(({ player }) => player.value);
  }

  get seats(): string[] {
    const dealt = this.order.join("");
    return this.names.map((_, index) => dealt.slice(index * this.each, (index + 1) * this.each));
  }

  private slot(seat: number, index: number): number {
    return (seat - 1) * this.each + index;
  }

  private pick(slot: number, colour: string): void {
    this.order[this.order.indexOf(colour)] = this.order[slot] ?? colour;
    this.order[slot] = colour;
    this.refresh();
  }

  private refresh(): void {
    this.rows.forEach((row, index) => {
      show(row.el, index < this.players);
      const computer = row.player.value !== "person" && row.player.selectedOptions[0]?.text;
      row.name.placeholder = computer || `Player ${index + 1}`;
      row.pickers.forEach(({ picker, chip, el }, second) => {
        const colour = this.order[this.slot(index + 1, second)];
        show(el, second < this.each);
        picker.value = colour ?? "";
        fill(chip, colour && tile(colour));
      });
    });
  }
}

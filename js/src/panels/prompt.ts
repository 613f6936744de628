// The bar under the board, with what there is to do now.

import { COLOURS, colourName, tile } from "../art";
import type { Board } from "../board/board";
import { button, div, flag, h, set, show, span, write } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

export class Prompt {
  readonly el = div("prompt");
  private readonly advice = h("span", "advice", { "aria-live": "polite" });
  private readonly colours;
  private readonly place;
  private readonly pass;
  private readonly rematch;

  constructor(
    link: Link,
    private readonly board: Board,
  ) {
    this.colours = COLOURS.map((colour) => {
      const label = span("", `Place ${colourName(colour)}`);
      return { colour, el: button("choice", () => board.choose(colour), tile(colour), label) };
    });
    this.place = button("quiet", () => link.send({ type: "place" }), "Place the tiles for me");
    this.pass = button("primary", () => link.send({ type: "move", move: "pass" }), "Pass");
    this.rematch = button("primary", () => link.send({ type: "rematch" }), "Rematch");
    const choices = this.colours.map(({ el }) => el);
    this.el.append(...choices, this.place, this.pass, this.rematch, this.advice);
  }

  update(view: View): void {
    for (const { colour, el } of this.colours) {
      show(el, view.placeable.includes(colour));
      set(el, { "aria-pressed": colour === this.board.colour });
    }
    show(this.place, view.placeable);
    show(this.pass, view.mustPass);
    show(this.rematch, view.phase === "over");
    write(this.advice, this.adviceFor(view));
    flag(this.advice, "unseen", view.placeable);
  }

  private adviceFor(view: View): string {
    const { selected, stops, colour } = this.board;
    if (colour) return `Placing ${colourName(colour)}.`;
    if (selected)
      return `Choose where ${selected} stops: ${stops.map((s) => s.target).join(", ")}.`;
    return view.slides.length ? "Click or drag a tile with an arrow to push its row." : "";
  }
}

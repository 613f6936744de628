// The two things that a move can need beyond the grid: a colour to place, and a pass.

import { COLOURS, colourName, tile } from "../art";
import { button, div, set, show, span } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";
import type { Board } from "./board";

export class Choices {
  readonly el: HTMLElement;
  private readonly colours;
  private readonly pass;

  constructor(
    link: Link,
    private readonly board: Board,
  ) {
    this.colours = COLOURS.map((colour) => {
      const label = span("words", span("verb", "Place "), colourName(colour));
      return { colour, el: button("choice", () => board.choose(colour), tile(colour), label) };
    });
    this.pass = button("primary", () => link.move("pass"), "Pass");
    this.el = div("choices", ...this.colours.map(({ el }) => el), this.pass);
  }

  update(view: View): void {
    for (const { colour, el } of this.colours) {
      show(el, view.placeable.includes(colour));
      set(el, { "aria-pressed": colour === this.board.colour });
    }
    show(this.pass, view.mustPass);
    show(this.el, view.placeable || view.mustPass);
  }
}

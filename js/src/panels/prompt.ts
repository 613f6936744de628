// The bar under the board, with what there is to do now.

import { COLOURS, colourName, tile } from "../art";
import type { Board } from "../board/board";
import { button, div, flag, h, set, show, span, write } from "../dom";
import type { Link } from "../link";
import type { Intent, View } from "../protocol";

type Offer = [text: string, look: string, intent: Intent, when: (view: View) => unknown];

const computersAlone = ({ players }: View) => !players?.includes("person");

const OFFERS: Offer[] = [
  ["Place the tiles for me", "quiet", { type: "place" }, (view) => view.placeable && !view.review],
  ["Pass", "primary", { type: "move", text: "pass" }, (view) => view.mustPass],
  ["Agree a draw", "primary", { type: "draw" }, (view) => view.dead && !view.review],
  [
    "Rematch",
    "primary",
    { type: "rematch" },
    (view) => view.phase === "over" && view.review?.onCourse !== false,
  ],
  [
    "Review the game",
    "",
    { type: "review", on: true },
    (view) => view.phase === "over" && !view.review,
  ],
  ["Close the review", "", { type: "review", on: false }, (view) => view.review],
  [
    "Pause",
    "",
    { type: "pause", on: true },
    (view) => view.computer === "thinking" && computersAlone(view),
  ],
  ["Continue", "primary", { type: "pause", on: false }, (view) => view.computer === "paused"],
  ["Try again", "primary", { type: "play_on" }, (view) => view.computer === "failed"],
  ["Play on from here", "", { type: "play_on" }, (view) => view.computer === "back"],
];

const WAITING = {
  thinking: "The computer is thinking\u2026",
  paused: "Paused.",
  back: "The computer waits while you look back.",
  failed: "",
};

export class Prompt {
  readonly el = div("prompt");
  private readonly advice = h("span", "advice", { "aria-live": "polite" });
  private readonly colours;
  private readonly brushes;
  private readonly offers;

  constructor(
    link: Link,
    private readonly board: Board,
  ) {
    this.colours = COLOURS.map((colour) => {
      const label = span("", `Place ${colourName(colour)}`);
      return { colour, el: button("choice", () => board.choose(colour), tile(colour), label) };
    });
    this.brushes = [...COLOURS, ""].map((colour) => {
      const el = button("", () => board.choose(colour), colour ? tile(colour) : "Erase");
      if (colour) set(el, { "aria-label": `Paint ${colourName(colour)}` });
      return { colour, el };
    });
    this.offers = OFFERS.map(([text, look, intent, when]) => ({
      when,
      intent,
      el: button(look, () => link.send(intent), text),
    }));
    this.el.append(
      ...[...this.colours, ...this.brushes, ...this.offers].map(({ el }) => el),
      this.advice,
    );
  }

  update(view: View): void {
    for (const { colour, el } of this.colours) {
      show(el, view.placeable.includes(colour));
      set(el, { "aria-pressed": colour === this.board.colour });
    }
    for (const { colour, el } of this.brushes) {
      show(el, view.editor);
      set(el, { "aria-pressed": colour === this.board.colour });
    }
    const isPlain = view.mode === "play" || view.mode === "review";
    for (const { when, el, intent } of this.offers)
      show(el, when(view) && (isPlain || intent.type === "move"));
    write(this.advice, this.adviceFor(view));
    flag(this.advice, "unseen", view.placeable);
  }

  private adviceFor(view: View): string {
    const { selected, stops, colour } = this.board;
    if (view.editor) return "Click to paint. Drag to move or remove a tile.";
    if (view.computer) return WAITING[view.computer];
    if (colour) return `Placing ${colourName(colour)}.`;
    if (selected)
      return `Choose where ${selected} stops: ${stops.map((s) => s.target).join(", ")}.`;
    const plain = view.slides.length && !view.dead && !view.review;
    return plain ? "Click or drag a tile with an arrow to push its row." : "";
  }
}

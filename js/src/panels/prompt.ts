// The bar under the board, with what there is to do now.

import { COLOURS, colourName, tile } from "../art";
import type { Board } from "../board/board";
import { Choices } from "../board/choices";
import { button, div, flag, h, set, show, write } from "../dom";
import type { Link } from "../link";
import type { Control, Intent, View } from "../protocol";

type Offer = [text: string, look: string, intent: Intent, when: (view: View) => unknown];

const computersAlone = ({ players }: View) => !players?.includes("person");
const has = ({ look }: View, control: Control) => look.controls.includes(control);
const isOver = ({ phase, review }: View) => (review ? review.onCourse : phase === "over");
const isGuest = ({ participants }: View) => participants?.isGuest;

const guestCanRematch = ({ participants }: View) => participants?.isOver && participants.own.length;

const OFFERS: Offer[] = [
  [
    "Place the tiles for me",
    "quiet",
    { type: "place" },
    (view) => view.placeable && !view.review && !isGuest(view),
  ],
  [
    "Agree a draw",
    "primary",
    { type: "draw" },
    (view) => view.dead && !view.review && has(view, "result"),
  ],
  [
    "Rematch",
    "primary",
    { type: "rematch" },
    (view) => (isGuest(view) ? guestCanRematch(view) : isOver(view) && has(view, "new")),
  ],
  [
    "Review the game",
    "",
    { type: "review", on: true },
    (view) => isOver(view) && !view.review && has(view, "review"),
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
  [
    "Play on from here",
    "",
    { type: "play_on" },
    (view) => view.computer === "back" || (view.participants?.isHeldUp && !isGuest(view)),
  ],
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
  private readonly choices;
  private readonly brushes;
  private readonly offers;

  constructor(
    link: Link,
    private readonly board: Board,
  ) {
    this.choices = new Choices(link, board);
    this.brushes = [...COLOURS, ""].map((colour) => {
      const el = button("", () => board.choose(colour), colour ? tile(colour) : "Erase");
      if (colour) set(el, { "aria-label": `Paint ${colourName(colour)}` });
      return { colour, el };
    });
    this.offers = OFFERS.map(([text, look, intent, when]) => ({
      when,
      el: button(look, () => link.send(intent), text),
    }));
    this.el.append(
      ...this.choices.buttons,
      ...[...this.brushes, ...this.offers].map(({ el }) => el),
      this.advice,
    );
  }

  update(view: View): void {
    this.choices.update(view);
    for (const { colour, el } of this.brushes) {
      show(el, view.editor);
      set(el, { "aria-pressed": colour === this.board.colour });
    }
    const isPlain = view.mode === "play" || view.mode === "review";
    for (const { when, el } of this.offers) show(el, isPlain && when(view));
    write(this.advice, this.adviceFor(view));
    flag(
      this.advice,
      "unseen",
      view.placeable && !this.board.sketch.isOn && !view.participants?.isHeldUp,
    );
  }

  private adviceFor(view: View): string {
    const { selected, stops, colour, sketch } = this.board;
    if (sketch.isOn) return "Tap a cell to mark it. Drag to draw an arrow.";
    if (sketch.from) return `Drawing from ${sketch.from}: end on another cell, or here to mark it.`;
    if (view.editor) return "Click to paint. Drag to move or remove a tile.";
    if (view.computer) return WAITING[view.computer];
    if (view.participants?.waiting) return view.participants.waiting;
    if (view.participants?.isHeldUp)
      return "Your guests see this too, and wait while you look back.";
    if (colour) return `Placing ${colourName(colour)}.`;
    if (selected)
      return `Choose where ${selected} stops: ${stops.map((s) => s.target).join(", ")}.`;
    const plain = view.slides.length && !view.dead && !view.review;
    return plain ? "Click or drag a tile with an arrow to push its row." : "";
  }
}

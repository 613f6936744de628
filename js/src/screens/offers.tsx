// The buttons under the board that come and go with the state of the game.

import type { Control, Intent, View } from "../protocol";
import { Button } from "./controls";
import { useScreen } from "./screen";

interface Offer {
  text: string;
  look?: string;
  intent: Intent;
  when(view: View): unknown;
}

const has = ({ look }: View, control: Control) => look.controls.includes(control);
const isOver = ({ phase, review }: View) => phase === "over" && !review;
const isGuest = ({ participants }: View) => participants?.isGuest;
const guestCanRematch = ({ participants }: View) => participants?.isOver && participants.own.length;

const OFFERS: Offer[] = [
  {
    text: "Place the tiles for me",
    look: "quiet",
    intent: { type: "place" },
    when: (view) => view.placeable && !view.review && !isGuest(view),
  },
  {
    text: "Agree a draw",
    look: "primary",
    intent: { type: "draw" },
    when: (view) => view.dead && !view.review && has(view, "result"),
  },
  {
    text: "Rematch",
    look: "primary",
    intent: { type: "rematch" },
    when: (view) => (isGuest(view) ? guestCanRematch(view) : isOver(view) && has(view, "new")),
  },
  {
    text: "Review the game",
    intent: { type: "review", on: true },
    when: (view) => isOver(view) && has(view, "review"),
  },
  {
    text: "Pause",
    intent: { type: "pause", on: true },
    when: (view) => view.computer === "thinking" && !view.players?.includes("person"),
  },
  {
    text: "Continue",
    look: "primary",
    intent: { type: "pause", on: false },
    when: (view) => view.computer === "paused",
  },
  {
    text: "Try again",
    look: "primary",
    intent: { type: "play_on" },
    when: (view) => view.computer === "failed",
  },
  {
    text: "Play on from here",
    intent: { type: "play_on" },
    when: (view) => view.computer === "back" || (view.participants?.isHeldUp && !isGuest(view)),
  },
];

export function Offers() {
  const { view } = useScreen();
  return OFFERS.filter(({ when }) => when(view)).map(({ text, look, intent }) => (
    <Button key={text} look={look} does={intent}>
      {text}
    </Button>
  ));
}

// What the board will show after a move, from the effect that the kernel sent with its choices.

import type { EffectView, View } from "./protocol";

/** Predict the view after a move. A move that the view does not offer gives null. */
export function foresee(view: View, move: string): View | null {
  const [from = "", to = ""] = move.split(/[-@]/);
  const isPlacement = move.includes("@") && view.open.includes(to) && view.placeable.includes(from);
  const effect = isPlacement
    ? { origin: "", target: to, moved: {}, isolated: {} }
    : view.slides.find(({ origin, target }) => origin === from && target === to);
  if (!effect) return null;

  const last: EffectView = { ...effect, seat: view.turn };
  const tiles = Object.entries({ ...view.tiles, ...(isPlacement && { [to]: from }) })
    .map(([cell, colour]) => [last.moved[cell] ?? cell, colour] as const)
    .filter(([cell]) => !(cell in last.isolated));
  const taken = Object.values(last.isolated).join("");
  return {
    ...view,
    node: -1,
    parent: view.node,
    last,
    tiles: Object.fromEntries(tiles),
    seats: view.seats.map((seat, index) =>
      index + 1 === view.turn ? { ...seat, pile: seat.pile + taken } : seat,
    ),
    open: view.open.filter((cell) => cell !== to),
    slides: [],
    ban: null,
    arrows: [],
    marks: [],
    coach: null,
    cause: null,
  };
}

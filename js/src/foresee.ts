// What the board will show after a move, from the effect that the kernel sent for it.

import type { EffectView, View } from "./protocol";

/** Predict the view after a move. A move that the view does not offer gives null. */
export function foresee(view: View, move: string): View | null {
  const [from = "", to = ""] = move.split(/[-@]/);
  const isPlacement = move.includes("@") && view.open.includes(to) && view.placeable.includes(from);
  const effect = isPlacement
    ? { origin: "", target: to, moved: {}, isolated: {} }
    : view.slides.find(({ origin, target }) => origin === from && target === to);
  return effect ? after(view, move, { ...effect, seat: view.turn }) : null;
}

/** Apply a move's effect. The result has a negative `node`, as the kernel has no such view. */
export function after(view: View, move: string, last: EffectView): View {
  const placed = move.includes("@") && { [last.target]: move.charAt(0) };
  const tiles = Object.entries({ ...view.tiles, ...placed })
    .map(([cell, colour]) => [last.moved[cell] ?? cell, colour] as const)
    .filter(([cell]) => !(cell in last.isolated));
  const taken = (colour: string) => Object.values(last.isolated).filter((c) => c === colour).length;
  return {
    ...view,
    node: Math.min(view.node, 0) - 1,
    parent: view.node,
    last,
    tiles: Object.fromEntries(tiles),
    seats: view.seats.map((seat) => ({
      ...seat,
      left: seat.left.map((count, index) => count - taken(seat.colours.charAt(index))),
    })),
    open: view.open.filter((cell) => cell !== last.target),
    slides: [],
    ban: null,
    arrows: [],
    marks: [],
    coach: null,
    cause: null,
  };
}

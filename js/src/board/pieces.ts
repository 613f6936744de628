// The tiles on the board. Each keeps its element as it slides, and CSS makes it glide.

import { tile } from "../art";
import { div, flag, set } from "../dom";
import type { EffectView, TilesView, View } from "../protocol";
import type { Geometry, Point } from "./geometry";

const GLIDE_MS = 200;
const FLIGHT_MS = 480;

/** Finds where a card counts one of the cleared tiles of a colour, the latest first. */
export type PlaceFinder = (colour: string, back: number) => Element | undefined;

/** How a row is shown while a slide is only being considered. */
export interface Pose {
  points: Map<string, Point>;
  isolated: TilesView;
  dragging: boolean;
}

export class Pieces {
  readonly el = div("pieces");
  private pieces = new Map<string, HTMLElement>();
  private shown: View | null = null;
  onCard: PlaceFinder = () => undefined;

  update(view: View): void {
    const before = this.shown;
    this.shown = view;
    if (view.node === before?.node && view.parent === before.parent) return;

    if (view.last && view.parent === before?.node) {
      this.carry(Object.entries(view.last.moved));
      this.sendToCards(view.last);
    } else if (before?.last && before.parent === view.node) {
      this.carry(Object.entries(before.last.moved).map(([from, to]) => [to, from]));
    }
    for (const [cell, piece] of this.pieces) {
      if (piece.dataset.colour === view.tiles[cell]) continue;
      piece.remove();
      this.pieces.delete(cell);
    }
    for (const [cell, colour] of Object.entries(view.tiles)) {
      if (this.pieces.has(cell)) continue;
      const piece = div("piece", tile(colour, before ? "tile new" : "tile"));
      piece.dataset.colour = colour;
      this.pieces.set(cell, piece);
      this.el.append(piece);
    }
  }

  arrange(geometry: Geometry, selected: string | null, pose: Pose | null): void {
    flag(this.el, "dragging", pose?.dragging);
    for (const [cell, piece] of this.pieces) {
      const [x, y] = pose?.points.get(cell) ?? geometry.point(cell);
      const looks = [
        cell === selected && "iso-selected",
        pose?.points.has(cell) && "iso-lifted",
        pose?.isolated[cell] && "iso-doomed",
        this.shown?.look.shrunk.includes(cell) && "iso-shrunk",
      ];
      set(piece, {
        class: `iso-piece ${looks.filter(Boolean).join(" ")}`,
        style: `translate:${x * 100}% ${y * 100}%`,
      });
    }
  }

  private carry(moves: [string, string][]): void {
    const to = new Map(moves);
    this.pieces = new Map([...this.pieces].map(([cell, piece]) => [to.get(cell) ?? cell, piece]));
  }

  private sendToCards({ isolated }: EffectView): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const sent: string[] = [];
    for (const [cell, colour] of Object.entries(isolated)) {
      const piece = this.pieces.get(cell);
      const place = this.onCard(colour, sent.filter((other) => other === colour).length);
      if (!piece) continue;
      this.pieces.delete(cell);
      fly(piece, place, GLIDE_MS + 70 * sent.length);
      sent.push(colour);
    }
  }
}

/** Fly an isolated tile to its place on a card, or fade it where it is if there is no card. */
function fly(piece: HTMLElement, place: Element | undefined, delay: number): void {
  flag(piece, "doomed", false);
  const end = place ? { transform: onto(piece, place), opacity: 0.3 } : { opacity: 0 };
  const flight = piece.animate(end, { delay, duration: FLIGHT_MS, easing: "ease-in-out" });
  flight.onfinish = flight.oncancel = () => piece.remove();
  place?.animate({ scale: [1.6, 1] }, { delay: delay + FLIGHT_MS, duration: GLIDE_MS });
}

function onto(piece: Element, place: Element): string {
  const from = piece.getBoundingClientRect();
  const to = place.getBoundingClientRect();
  const dx = to.x + to.width / 2 - from.x - from.width / 2;
  const dy = to.y + to.height / 2 - from.y - from.height / 2;
  return `translate(${dx}px, ${dy}px) scale(${to.width / from.width})`;
}

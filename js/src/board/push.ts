// Where a dragged row is drawn, which is also the slide that letting go plays.

import type { SlideView } from "../protocol";
import { between, type Geometry, type Point, STEPS } from "./geometry";

/** A pointer this many cells to the side of the row, and off the board, has given up the drag. */
const ABANDONED = 2;

export interface Push {
  points: Map<string, Point>;
  /** The stop that the row is nearest to, unless that is where it began. */
  slide: SlideView | undefined;
}

/** Place a dragged row, which follows the pointer along its line as far as it can go. */
export function pushed(
  geometry: Geometry,
  stops: SlideView[],
  [dx, dy]: Point,
  isOnBoard: boolean,
): Push | null {
  const ways = Object.entries(STEPS).map(([way, [x, y]]) => ({
    slides: stops.filter(({ origin, target }) => geometry.direction(origin, target) === way),
    along: dx * x + dy * y,
    across: Math.abs(dx * y - dy * x),
  }));
  const [way] = ways.filter(({ slides }) => slides.length).sort((a, b) => b.along - a.along);
  if (!way || (!isOnBoard && way.across > ABANDONED)) return null;

  const distance = Math.min(way.along, way.slides.length);
  const whole = Math.ceil(distance);
  const from = way.slides[whole - 2];
  const to = way.slides[whole - 1];
  const part = distance - whole + 1;
  return to
    ? { points: rowBetween(geometry, from, to, part), slide: part < 0.5 ? from : to }
    : null;
}

export function rowBetween(
  geometry: Geometry,
  from: SlideView | undefined,
  to: SlideView,
  part: number,
): Map<string, Point> {
  return new Map(
    Object.entries(to.moved).map(([cell, end]) => [
      cell,
      between(geometry.point(from?.moved[cell] ?? cell), geometry.point(end), part),
    ]),
  );
}

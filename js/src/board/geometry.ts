// Where cells lie on screen: x runs right and y runs down, in cells from the top left corner.

import type { Direction } from "../protocol";

export type Point = [x: number, y: number];

export const FILES = "abcdefghijkl";
export const STEPS: Record<Direction, Point> = {
  left: [-1, 0],
  right: [1, 0],
  up: [0, -1],
  down: [0, 1],
};

export class Geometry {
  /** The board's sides as they are seen. */
  readonly columns: number;
  readonly lines: number;
  private readonly points = new Map<string, Point>();
  private readonly names = new Map<string, string>();

  /** The orientation is in degrees, clockwise. */
  constructor(
    width: number,
    height: number,
    private readonly orientation = 0,
  ) {
    const isOnItsSide = orientation % 180 !== 0;
    this.columns = isOnItsSide ? height : width;
    this.lines = isOnItsSide ? width : height;
    for (let index = 0; index < width * height; index++) {
      const file = index % width;
      const rank = Math.floor(index / width);
      const [dx, dy] = this.turned([file - (width - 1) / 2, (height - 1) / 2 - rank]);
      const point: Point = [dx + (this.columns - 1) / 2, dy + (this.lines - 1) / 2];
      this.points.set(`${FILES[file]}${rank + 1}`, point);
      this.names.set(`${point}`, `${FILES[file]}${rank + 1}`);
    }
  }

  point(cell: string): Point {
    return this.points.get(cell) ?? [0, 0];
  }

  cell(point: Point): string | null {
    return this.names.get(`${point.map(Math.floor)}`) ?? null;
  }

  /** Turn a direction of the rules into the one seen on screen. */
  seen(way: Direction): Direction {
    return heading(this.turned(STEPS[way]));
  }

  private turned([x, y]: Point): Point {
    for (let angle = 0; angle < this.orientation; angle += 90) [x, y] = [-y, x];
    return [x, y];
  }

  /** Return the direction on screen from one cell to another, if they share a line. */
  direction(from: string, to: string): Direction | null {
    const [x, y] = this.point(from);
    const [toX, toY] = this.point(to);
    return (x === toX) === (y === toY) ? null : heading([toX - x, toY - y]);
  }

  /** Find a pointer's place in cells, given an element that covers the board. */
  under(event: MouseEvent, el: Element): Point {
    const box = el.getBoundingClientRect();
    return [
      ((event.clientX - box.left) / box.width) * this.columns,
      ((event.clientY - box.top) / box.height) * this.lines,
    ];
  }
}

export function heading([dx, dy]: Point): Direction {
  if (Math.abs(dx) >= Math.abs(dy)) return dx > 0 ? "right" : "left";
  return dy > 0 ? "down" : "up";
}

export function between([x, y]: Point, [toX, toY]: Point, part: number): Point {
  return [x + (toX - x) * part, y + (toY - y) * part];
}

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
  constructor(
    readonly width: number,
    readonly height: number,
  ) {}

  point(cell: string): Point {
    return [FILES.indexOf(cell.charAt(0)), this.height - Number(cell.slice(1))];
  }

  cell([x, y]: Point): string | null {
    const inside = x >= 0 && x < this.width && y >= 0 && y < this.height;
    return inside ? `${FILES[Math.floor(x)]}${this.height - Math.floor(y)}` : null;
  }

  /** The way from one cell to another, if they share a line. */
  direction(from: string, to: string): Direction | null {
    const [[x, y], [toX, toY]] = [this.point(from), this.point(to)];
    return (x === toX) === (y === toY) ? null : heading([toX - x, toY - y]);
  }

  /** Where a pointer is over an element that covers the board. */
  under(event: MouseEvent, el: Element): Point {
    const box = el.getBoundingClientRect();
    return [
      ((event.clientX - box.left) / box.width) * this.width,
      ((event.clientY - box.top) / box.height) * this.height,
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

// Arrows and rings over the board: the engine's suggestions, and a lesson's pointers.

import { outlines } from "../art";
import { changes, fill, set, svg } from "../dom";
import type { View } from "../protocol";
import type { Geometry } from "./geometry";

export class Arrows {
  readonly el = svg("svg", "marks arrows", { "aria-hidden": true });
  private readonly changed = changes();

  update(view: View, geometry: Geometry): void {
    const suggested = view.coach?.lines.map((line) => line.moves[0] ?? "") ?? [];
    const moves = view.review?.next ? [view.review.next] : suggested;
    const picked = view.lesson?.picked ?? [];
    if (!this.changed(moves, view.arrows, view.marks, picked, view.size)) return;
    const ring = (cell: string, names: string) => {
      const [x, y] = geometry.point(cell);
      return svg("rect", names, {
        x: x * 100 - 47,
        y: y * 100 - 47,
        width: 94,
        height: 94,
        rx: 18,
      });
    };
    set(this.el, { viewBox: `-50 -50 ${geometry.width * 100} ${geometry.height * 100}` });
    // The best is drawn last and boldest.
    fill(
      this.el,
      ...view.marks.map((cell) => ring(cell, "ring")),
      ...picked.map((cell) => ring(cell, "ring picked")),
      ...view.arrows.map((move) => arrow(move, 0, geometry)),
      ...moves.map((move, rank) => arrow(move, rank, geometry)).reverse(),
    );
  }
}

function arrow(move: string, rank: number, geometry: Geometry): SVGElement | null {
  const [from, to] = move.split(/[-@]/);
  if (!from || !to) return null;
  const [toX, toY] = geometry.point(to).map((part) => part * 100) as [number, number];
  const opacity = rank ? 0.5 : 0.95;
  if (move.includes("@")) {
    const transform = `translate(${toX} ${toY}) scale(${rank ? 0.5 : 0.7}) translate(-50 -50)`;
    return svg("g", "spot", { transform, opacity }, ...outlines(from));
  }
  const [x, y] = geometry.point(from).map((part) => part * 100) as [number, number];
  const [length, half] = [Math.hypot(toX - x, toY - y), rank ? 6 : 9];
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const neck = length - 3 * half;
  const d = `M0 ${half}H${neck}V${2.6 * half}L${length + half} 0 ${neck} ${-2.6 * half}V${-half}H0Z`;
  return svg("path", "arrow", { d, opacity, transform: `translate(${x} ${y}) rotate(${angle})` });
}

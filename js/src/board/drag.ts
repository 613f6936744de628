// Dragging a tile with a mouse, a pen or a finger.

import type { Point } from "./geometry";
import { cellOf, type Grid } from "./grid";

const THRESHOLD_PX = 6;

export interface DragTarget {
  canDrag(cell: string): boolean;
  /** Move a held tile by an offset in cells. `over` is the cell pointed at, if there is one. */
  drag(cell: string, offset: Point, over: string | null): void;
  /** End a drag. One that the browser broke off is not `completed`. */
  drop(completed: boolean): void;
  click(cell: string, repeated: boolean): void;
}

export function listenToPointer(grid: Grid, target: DragTarget): { release(): void } {
  const { el } = grid;
  let hold: { cell: string; down: PointerEvent } | null = null;
  let dragged = false;

  el.onpointerdown = (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    const cell = cellOf(down);
    hold = cell && target.canDrag(cell) ? { cell, down } : null;
    dragged = false;
  };

  el.onpointermove = (event) => {
    if (!event.buttons && !dragged) hold = null;
    if (hold?.down.pointerId !== event.pointerId) return;
    const { cell, down } = hold;
    const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (!dragged && distance < THRESHOLD_PX) return;
    // Capturing only now leaves a plain click with its own cell as the target.
    if (!dragged) el.setPointerCapture(event.pointerId);
    dragged = true;
    const [x, y] = grid.geometry.under(down, el);
    const [toX, toY] = grid.geometry.under(event, el);
    target.drag(cell, [toX - x, toY - y], grid.geometry.cell([toX, toY]));
  };

  el.onpointerup = el.onpointercancel = (event) => {
    if (hold?.down.pointerId !== event.pointerId) return;
    hold = null;
    if (dragged) target.drop(event.type === "pointerup");
  };

  el.onclick = (event) => {
    const cell = cellOf(event);
    // A screen reader's click has no pointer, and a detail of 0.
    if (cell && !(dragged && event.detail)) target.click(cell, event.detail > 1);
  };

  return {
    /** End a drag, though the pointer is still down. */
    release() {
      hold = null;
    },
  };
}

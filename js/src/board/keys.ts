// Playing by keyboard, from any control of the widget that does not need the key itself.

import { FILES, type Point } from "./geometry";
import { cellOf, type Grid } from "./grid";

/** What each key does. A command that returns false leaves its key to the page. */
export type Commands = Record<string, () => unknown>;

/** Make a command that takes its key only while it is allowed. */
export function onlyIf(isAllowed: () => boolean, act: () => void): () => boolean {
  return () => {
    if (!isAllowed()) return false;
    act();
    return true;
  };
}

function isTaken(event: KeyboardEvent, key: string): boolean {
  const { target } = event;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return true;
  if (!(target instanceof Element) || target.closest("input,textarea,select")) return true;
  return (key === "enter" || key === " ") && (event.shiftKey || !cellOf(event));
}

export function listenToKeys(root: HTMLElement, grid: Grid, commands: Commands): void {
  /** The name of a cell, as far as it has been typed. */
  let typed = "";

  function destination(key: string): string | null {
    const { geometry, current, cells } = grid;
    const [x, y] = geometry.point(current);
    const points: Record<string, Point> = {
      arrowleft: [x - 1, y],
      arrowright: [x + 1, y],
      arrowup: [x, y - 1],
      arrowdown: [x, y + 1],
      home: [0, y],
      end: [geometry.columns - 1, y],
      pageup: [x, 0],
      pagedown: [x, geometry.lines - 1],
    };
    const point = points[key];
    if (point) return geometry.cell(point) ?? current;
    if (key.length === 1 && FILES.includes(key)) return key + current.slice(1);
    if (!/^\d$/.test(key)) return null;
    return cells.has(typed + key) ? typed + key : current.charAt(0) + key;
  }

  root.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (key === "shift" || isTaken(event, key) || root.querySelector("dialog")) return;
    const isHeld = event.repeat && (key === "enter" || key === " ");
    const isDone = isHeld || (key in commands && commands[key]?.() !== false);
    const cell = isDone ? null : destination(key);
    typed = cell && /^\d$/.test(key) ? cell : "";
    if (cell) grid.goTo(cell);
    else if (!isDone) return;
    event.preventDefault();
  });
}

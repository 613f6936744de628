// The cells: what is clicked, focused and read aloud. Tiles and marks are drawn over them.

import { div, fill, flag, h, set, span } from "../dom";
import { focused } from "../focus";
import { Geometry } from "./geometry";

export class Grid {
  readonly el = h("div", "grid", { role: "grid", "aria-label": "Isolate board" });
  readonly ranks = h("div", "ranks", { "aria-hidden": true });
  readonly files = h("div", "files", { "aria-hidden": true });
  readonly cells = new Map<string, HTMLElement>();
  geometry = new Geometry(0, 0);
  /** The one cell that Tab stops on. */
  current = "";
  /** Whether someone is moving about the grid by keyboard. Only then is the focus drawn. */
  isKeyed = false;

  constructor() {
    this.el.addEventListener("pointerdown", () => this.setKeyed(false));
    this.el.addEventListener("keyup", ({ key }) => {
      if (key === "Tab") this.setKeyed(true);
    });
    this.el.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.el.contains(relatedTarget as Node | null)) this.setKeyed(false);
    });
  }

  setKeyed(isKeyed: boolean): void {
    this.isKeyed = isKeyed;
    flag(this.el, "keyed", isKeyed);
  }

  lay(geometry: Geometry): void {
    const hadFocus = focused(this.el);
    this.geometry = geometry;
    this.cells.clear();
    const names = Array.from({ length: geometry.lines }, (_, y) =>
      Array.from({ length: geometry.columns }, (_, x) => geometry.cell([x, y]) ?? ""),
    );
    const lines = names.map((line) => div("line", ...line.map((name) => this.add(name))));
    for (const line of lines) set(line, { role: "row" });
    const columns = names[0]?.map((_, x) => names.map((line) => line[x] ?? "")) ?? [];
    fill(this.el, ...lines);
    fill(this.ranks, ...names.map(coordinate));
    fill(this.files, ...columns.map(coordinate));
    this.setCurrent(geometry.cell([(geometry.columns - 1) / 2, geometry.lines / 2]) ?? "");
    if (hadFocus) this.focus();
  }

  private add(name: string): HTMLElement {
    const cell = h("div", "cell", { role: "gridcell", tabindex: -1, "data-cell": name });
    cell.onfocus = () => this.setCurrent(name);
    this.cells.set(name, cell);
    return cell;
  }

  private setCurrent(name: string): void {
    this.cells.get(this.current)?.setAttribute("tabindex", "-1");
    this.cells.get(name)?.setAttribute("tabindex", "0");
    this.current = name;
  }

  focus(): void {
    this.cells.get(this.current)?.focus({ preventScroll: true });
  }

  /** Move to a cell, as a key has asked. */
  goTo(name: string): void {
    this.setKeyed(true);
    this.cells.get(name)?.focus();
  }
}

/** Make a label with the letter or the number that the cells of a line share. */
function coordinate([one = "", other = ""]: string[]): HTMLElement {
  return span("", one[0] === other[0] ? one.charAt(0) : one.slice(1));
}

export function cellOf(event: Event): string | null {
  return event.target instanceof HTMLElement ? (event.target.dataset.cell ?? null) : null;
}

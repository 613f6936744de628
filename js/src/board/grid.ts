// The cells: what is clicked, focused and read aloud. Tiles and marks are drawn over them.

import { div, fill, h, set, span } from "../dom";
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

  focus(name: string | null = this.current, preventScroll = true): void {
    this.cells.get(name ?? "")?.focus({ preventScroll });
  }
}

/** Make a label with the letter or the number that the cells of a line share. */
function coordinate([one = "", other = ""]: string[]): HTMLElement {
  return span("", one[0] === other[0] ? one.charAt(0) : one.slice(1));
}

export function cellOf(event: Event): string | null {
  return event.target instanceof HTMLElement ? (event.target.dataset.cell ?? null) : null;
}

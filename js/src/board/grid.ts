// The cells: what is clicked, focused and read aloud. Tiles and marks are drawn over them.

import { div, fill, h, set, span } from "../dom";
import { focused } from "../focus";
import { FILES, Geometry } from "./geometry";

export class Grid {
  readonly el = h("div", "grid", { role: "grid", "aria-label": "Isolate board" });
  readonly ranks = h("div", "ranks", { "aria-hidden": true });
  readonly files = h("div", "files", { "aria-hidden": true });
  readonly cells = new Map<string, HTMLElement>();
  geometry = new Geometry(0, 0);
  /** The one cell that Tab stops on. */
  current = "";

  resize(width: number, height: number): void {
    const hadFocus = focused(this.el);
    this.geometry = new Geometry(width, height);
    this.cells.clear();
    const files = [...FILES.slice(0, width)];
    const ranks = Array.from({ length: height }, (_, y) => `${height - y}`);
    const lines = ranks.map((rank) => div("line", ...files.map((file) => this.add(file + rank))));
    for (const line of lines) set(line, { role: "row" });
    fill(this.el, ...lines);
    fill(this.ranks, ...ranks.map((rank) => span("", rank)));
    fill(this.files, ...files.map((file) => span("", file)));
    this.setCurrent(this.geometry.cell([(width - 1) / 2, height / 2]) ?? "");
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

export function cellOf(event: Event): string | null {
  return event.target instanceof HTMLElement ? (event.target.dataset.cell ?? null) : null;
}

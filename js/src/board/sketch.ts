// Drawing an arrow or marking a cell, which the kernel keeps as the position's notes.

import { fill, flag, set, svg } from "../dom";
import type { Link } from "../link";
import { cellOf, type Grid } from "./grid";

export class Sketch {
  readonly el = svg("svg", "marks sketch", { "aria-hidden": true });
  /** The cell on which an arrow has been begun. */
  from: string | null = null;
  private wanted = false;

  constructor(
    private readonly link: Link,
    private readonly grid: Grid,
    private readonly changed: () => void,
  ) {
    const { el } = grid;
    const under = (event: MouseEvent) => grid.geometry.cell(grid.geometry.under(event, el));
    el.addEventListener("contextmenu", (event) => {
      if (this.ownsRightButton) event.preventDefault();
    });
    el.addEventListener("pointerdown", (event) => {
      if (!this.isPossible || !(event.button === 2 || (this.isOn && event.button === 0))) return;
      el.setPointerCapture(event.pointerId);
      this.begin(cellOf(event));
    });
    el.addEventListener("pointermove", (event) => {
      if (this.from) this.draw(under(event));
    });
    el.addEventListener("pointerup", (event) => this.finish(under(event)));
    el.addEventListener("pointercancel", () => this.finish(null));
    el.addEventListener("focusin", () => {
      if (this.from) this.draw(grid.current);
    });
  }

  get isPossible(): boolean {
    const { look, mode, review } = this.link.view;
    return Boolean(look.interactive && !this.link.isGuest && (mode === "play" || review?.onCourse));
  }

  /** Whether to keep the notebook's menu from a right-drag, as it must in an imagined line too. */
  private get ownsRightButton(): boolean {
    return this.isPossible || this.link.view.mode === "review";
  }

  /** Whether a plain tap or drag draws, as it must on a touch screen. */
  get isOn(): boolean {
    return this.wanted && this.isPossible;
  }

  toggle(): void {
    this.wanted = !this.wanted;
    this.changed();
  }

  /** Put the pencil down, with no redraw. */
  reset(): void {
    this.wanted = false;
  }

  /** Begin or end an arrow by keyboard, with one press at each end. */
  press(cell: string): void {
    if (this.from) this.finish(cell);
    else if (this.isPossible) this.begin(cell);
  }

  /** Call off the drawing, and say whether there was any. */
  cancel(): boolean {
    if (this.from) this.finish(null);
    else if (this.isOn) this.toggle();
    else return false;
    return true;
  }

  update(): void {
    set(this.grid.el, { "data-jp-suppress-context-menu": this.ownsRightButton ? "" : null });
    flag(this.grid.el, "sketching", this.isOn);
  }

  private begin(cell: string | null): void {
    this.from = cell;
    this.draw(cell);
    this.changed();
  }

  private finish(to: string | null): void {
    const { from } = this;
    if (!from) return;
    if (to) this.link.send({ type: "point", text: from === to ? to : `${from}-${to}` });
    this.begin(null);
  }

  private draw(to: string | null): void {
    const { geometry } = this.grid;
    const ends = this.from ? [this.from, to ?? this.from].map((cell) => geometry.point(cell)) : [];
    set(this.el, { viewBox: `-0.5 -0.5 ${geometry.columns} ${geometry.lines}` });
    fill(
      this.el,
      ends.length > 0 && svg("polyline", "", { points: ends.join(" ") }),
      ...ends.slice(1).map(([cx, cy]) => svg("circle", "", { cx, cy, r: 0.38 })),
    );
  }
}

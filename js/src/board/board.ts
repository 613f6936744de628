// The board: turns clicks, drags and keys into intents, from the choices that the kernel sent.

import { tile } from "../art";
import { changes, div, fill, flag } from "../dom";
import type { Link } from "../link";
import type { Slide, View } from "../protocol";
import { Arrows } from "./arrows";
import { describeCells } from "./cells";
import { type DragTarget, listenToPointer } from "./drag";
import { between, heading, type Point } from "./geometry";
import { cellOf, Grid } from "./grid";
import { listenToKeys } from "./keys";
import { Marks } from "./marks";
import { Pieces, type PileFinder, type Pose } from "./pieces";

export class Board implements DragTarget {
  readonly el: HTMLElement;
  readonly grid = new Grid();
  private readonly pieces: Pieces;
  private readonly marks = new Marks();
  private readonly arrows = new Arrows();
  private readonly ghost = div("piece ghost");
  private readonly resized = changes();
  private readonly moved = changes();
  private readonly recoloured = changes();
  /** The colour that each seat chose last. */
  private readonly chosen = new Map<number, string>();
  /** The colour that the editor paints with, or none to erase. */
  private brush = "R";
  private held: string | null = null;
  private pointed: string | null = null;
  private dragOffset: Point | null = null;
  private lastClicked = "";
  selected: string | null = null;

  constructor(
    private readonly link: Link,
    inPile: PileFinder,
    /** Called when the selection or the chosen colour changes. */
    private readonly changed: () => void,
    shortcuts: Record<string, () => unknown>,
  ) {
    const { grid } = this;
    this.pieces = new Pieces(inPile);
    this.pieces.el.append(this.ghost);
    const surface = div("surface", grid.el, this.pieces.el, this.arrows.el, this.marks.el);
    this.el = div("board", grid.ranks, surface, grid.files);

    listenToPointer(grid, this);
    listenToKeys(grid, {
      ...shortcuts,
      enter: () => this.click(grid.current, false),
      " ": () => this.click(grid.current, false),
      escape: () => this.selected !== null && this.select(null),
      n: () => this.focusNextChoice(),
      s: () => this.choose(this.view.placeable.replace(this.colour, "").charAt(0)),
    });
    const point = (event: Event) => this.pointAt(cellOf(event));
    grid.el.onpointerover = (event) => event.pointerType === "touch" || point(event);
    grid.el.onpointerleave = () => this.pointAt(null);
    grid.el.addEventListener("focusin", point);
    grid.el.addEventListener("focusout", () => this.pointAt(null));
  }

  private get view(): View {
    return this.link.view;
  }

  /** The colour that a click would place. */
  get colour(): string {
    const { placeable, turn, editor } = this.view;
    if (editor) return this.brush;
    const chosen = this.chosen.get(turn);
    return chosen && placeable.includes(chosen) ? chosen : placeable.charAt(0);
  }

  get stops(): Slide[] {
    return this.view.slides.filter((slide) => slide.origin === this.selected);
  }

  choose(colour: string): void {
    if (this.view.editor) this.brush = colour;
    else this.chosen.set(this.view.turn, colour);
    this.changed();
  }

  update(view: View): void {
    if (this.resized(view.size)) this.grid.resize(...view.size);
    if (this.moved(view.node, view.slides.length)) this.selected = this.dragOffset = null;
    if (this.recoloured(this.colour)) fill(this.ghost, this.colour && tile(this.colour, "tile"));
    this.pieces.update(view);
    this.marks.update(view, this.grid.geometry, this.stops, this.link.previews);
    this.arrows.update(view, this.grid.geometry);
    describeCells(this.grid, view, this.stops, this.link.previews);
    this.arrange();
  }

  click(cell: string, repeated: boolean): void {
    if (repeated && cell === this.lastClicked) return;
    this.lastClicked = cell;
    const { selected, view } = this;
    const inLine = selected && this.grid.geometry.direction(selected, cell);
    if (view.editor) this.link.send({ type: "paint", cell, colour: this.brush });
    else if (view.lesson?.picked) this.link.send({ type: "pick", cell });
    else if (this.colour) this.link.send({ type: "move", move: `${this.colour}@${cell}` });
    else if (this.stops.some((slide) => slide.target === cell)) this.slide(selected, cell);
    else if (cell === selected) this.select(null);
    else if (this.canPush(cell)) this.select(cell);
    else if (selected && (inLine || !view.tiles[cell])) this.slide(selected, cell);
    else this.link.send({ type: "explain", cell });
  }

  canDrag(cell: string): boolean {
    return (
      (this.view.slides.length > 0 || this.view.phase === "editing") && cell in this.view.tiles
    );
  }

  drag(cell: string, offset: Point): void {
    [this.held, this.dragOffset] = [cell, offset];
    const selected = this.canPush(cell) ? cell : null;
    if (selected === this.selected) this.arrange();
    else this.select(selected);
  }

  drop(cell: string, to: string | null, completed: boolean): void {
    // The offset is gone if the game moved on during the drag.
    const meant = this.dragOffset !== null && to !== cell && completed;
    this.dragOffset = null;
    this.pointAt(to);
    if (meant && this.view.editor) this.link.send({ type: "carry", cell, to });
    else if (meant && to) this.slide(cell, to);
  }

  private canPush(cell: string): boolean {
    return this.view.slides.some((slide) => slide.origin === cell);
  }

  private slide(origin: string | null, target: string): void {
    this.link.send({ type: "move", move: `${origin}-${target}` });
  }

  private select(cell: string | null): void {
    this.selected = cell;
    this.changed();
  }

  private pointAt(cell: string | null): void {
    this.pointed = cell;
    this.arrange();
  }

  private focusNextChoice(): void {
    const { open, slides } = this.view;
    const ends = this.selected ? this.stops.map((s) => s.target) : slides.map((s) => s.origin);
    const choices = [...new Set([...open, ...ends])];
    const next = choices[(choices.indexOf(this.grid.current) + 1) % choices.length];
    this.grid.focus(next ?? null, false);
  }

  private arrange(): void {
    const { geometry } = this.grid;
    const ghostly = this.link.previews && this.pointed && this.view.open.includes(this.pointed);
    const [x, y] = geometry.point(this.pointed ?? "a1");
    this.ghost.style.translate = `${x * 100}% ${y * 100}%`;
    flag(this.ghost, "shown", ghostly);
    const pose = this.pose();
    flag(this.marks.el, "posing", pose && !pose.dragging);
    this.pieces.arrange(geometry, this.selected, pose);
  }

  private pose(): Pose | null {
    if (this.dragOffset && this.held && this.view.editor) {
      const [[x, y], [dx, dy]] = [this.grid.geometry.point(this.held), this.dragOffset];
      return { points: new Map([[this.held, [x + dx, y + dy]]]), isolated: {}, dragging: true };
    }
    if (this.dragOffset) return this.dragPose(this.dragOffset);
    const slide = this.stops.find(({ target }) => target === this.pointed);
    return slide && this.link.previews ? this.poseBetween(slide, slide, 0, false) : null;
  }

  /** The row follows the pointer along its line, as far as it can go. */
  private dragPose(offset: Point): Pose | null {
    const { geometry } = this.grid;
    const stops = this.stops.filter(
      (s) => geometry.direction(s.origin, s.target) === heading(offset),
    );
    const distance = Math.min(Math.max(...offset.map(Math.abs)), stops.length);
    const whole = Math.ceil(distance);
    const next = stops[whole - 1];
    return next ? this.poseBetween(stops[whole - 2], next, distance - whole + 1, true) : null;
  }

  private poseBetween(from: Slide | undefined, to: Slide, part: number, dragging: boolean): Pose {
    const { geometry } = this.grid;
    const points = new Map<string, Point>();
    for (const [cell, end] of Object.entries(to.moved)) {
      points.set(
        cell,
        between(geometry.point(from?.moved[cell] ?? cell), geometry.point(end), part),
      );
    }
    const nearest = part < 0.5 ? from : to;
    return { points, isolated: (this.link.previews && nearest?.isolated) || {}, dragging };
  }
}

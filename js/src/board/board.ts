// The board: turns clicks, drags and keys into intents, from the choices that the kernel sent.

import "./board.css";
import { tile } from "../art";
import { changes, div, fill, flag, set } from "../dom";
import type { Link } from "../link";
import type { SlideView, View } from "../protocol";
import { describeCells } from "./cells";
import { Countdown } from "./countdown";
import { type DragTarget, listenToPointer } from "./drag";
import { Geometry, heading, type Point, STEPS } from "./geometry";
import { cellOf, Grid } from "./grid";
import { type Commands, onlyIf } from "./keys";
import { Marks } from "./marks";
import { Layer, Scale } from "./overlay";
import { Pieces, type Pose } from "./pieces";
import { type Push, pushed, rowBetween } from "./push";
import { Sketch } from "./sketch";

export class Board implements DragTarget {
  readonly el: HTMLElement;
  readonly grid = new Grid();
  readonly pieces = new Pieces();
  readonly countdown = new Countdown();
  readonly sketch: Sketch;
  private readonly pointer;
  private readonly marks = new Marks();
  private readonly under = new Layer();
  private readonly over = new Layer();
  private readonly scale = new Scale();
  private readonly ghost = div("piece ghost");
  private readonly resized = changes();
  private readonly moved = changes();
  private readonly recoloured = changes();
  /** The colour that each seat chose last. */
  private readonly chosen = new Map<number, string>();
  /** The colour that the editor paints with, or "" to erase. */
  private brush = "R";
  private pointed: string | null = null;
  private held: { cell: string; offset: Point; over: string | null } | null = null;
  private lastClicked = "";
  /** Whether the last click was refused. People then often begin again with the same tile. */
  private wasRefused = false;
  selected: string | null = null;
  /** A position that is shown in place of the game's, and in which no move can be made. */
  preview: View | null = null;
  readonly commands: Commands = {
    enter: () => this.press(),
    " ": () => this.press(),
    escape: () => this.sketch.cancel() || this.letGo(),
    m: () => this.sketch.press(this.grid.current),
    p: onlyIf(
      () => this.view.look.interactive,
      () => this.link.whenSettled(() => this.link.move("pass")),
    ),
    n: () => this.link.whenSettled(() => this.focusNextChoice()),
    s: () => this.link.whenSettled(() => this.chooseOther()),
  };

  constructor(
    private readonly link: Link,
    /** Called when the selection or the chosen colour changes. */
    private readonly changed: () => void,
  ) {
    const { grid } = this;
    this.sketch = new Sketch(link, grid, changed);
    this.pieces.el.append(this.ghost);
    const layers = [
      grid,
      this.under,
      this.pieces,
      this.over,
      this.marks,
      this.sketch,
      this.countdown,
    ];
    const surface = div("surface", ...layers.map(({ el }) => el));
    this.el = div("figure", div("board", grid.ranks, surface, grid.files), this.scale.el);

    this.pointer = listenToPointer(grid, this);
    const point = (event: Event) => this.pointAt(cellOf(event));
    grid.el.onpointerover = (event) => {
      if (event.pointerType !== "touch") point(event);
    };
    grid.el.onpointerleave = () => this.pointAt(null);
    grid.el.addEventListener("focusin", (event) => {
      if (grid.isKeyed) point(event);
    });
    grid.el.addEventListener("focusout", () => this.pointAt(null));
  }

  private get view(): View {
    return this.link.pending ?? this.preview ?? this.link.view;
  }

  /** The colour that a click would place. */
  get colour(): string {
    const { placeable, turn, editor } = this.view;
    if (editor) return this.brush;
    const chosen = this.chosen.get(turn);
    return chosen && placeable.includes(chosen) ? chosen : placeable.charAt(0);
  }

  get stops(): SlideView[] {
    return this.view.slides.filter((slide) => slide.origin === this.selected);
  }

  choose(colour: string): void {
    if (this.view.editor) this.brush = colour;
    else this.chosen.set(this.view.turn, colour);
    this.changed();
  }

  private chooseOther(): void {
    this.choose(this.view.placeable.replace(this.colour, "").charAt(0));
  }

  update(): void {
    const { view } = this;
    set(this.grid.el, { "aria-busy": (this.link.pending && this.link.delay && true) || null });
    const { orientation, coordinates, under, over, scale } = view.look;
    if (this.resized(view.size, orientation))
      this.grid.lay(new Geometry(...view.size, orientation));
    flag(this.el, "unlettered", !coordinates);
    flag(this.el, "previewing", this.preview);
    if (this.moved(view.tiles, view.turn, view.slides.length)) this.selected = this.held = null;
    if (this.recoloured(this.colour)) fill(this.ghost, this.colour && tile(this.colour, "tile"));
    this.pieces.update(view);
    this.countdown.update(view);
    this.marks.update(view, this.grid.geometry, this.stops, this.link.previews);
    this.under.update(under, this.grid.geometry);
    this.over.update(over, this.grid.geometry);
    this.scale.update(scale, this.grid.geometry);
    this.sketch.update();
    describeCells(this.grid, view, this.stops, this.link.previews);
    this.arrange();
  }

  click(cell: string, repeated: boolean): void {
    const { interactive, reportsClicks } = this.view.look;
    if (this.sketch.isOn || this.preview) return;
    const isEcho = repeated && cell === this.lastClicked;
    this.lastClicked = cell;
    if (interactive && !isEcho) this.link.whenSettled(() => this.actOn(cell));
    if (reportsClicks) this.link.send({ type: "click", text: cell });
  }

  /** Drop the selected or held tile, and say whether there was one. */
  letGo(): boolean {
    if (!this.selected && !this.held) return false;
    this.pointer.release();
    this.held = null;
    this.select(null);
    return true;
  }

  private press(): void {
    this.grid.setKeyed(true);
    if (this.sketch.isOn || this.sketch.from) this.sketch.press(this.grid.current);
    else this.click(this.grid.current, false);
  }

  private actOn(cell: string): void {
    const { view } = this;
    if (view.editor) this.link.send({ type: "paint", cell, to: this.brush });
    else if (view.lesson?.picked) this.link.send({ type: "pick", text: cell });
    else if (this.colour) this.link.move(`${this.colour}@${cell}`);
    else this.selectOrSlide(cell);
  }

  private selectOrSlide(cell: string): void {
    const { selected, wasRefused } = this;
    const isStop = this.stops.some((slide) => slide.target === cell);
    const isInLine = selected && this.grid.geometry.direction(selected, cell);
    this.wasRefused = !isStop && !this.canPush(cell);
    if (isStop) this.slide(selected, cell);
    else if (this.canPush(cell)) this.select(cell === selected && !wasRefused ? null : cell);
    else if (selected && (isInLine || !this.view.tiles[cell])) this.slide(selected, cell);
    else this.link.send({ type: "explain", text: cell });
  }

  canDrag(cell: string): boolean {
    const { slides, mustPass, placeable, editor, tiles, look } = this.view;
    if (this.sketch.isOn || this.preview || !look.interactive) return false;
    const canAct = slides.length || mustPass || placeable || editor || this.link.pending;
    return Boolean(canAct) && cell in tiles;
  }

  drag(cell: string, offset: Point, over: string | null): void {
    const selected = this.canPush(cell) ? cell : null;
    if (selected !== this.selected) this.select(selected);
    this.held = { cell, offset, over };
    this.arrange();
  }

  drop(completed: boolean): void {
    // Nothing is held if the game moved on during the drag.
    const { held, push } = this;
    this.held = null;
    this.pointAt(null);
    if (!held || !completed || this.link.pending) return;
    const { cell, offset, over } = held;
    if (this.view.editor) this.link.send({ type: "carry", cell, to: over ?? "" });
    else if (push?.slide) this.slide(cell, push.slide.target);
    else if (Math.max(...offset.map(Math.abs)) >= 0.5) this.refuseDrag(cell, offset, over);
  }

  /** Have the kernel say why a row did not follow a drag, unless that was called off. */
  private refuseDrag(cell: string, offset: Point, over: string | null): void {
    const [x, y] = this.grid.geometry.point(cell);
    const [dx, dy] = STEPS[heading(offset)];
    const target = over && (this.grid.geometry.cell([x + dx, y + dy]) ?? over);
    this.wasRefused = true;
    if (!this.canPush(cell)) this.link.send({ type: "explain", text: cell });
    else if (target && target !== cell) this.slide(cell, target);
  }

  private get push(): Push | null {
    const { held } = this;
    return held && pushed(this.grid.geometry, this.stops, held.offset, held.over !== null);
  }

  private canPush(cell: string): boolean {
    return this.view.slides.some((slide) => slide.origin === cell);
  }

  private slide(origin: string | null, target: string): void {
    this.link.move(`${origin}-${target}`);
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
    this.grid.goTo(next ?? this.grid.current);
  }

  private arrange(): void {
    const { geometry } = this.grid;
    const ghostly =
      this.link.previews &&
      !this.sketch.isOn &&
      this.pointed &&
      this.view.open.includes(this.pointed);
    const [x, y] = geometry.point(this.pointed ?? "a1");
    this.ghost.style.translate = `${x * 100}% ${y * 100}%`;
    flag(this.ghost, "shown", ghostly);
    const pose = this.pose();
    flag(this.marks.el, "posing", pose && !pose.dragging);
    this.pieces.arrange(geometry, this.selected, pose);
  }

  private pose(): Pose | null {
    const { held, push } = this;
    const { geometry } = this.grid;
    if (held && this.view.editor) {
      const [x, y] = geometry.point(held.cell);
      const [dx, dy] = held.offset;
      return { points: new Map([[held.cell, [x + dx, y + dy]]]), isolated: {}, dragging: true };
    }
    const { previews } = this.link;
    const isolated = (previews && push?.slide?.isolated) || {};
    if (held) return push && { points: push.points, isolated, dragging: true };
    const slide = previews && this.stops.find(({ target }) => target === this.pointed);
    if (!slide) return null;
    return { ...slide, points: rowBetween(geometry, slide, slide, 0), dragging: false };
  }
}

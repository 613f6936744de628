// The moves themselves: the main line in two columns, with each variation indented in its place.

import { chips, colourNames, stripe } from "../art";
import { button, changes, div, fill, flag, h, keep, set, span } from "../dom";
import type { Link } from "../link";
import type { MoveView, View } from "../protocol";

const DEEPEST_INDENT = 5;

export class Moves {
  readonly el = div("moves");
  /** The move that Tab stops on. */
  current: HTMLElement | undefined;
  private readonly runs: { el: HTMLElement }[] = [];
  private items = new Map<number, Item>();

  constructor(private readonly link: Link) {}

  update(view: View): void {
    const { moves } = view.history;
    const before = this.items;
    this.items = new Map(moves.map(([id]) => [id, before.get(id) ?? new Item(this.link, id)]));
    for (const [id, item] of before) if (!this.items.has(id)) item.el.remove();
    this.current = (this.items.get(view.node) ?? [...this.items.values()][0])?.el;

    const runs = inRuns(moves);
    keep(this.el, this.runs, runs.length, () => ({ el: div("run") }));
    for (const [index, { el }] of this.runs.entries()) {
      for (const [place, move] of runs[index]?.entries() ?? []) {
        const item = this.items.get(move[0]) as Item;
        item.update(move, view, item.el === this.current);
        if (el.children[place] !== item.el) el.insertBefore(item.el, el.children[place] ?? null);
      }
      const depth = Math.min(runs[index]?.[0]?.[7] ?? 0, DEEPEST_INDENT);
      flag(el, "aside", depth);
      set(el, { style: `--iso-depth:${depth}` });
    }
  }
}

/** Split the moves into stretches that follow one another in one line. */
function inRuns(moves: MoveView[]): MoveView[][] {
  const runs: MoveView[][] = [];
  for (const [index, move] of moves.entries()) {
    const depth = move[7];
    const opens = move[8];
    if (opens || depth !== moves[index - 1]?.[7]) runs.push([]);
    runs.at(-1)?.push(move);
  }
  return runs;
}

class Item {
  readonly el: HTMLElement;
  private readonly changed = changes();

  constructor(link: Link, node: number) {
    this.el = button("move", () => {
      if (!link.isGuest) link.send({ type: "visit", number: node });
    });
  }

  update(move: MoveView, { seats, review, node: here }: View, isTabStop: boolean): void {
    const [node, number, text, glyph, seat, isolated, isNoted, depth] = move;
    const { el } = this;
    const mover = seats[seat - 1];
    const fault = review?.faults.find((other) => other.node === node);
    set(el, { "aria-current": node === here || null, tabindex: isTabStop ? 0 : -1 });
    if (!this.changed(move, fault?.verdict, mover?.name, mover?.colours)) return;
    const remarks = [
      number ? `${number}. ${text}${glyph} by ${mover?.name}` : `${mover?.name ?? ""} ${text}`,
      isolated && `isolating ${colourNames(isolated)}`,
      fault?.verdict,
      isNoted && "with notes",
      depth && "in a side line",
    ];
    set(el, { "aria-label": remarks.filter(Boolean).join(", ").trim() });
    el.style.setProperty("--iso-mover", mover ? stripe(mover.colours) : "none");
    fill(
      el,
      number > 0 && span("faint number", `${number}`),
      span(number ? "" : "faint", text, glyph && h("b", "", {}, glyph)),
      fault && !glyph && span("sign", fault.proved ? "??" : "?"),
      isNoted && h("span", "noted", { title: "It has notes" }),
      span("chips", ...chips(isolated)),
    );
  }
}

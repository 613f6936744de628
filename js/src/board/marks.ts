// The marks over the tiles: where a row can be pushed, where it can stop, the ban, and
// the tile that another player has just placed.

import { type Child, changes, fill, set, svg } from "../dom";
import type { Direction, SlideView, View } from "../protocol";
import type { Geometry } from "./geometry";

const ANGLES: Record<Direction, number> = { right: 0, down: 90, left: 180, up: 270 };

const CORNERS = "M-47-22v-25h25M22-47h25v25M47 22v25h-25M-22 47h-25v-25";

export class Marks {
  readonly el = svg("svg", "marks", { "aria-hidden": true });
  private readonly changed = changes();

  update(view: View, geometry: Geometry, stops: SlideView[], previews: boolean): void {
    // A heat map's numbers lie where the arrows of the pushes would.
    const slides = stops.length || view.look.scale.length ? [] : view.slides;
    const shown = [view.node, slides.length, stops[0]?.origin, previews, geometry, view.cause];
    if (!this.changed(shown)) return;
    /** Make a group centred on a cell, which is 100 units wide, and turned to face a direction. */
    const at = (cell: string, names: string, way: Direction, ...children: Child[]) => {
      const [x, y] = geometry.point(cell);
      const transform = `translate(${x * 100 + 50} ${y * 100 + 50}) rotate(${ANGLES[way]})`;
      return svg("g", names, { transform }, ...children);
    };
    const pushes = new Map<string, Child>();
    for (const { origin, target } of slides) {
      const way = geometry.direction(origin, target) ?? "right";
      if (!pushes.has(origin + way)) pushes.set(origin + way, at(origin, "push", way, ...push()));
    }
    const { cause, last } = view;
    const placed = last && !last.origin && last.seat !== view.you && last.target;
    const banned = view.ban && geometry.seen(view.ban.direction);
    set(this.el, { viewBox: `0 0 ${geometry.columns * 100} ${geometry.lines * 100}` });
    fill(
      this.el,
      placed && at(placed, "placed", "right", svg("path", "", { d: CORNERS })),
      ...pushes.values(),
      view.ban && banned && at(view.ban.cell, "ban", banned, ...noEntry(banned)),
      cause && at(cause[0], "cause", geometry.seen(cause[1] ?? "right"), culprit(cause[1])),
      ...stops.map((slide) => at(slide.target, "stop", "right", ...stop(slide, previews))),
    );
  }
}

/** Draw an arrow in a disc, on the side from which the tile is pushed. */
function push(): Child[] {
  return [svg("circle", "", { cx: -41, r: 13 }), svg("path", "", { d: "M-48 0h13m-5-6l6 6l-6 6" })];
}

/** Draw what a refusal is about: a frame round its cell, or a wall at the side that faces right. */
function culprit(side: Direction | null): Child {
  return side
    ? svg("path", "", { d: "M48-42v84" })
    : svg("rect", "", { x: -46, y: -46, width: 92, height: 92, rx: 18 });
}

function noEntry(way: Direction): Child[] {
  const d = ANGLES[way] % 180 ? "M-41-7v14" : "M-48 0h14";
  return [svg("circle", "", { cx: -41, r: 13 }), svg("path", "", { d })];
}

/** Draw a dot, with the number of tiles that stopping there would isolate. */
function stop(slide: SlideView, previews: boolean): Child[] {
  const taken = previews ? Object.keys(slide.isolated).length : 0;
  return [
    svg("circle", taken ? "" : "plain", { r: taken ? 21 : 12 }),
    taken > 0 && svg("text", "", { y: 8.5 }, `+${taken}`),
  ];
}

// Arrows, marks, fill, labels and scores, drawn from the shapes that the pictures are made of too.

import { outlines } from "../art";
import { changes, fill, set, svg } from "../dom";
import type { ShapeView } from "../protocol";
import type { Geometry } from "./geometry";

/** A cell's side, in the shapes' units. */
const CELL = 40;
const SCALE_HEIGHT = 16;

export class Layer {
  readonly el = svg("svg", "marks overlay", { "aria-hidden": true });
  private readonly changed = changes();

  update(shapes: ShapeView[], { columns, lines }: Geometry): void {
    if (!this.changed(shapes, columns, lines)) return;
    set(this.el, { viewBox: `0 0 ${columns * CELL} ${lines * CELL}` });
    fill(this.el, ...shapes.map(draw));
  }
}

/** A heat map's scale, beneath the board. It is drawn on paper, since its shades need a light one. */
export class Scale {
  readonly el = svg("svg", "scale overlay", { "aria-hidden": true });
  private readonly changed = changes();

  update(shapes: ShapeView[], { columns }: Geometry): void {
    if (!this.changed(shapes, columns)) return;
    set(this.el, { viewBox: `-4 0 ${columns * CELL + 8} ${SCALE_HEIGHT}` });
    fill(this.el, ...shapes.map(draw));
  }
}

function draw(shape: ShapeView): SVGElement {
  if (shape.kind === "Polygon") {
    const { points, fill, stroke } = shape;
    return svg("polygon", "", { points: points.join(" "), fill, stroke });
  }
  const { x, y } = shape;
  if (shape.kind === "Tile") {
    const transform = `translate(${x} ${y}) scale(${shape.side / 100})`;
    return svg("g", "", { transform }, ...outlines(shape.colour));
  }
  const paint = { x, y, fill: shape.fill ?? "none" };
  if (shape.kind === "Text") {
    const { size, anchor, bold, words } = shape;
    const font = { "font-size": size, "text-anchor": anchor, "font-weight": bold ? 700 : 400 };
    return svg("text", "", { ...paint, ...font }, words);
  }
  const { width, height, radius, stroke, stroke_width } = shape;
  const outline = { stroke, "stroke-width": stroke_width };
  return svg("rect", "", { ...paint, ...outline, width, height, rx: radius });
}

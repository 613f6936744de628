// How each cell looks, and what a screen reader says of it.

import { colourName, colourNames } from "../art";
import { set } from "../dom";
import type { SlideView, View } from "../protocol";
import type { Grid } from "./grid";

export function describeCells(grid: Grid, view: View, stops: SlideView[], previews: boolean): void {
  const { last, tiles, ban } = view;
  const looks = new Map<string, string>();
  const notes = new Map<string, string>();
  const add = (to: Map<string, string>, cell: string, words: string, joint: string) => {
    const had = to.get(cell);
    if (!had?.includes(words)) to.set(cell, had ? had + joint + words : words);
  };
  const mark = (cell: string, look: string, note = "") => {
    if (look) add(looks, cell, `iso-${look}`, " ");
    if (note) add(notes, cell, note, ", ");
  };

  for (const cell of view.open) mark(cell, "open", "can take a tile");
  for (const cell of view.slides.length || view.editor ? Object.keys(tiles) : [])
    mark(cell, "holds");
  for (const cell of Object.entries(last?.moved ?? {}).flat()) mark(cell, "last");
  for (const cell of Object.keys(last?.isolated ?? {})) mark(cell, "emptied");
  if (last?.target) mark(last.target, "last");
  for (const { target, isolated } of stops) {
    const taken = previews && colourNames(Object.values(isolated));
    mark(target, "", taken ? `can stop here, isolating ${taken}` : "can stop here");
  }
  for (const { origin, target } of view.slides) {
    mark(origin, "pushable", `can be pushed ${grid.geometry.direction(origin, target)}`);
  }
  for (const cell of view.marks) mark(cell, "", "ringed");
  for (const move of view.arrows) mark(move.split("-")[0] ?? "", "", `arrow ${move}`);
  for (const [cell, words] of view.look.spoken) mark(cell, "", words);
  if (ban)
    mark(ban.cell, "", `may not be pushed ${grid.geometry.seen(ban.direction)} on this move`);

  for (const [name, el] of grid.cells) {
    const colour = tiles[name];
    set(el, {
      class: `iso-cell ${looks.get(name) ?? ""}`,
      "aria-label": `${name}, ${colour ? colourName(colour) : "empty"}`,
      "aria-description": notes.get(name) ?? null,
      "aria-selected": name === stops[0]?.origin || view.lesson?.picked?.includes(name) || null,
    });
  }
}

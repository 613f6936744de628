// The tiles. Their look is shared with the pictures that Python draws.

import { edge, face, tiles } from "../../isolate_widget/drawing/look.json";
import { h, svg } from "./dom";

type Colour = keyof typeof tiles;

export const COLOURS = Object.keys(tiles) as Colour[];

export function colourName(colour: string): string {
  return tiles[colour as Colour].name;
}

export function colourNames(colours: Iterable<string>): string {
  return [...colours].map(colourName).join(", ");
}

/** Make a tile's element. The style sheet draws it, by a rule that `build.mjs` makes. */
export function tile(colour: string, names = "chip"): HTMLElement {
  return h("span", `${names} ${colour}`);
}

export function chips(colours: Iterable<string>): HTMLElement[] {
  return [...colours].map((colour) => tile(colour));
}

/** Draw a tile's outlines, for use inside a larger drawing. */
export function outlines(colour: string): SVGElement[] {
  const look = tiles[colour as Colour];
  const layers = [
    [edge, look.edge],
    [face, look.fill],
    [look.shape, look.ink],
  ] as const;
  return layers.map(([d, fill]) => svg("path", "", { d, fill }));
}

/** Make a CSS background in a seat's colours. */
export function stripe(colours: string): string {
  const fills = [...colours].map(fillOf);
  return `linear-gradient(${fills[0]} 50%, ${fills.at(-1)} 50%)`;
}

/** Return the fill of the first of a seat's colours. */
export function fillOf(colours: string): string {
  return tiles[colours.charAt(0) as Colour].fill;
}

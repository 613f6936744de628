// Tiles and icons. The tiles' look is shared with the pictures that Python draws.

import { edge, face, tiles } from "../../isolate_widget/drawing/look.json";
import { button, h, set, svg } from "./dom";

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

const ICONS = {
  first: "M4 3v10M12 3L7 8l5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  draw: "M2.5 13.5l1-3.5 7.5-7.5 2.5 2.5-7.5 7.5Z",
  play: "M5 3l8 5-8 5Z",
  undo: "M6 2L3 5l3 3M3 5h6a4 4 0 0 1 0 8H6",
  redo: "M10 2l3 3-3 3M13 5H7a4 4 0 0 0 0 8h3",
};

export function iconButton(icon: keyof typeof ICONS, label: string, press: () => void) {
  const picture = svg("svg", "icon", { viewBox: "0 0 16 16" }, svg("path", "", { d: ICONS[icon] }));
  const el = button("quiet", press, picture);
  set(el, { "aria-label": label, title: label });
  return el;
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

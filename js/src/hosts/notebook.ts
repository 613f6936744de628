// The entry points of a board with panels: anywidget's, a guest's page's and a replay page's.

import { set } from "../dom";
import type { Model } from "../link";
import type { MoveView, View } from "../protocol";
import { render } from "../screens/app";
import { recordedModel } from "./replay";
import "./page.css";

/** Fill a page that has nothing else on it. */
export function showAsPage(model: Model): void {
  const el = document.body;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => set(el, { "data-jp-theme-light": !dark.matches });
  dark.addEventListener("change", followTheme);
  followTheme();
  el.replaceChildren();
  render({ model, el });
}

/** The entry point of an exported page. */
export function replay(views: View[], moves: MoveView[], end: number): void {
  showAsPage(recordedModel(views, moves, end));
}

export default { render };

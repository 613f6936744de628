// The entry points of a board with panels: anywidget's, a guest's page's and a replay page's.

import { set } from "../dom";
import type { Model } from "../link";
import { render } from "../screens/app";
import { recordedModel } from "./replay";
import "./page.css";

/** A lower frame would be laid out as a phone on its side, and so change its height again. */
const LEAST_HEIGHT = 482;

function followTheme(): void {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => set(document.body, { "data-jp-theme-light": !dark.matches });
  dark.addEventListener("change", follow);
  follow();
}

/** Fill a page that has nothing else on it. */
export function showAsPage(model: Model): void {
  followTheme();
  document.body.replaceChildren();
  render({ model, el: document.body });
}

/** The entry point of an exported page, which holds one recording or a gallery of them. */
export function replay(): void {
  const { body, documentElement } = document;
  const isInANotebook = location.href === "about:srcdoc";
  followTheme();
  for (const el of body.querySelectorAll<HTMLElement>(".iso-replay")) {
    const model = recordedModel(JSON.parse(el.querySelector("script")?.text ?? ""));
    if (el.parentElement === body && !isInANotebook) showAsPage(model);
    else render({ model, el });
  }
  if (!isInANotebook) return;
  const tellHeight = () =>
    parent.postMessage({ height: Math.max(documentElement.offsetHeight + 1, LEAST_HEIGHT) }, "*");
  new ResizeObserver(tellHeight).observe(documentElement);
}

export default { render };

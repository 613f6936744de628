// What every widget has: the link, the status line, the board and its keys, at the width asked for.

import "./theme.css";
import { Board } from "./board/board";
import { type Commands, listenToKeys } from "./board/keys";
import { Status } from "./board/status";
import { changes, flag, h, set } from "./dom";
import { keepFocus, shieldKeys } from "./focus";
import { Link, type Model } from "./link";

export interface Host {
  model: Model;
  el: HTMLElement;
}

export class Stage {
  readonly root = h("div", "root", { tabindex: -1 });
  readonly status = new Status();
  readonly link: Link;
  readonly board: Board;
  private readonly life = new AbortController();
  private readonly resized = changes();
  private drawPanels = () => {};

  constructor(readonly host: Host) {
    this.link = new Link(host.model, () => this.redraw(), this.life.signal);
    this.board = new Board(this.link, () => this.redraw());
  }

  /** Put the widget in the page, and return what removes it. `drawPanels` runs before the board. */
  show(parts: HTMLElement[], drawPanels: () => void, commands: Commands = {}): () => void {
    const { root, link, board } = this;
    const { el } = this.host;
    const { fallback } = link.view;
    this.drawPanels = drawPanels;
    root.append(...parts, this.status.traceback);
    if (fallback) root.append(h("style", "", {}, `.${fallback}{display:none!important}`));
    // A page that holds nothing else takes keys from the start, wherever the focus is.
    const isWholePage = el === document.body;
    listenToKeys(isWholePage ? el : root, board.grid, { ...board.commands, ...commands });
    if (!isWholePage) shieldKeys(root);
    keepFocus(root, () => this.takeFocus());
    root.addEventListener("click", (event) => this.dropRepeatedPress(event), { capture: true });
    flag(el, "host", true);
    // Stored widget state, as in an export, has no kernel behind it. The picture serves better.
    const isDead = el.classList.contains("jupyter-widgets-disconnected");
    if (!(isDead && document.querySelector(`.${fallback}`))) el.append(root);
    this.redraw();
    return () => {
      this.life.abort();
      root.remove();
    };
  }

  /** Give the focus to the open dialog, or else to the board. */
  takeFocus(): void {
    const dialog = this.root.querySelector("dialog");
    if (dialog) dialog.focus();
    else this.board.grid.focus();
  }

  /** Count a double click as one press, except on buttons that step through something. */
  private dropRepeatedPress(event: MouseEvent): void {
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    const pressed = event.target.closest("button");
    if (pressed && !pressed.closest(".iso-repeats")) event.stopPropagation();
  }

  redraw(): void {
    const { root, link, board } = this;
    const { width } = link.view.look;
    flag(root, "offline", link.trouble || link.delay === "slow");
    this.drawPanels();
    this.status.update(link, board.preview ?? link.view);
    board.update();
    const { columns, lines } = board.grid.geometry;
    if (!this.resized(width, columns, lines)) return;
    const own = width ? `;--iso-width:${width}px` : "";
    set(root, { style: `--iso-columns:${columns};--iso-lines:${lines}${own}` });
    flag(this.host.el, "sized", width);
  }
}

// What every widget has: the link, the status line, the board and its keys, at the width asked for.

import { Board } from "./board/board";
import { type Commands, listenToKeys } from "./board/keys";
import { changes, flag, h, set } from "./dom";
import { keepingFocus, shieldKeys } from "./focus";
import { Link, type Model } from "./link";
import { Status } from "./panels/status";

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
  readonly signal = this.life.signal;
  private readonly resized = changes();
  private drawPanels = () => {};

  constructor(private readonly host: Host) {
    this.link = new Link(host.model, () => this.redraw(), this.signal);
    this.board = new Board(this.link, () => this.redraw());
  }

  /** Put the widget in the page, and return what removes it. `drawPanels` runs before the board. */
  show(parts: HTMLElement[], drawPanels: () => void, commands: Commands = {}): () => void {
    const { root, link, board } = this;
    const { fallback } = link.view;
    this.drawPanels = drawPanels;
    root.append(...parts, this.status.traceback);
    if (fallback) root.append(h("style", "", {}, `.${fallback}{display:none!important}`));
    listenToKeys(root, board.grid, { ...board.commands, ...commands });
    shieldKeys(root);
    root.addEventListener("click", (event) => this.dropRepeatedPress(event), { capture: true });
    this.redraw();
    flag(this.host.el, "host", true);
    this.host.el.append(root);
    return () => {
      this.life.abort();
      root.remove();
    };
  }

  safely(update: () => void): void {
    keepingFocus(this.root, update, () => this.board.grid.focus());
  }

  /** Count a double click as one press, except on buttons that step through something. */
  private dropRepeatedPress(event: MouseEvent): void {
    if (event.detail < 2 || !(event.target instanceof Element)) return;
    const pressed = event.target.closest("button");
    if (pressed && !pressed.closest(".iso-steps, .iso-repeats")) event.stopPropagation();
  }

  private redraw(): void {
    const { root, link, board } = this;
    const { width } = link.view.look;
    this.safely(() => {
      flag(root, "offline", link.trouble || link.delay === "slow");
      this.status.update(link);
      this.drawPanels();
      board.update();
      const { columns, lines } = board.grid.geometry;
      if (!this.resized(width, columns, lines)) return;
      const own = width ? `;--iso-width:${width}px` : "";
      set(root, { style: `--iso-columns:${columns};--iso-lines:${lines}${own}` });
      flag(this.host.el, "sized", width);
    });
  }
}

// Giving the widget the whole window. Lab's panels would clip a fixed element, but not a dialog.

import { h } from "../dom";
import type { Stage } from "../stage";

export class FullScreen {
  private dialog: HTMLDialogElement | null = null;

  constructor(private readonly stage: Stage) {}

  get isOn(): boolean {
    return this.dialog !== null;
  }

  /** Whether the widget shares its window with anything. */
  get isPossible(): boolean {
    return this.stage.host.el !== document.body;
  }

  enter(): void {
    const { root, host } = this.stage;
    if (this.dialog) return;
    const dialog = h("dialog", "whole-window", { "aria-label": "Isolate" });
    // The notebook must not scroll meanwhile, since it stops drawing cells that are out of sight.
    host.el.style.minHeight = `${host.el.offsetHeight}px`;
    dialog.addEventListener("close", () => {
      if (this.dialog === dialog) this.leave();
    });
    // A click beside the board must not take the keys away from it.
    dialog.addEventListener("focus", () => this.stage.takeFocus());
    this.dialog = dialog;
    host.el.append(dialog);
    dialog.append(root);
    dialog.showModal();
    this.stage.redraw();
    this.stage.takeFocus();
  }

  /** Go back to the notebook, and say whether that changed anything. */
  leave(): boolean {
    const { root, host } = this.stage;
    if (!this.dialog) return false;
    this.dialog.replaceWith(root);
    this.dialog = null;
    host.el.style.minHeight = "";
    this.stage.redraw();
    this.stage.takeFocus();
    root.scrollIntoView({ block: "nearest" });
    return true;
  }
}

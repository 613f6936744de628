// What a learner can do with their progress: hand it in, or start over.

import { button, div, h, show, span } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";
import { download } from "./download";
import type { Sheet } from "./sheet";

const NAME_KEY = "isolate-student";

/** Find the browser's storage, which a host that shows outputs in a sandbox may refuse. */
function storage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export class ProgressPanel {
  readonly el: HTMLElement;

  constructor(link: Link, sheet: Sheet) {
    const name = h("input", "input", { placeholder: "Your name", "aria-label": "Your name" });
    name.value = storage()?.getItem(NAME_KEY) ?? "";
    const save = () => {
      download(link, { type: "hand_in", text: name.value });
      storage()?.setItem(NAME_KEY, name.value);
    };
    const startOver = () => sheet.closeWith(link, { type: "start_over" });
    const confirm = () =>
      sheet.open("Start over?", [
        span("", "This forgets what you have solved here, and all your tries."),
        sheet.buttons("Keep my progress", button("primary", startOver, "Start over")),
      ]);
    this.el = div(
      "hand-in",
      name,
      button("", save, "Download progress"),
      button("quiet", confirm, "Start over"),
    );
  }

  update({ lesson }: View): void {
    show(this.el, lesson);
  }
}

// The panel for records: comments, variations, files, and the way into the editor.

import { button, div, enable, h, span } from "../dom";
import type { Link } from "../link";
import type { Intent } from "../protocol";
import type { Sheet } from "./sheet";

const MAX_FILE_BYTES = 5_000_000;

export function openMore(sheet: Sheet, link: Link): void {
  const { view } = link;
  const action = (text: string, intent: () => Intent, look = "") => {
    const press = () => {
      link.send(intent());
      sheet.close();
    };
    return button(look, press, text);
  };
  const comment = h("textarea", "input", { rows: 3, "aria-label": "Comment" });
  comment.value = view.comment;
  const promote = action("Make this the main line", () => ({ type: "promote" }));
  const confirm = () =>
    sheet.open(
      "Delete this move and all that follows it?",
      sheet.buttons(
        "Keep it",
        action("Delete", () => ({ type: "delete" }), "primary"),
      ),
    );
  const remove = button("", confirm, "Delete from here");
  enable(promote, !view.onMainLine);
  enable(remove, view.history.canUndo);

  const file = h("input", "", { type: "file", hidden: "", "aria-label": "Record to open" });
  file.onchange = () => {
    const reader = new FileReader();
    // As bytes, since the kernel knows the encodings. One byte too many tells it of a large file.
    reader.onload = () => link.send({ type: "load", data: `${reader.result}`.split(",")[1] ?? "" });
    if (file.files?.[0]) reader.readAsDataURL(file.files[0].slice(0, MAX_FILE_BYTES + 1));
  };

  sheet.open(
    "Notes and files",
    span("faint", view.history.cursor ? `After move ${view.history.cursor}` : "At the start"),
    comment,
    div(
      "buttons",
      action("Save the comment", () => ({ type: "comment", text: comment.value }), "primary"),
      promote,
      remove,
    ),
    span(
      "faint",
      view.savedIn ? `The whole game, which is being kept in ${view.savedIn}` : "The whole game",
    ),
    div(
      "buttons",
      action("Download the record", () => ({ type: "download", format: "isolate" })),
      action("Download a replay page", () => ({ type: "download", format: "html" })),
      button("", () => file.click(), "Open a record"),
      file,
    ),
    sheet.buttons(
      "Close",
      action("Edit the position", () => ({ type: "edit" })),
    ),
  );
}

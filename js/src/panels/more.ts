// The panel for records: comments, variations, files, and the way into the editor.

import { button, div, enable, h, set, show, span } from "../dom";
import type { Link } from "../link";
import type { Intent, Reply, View } from "../protocol";
import { download } from "./download";
import { gameButton } from "./recent";
import type { Sheet } from "./sheet";

const MAX_FILE_BYTES = 5_000_000;
const TYPING_MS = 300;
const GLYPHS = {
  "!!": "brilliant move",
  "!": "good move",
  "!?": "interesting move",
  "?!": "doubtful move",
  "?": "mistake",
  "??": "blunder",
};

/** Make a comment box, which saves as it is typed to the move that was on show when it opened. */
function commentBox(link: Link, { game, node, comment }: View) {
  const el = h("textarea", "input", { rows: 3, "aria-label": "Comment", maxlength: 100_000 });
  let saved = comment;
  let timer = 0;
  const save = () => {
    clearTimeout(timer);
    timer = 0;
    if (el.value !== saved) link.send({ type: "comment", game, node, text: el.value });
    saved = el.value;
  };
  el.value = comment;
  saved = el.value; // A text area rewrites line ends.
  el.oninput = () => {
    timer ||= window.setTimeout(save, TYPING_MS);
  };
  return { el, save };
}

/** Make a button for each glyph. Pressing the one that is set takes it away. */
function glyphButtons(link: Link, { game, node, glyph }: View): HTMLElement {
  const choices = Object.entries(GLYPHS).map(([text, meaning]) => {
    const el = button("", () => choose(text === glyph ? "" : text), text);
    set(el, { title: meaning, "aria-label": `${text} ${meaning}`, "aria-pressed": text === glyph });
    return { el, text };
  });
  function choose(text: string): void {
    glyph = text;
    link.send({ type: "glyph", game, node, text });
    for (const other of choices) set(other.el, { "aria-pressed": other.text === text });
  }
  return div("buttons glyphs", ...choices.map(({ el }) => el));
}

/** Copy the position as a step, and show that text too, in case the clipboard is not allowed. */
function copyStep(sheet: Sheet, link: Link): void {
  sheet.close();
  link.ask({ type: "download", text: "step" }, ({ file: [, text] = ["", ""], accepts }) => {
    const rows = text.split("\n").length;
    const source = h(
      "textarea",
      "input source",
      { rows, readonly: "", "aria-label": "Step" },
      text,
    );
    const note = span("faint", "Paste it among your lesson's steps.");
    sheet.open("This position and answer as a Step", [
      source,
      accepts,
      note,
      sheet.buttons("Close"),
    ]);
    source.select();
    navigator.clipboard?.writeText(text).then(
      () => note.prepend("Copied. "),
      () => note.prepend("Press Ctrl+C. "),
    );
  });
}

function filePicker(sheet: Sheet, link: Link): HTMLInputElement {
  const el = h("input", "", { type: "file", hidden: "", "aria-label": "Record to open" });
  const choose = ({ games = [] }: Reply) => {
    const rows = games.map((game, number) =>
      gameButton(game, () => sheet.closeWith(link, { type: "choose", number })),
    );
    const list = div("games", ...rows);
    sheet.open("Which game?", [list, sheet.buttons("Cancel")]);
  };
  el.onchange = () => {
    const reader = new FileReader();
    reader.onload = () => {
      sheet.close();
      link.ask({ type: "load", text: `${reader.result}`.split(",")[1] ?? "" }, choose);
    };
    // Send bytes, since the kernel knows the encodings. One byte too many tells it of a large file.
    if (el.files?.[0]) reader.readAsDataURL(el.files[0].slice(0, MAX_FILE_BYTES + 1));
    el.value = "";
  };
  return el;
}

export function openMore(sheet: Sheet, link: Link): void {
  const { view } = link;
  const action = (text: string, intent: Intent, look = "") =>
    button(look, () => sheet.closeWith(link, intent, view), text);
  const saveAs = (text: string, format: string) => {
    const press = () => {
      sheet.close();
      download(link, { type: "download", text: format });
    };
    return button("", press, text);
  };
  const confirm = () =>
    sheet.open("Delete this move and all that follows it?", [
      sheet.buttons("Keep it", action("Delete", { type: "delete" }, "primary")),
    ]);
  const promote = action("Make this the main line", { type: "promote" });
  const remove = button("", confirm, "Delete from here");
  enable(promote, view.mainMove !== null && !view.review);
  enable(remove, view.history.canUndo && !view.review);

  const comment = commentBox(link, view);
  const keep = button("primary", () => sheet.close(), "Save the comment");
  const notes = div(
    "form",
    span("faint", view.history.cursor ? `After move ${view.history.cursor}` : "At the start"),
    comment.el,
    view.last && glyphButtons(link, view),
    div("buttons", keep, promote, remove),
  );
  show(notes, view.review?.onCourse !== false);
  const file = filePicker(sheet, link);
  const whole = `The whole game${view.savedIn ? `, which is being kept in ${view.savedIn}` : ""}`;
  const files = div(
    "buttons",
    saveAs("Download the record", "isolate"),
    saveAs("Download a replay page", "html"),
    button("", () => file.click(), "Open a record"),
    file,
  );
  const last = sheet.buttons(
    "Close",
    action("Edit the position", { type: "edit" }),
    button("", () => copyStep(sheet, link), "Copy as a Step"),
  );
  sheet.open("Notes and files", [notes, span("faint", whole), files, last], {
    leave: comment.save,
  });
}

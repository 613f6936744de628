// Writing on a game: a move's comment and glyph, and what becomes of its line.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./controls";
import { Question } from "./dialogs/dialog";
import { theGame, useScreen } from "./screen";

const TYPING_MS = 300;
const GLYPHS = {
  "!!": "brilliant move",
  "!": "good move",
  "!?": "interesting move",
  "?!": "doubtful move",
  "?": "mistake",
  "??": "blunder",
};

export function Notes() {
  const screen = useScreen();
  const { view, link } = screen;
  const { game, node, mainMove, review } = view;
  if (review?.onCourse === false) return null;
  const canWrite = link.has("more");
  const confirm = () => (
    <Question title="Delete this move and all that follows it?" no="Keep it">
      <Button look="primary" does={() => screen.closeWith({ type: "delete" }, view)}>
        Delete
      </Button>
    </Question>
  );
  return (
    <div class="iso-notes">
      {mainMove !== null && (
        <div class="iso-buttons">
          <Button look="quiet small" does={{ type: "visit", number: mainMove }}>
            Back to the main line
          </Button>
          {canWrite && !review && (
            <Button look="quiet small" does={{ type: "promote" }}>
              Make this the main line
            </Button>
          )}
        </div>
      )}
      {canWrite && <Comment />}
      {canWrite && (
        <div class="iso-buttons">
          {Object.entries(GLYPHS).map(([glyph, meaning]) => (
            <Button
              look="quiet small"
              label={`${glyph} ${meaning}`}
              does={{ type: "glyph", game, node, text: glyph === view.glyph ? "" : glyph }}
              enabled={view.last}
              pressed={glyph === view.glyph}
            >
              {glyph}
            </Button>
          ))}
          {!review && (
            <Button
              look="quiet small last-button"
              does={() => screen.open(confirm, theGame)}
              enabled={view.history.canUndo}
            >
              Delete from here
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

interface Draft {
  game: number;
  node: number;
  text: string;
}

/** A box that saves as it is typed, to the move that was on show when the typing began. */
function Comment() {
  const { view, link } = useScreen();
  const [draft, setDraft] = useState<Draft | null>(null);
  const unsaved = useRef<Draft | null>(null);
  const save = () => {
    if (unsaved.current) link.send({ type: "comment", ...unsaved.current });
    unsaved.current = null;
  };
  useEffect(() => save, []);

  const type = (text: string) => {
    const { game, node } = draft ?? view;
    if (!unsaved.current) setTimeout(save, TYPING_MS);
    unsaved.current = { game, node, text };
    setDraft(unsaved.current);
  };
  const leave = () => {
    save();
    setDraft(null);
  };
  const { cursor } = view.history;
  return (
    <textarea
      class="iso-input"
      rows={2}
      maxLength={100_000}
      aria-label="Comment"
      placeholder={cursor ? `Comment on move ${cursor}` : "Comment on the start"}
      value={draft?.text ?? view.comment}
      onInput={(event) => type(event.currentTarget.value)}
      onBlur={leave}
    />
  );
}

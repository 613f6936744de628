// The Play screen: the cards, the coach's box, the moves, and a few buttons.

import type { Parts } from "./app";
import { Cards } from "./cards";
import { Coach } from "./coach";
import { Button } from "./controls";
import { Help } from "./dialogs/help";
import { TakeBack } from "./dialogs/results";
import { openSetup } from "./dialogs/setup";
import { MoveList } from "./moves";
import { Offers } from "./offers";
import "./play.css";
import { useScreen } from "./screen";

function Tools() {
  const screen = useScreen();
  const { view, link } = screen;
  if (link.isGuest) {
    return (
      <>
        <TakeBack />
        <Button does={() => screen.open(Help)}>Help</Button>
      </>
    );
  }
  const canHint = view.phase !== "over" && !view.computer && !view.participants?.waiting;
  const { canUndo, canRedo } = view.history;
  return (
    <>
      {link.has("moves") && (
        <>
          <Button look="repeats" does={{ type: "undo" }} enabled={canUndo}>
            Undo
          </Button>
          <Button
            look="repeats redo"
            icon="redo"
            label="Redo"
            does={{ type: "redo" }}
            enabled={canRedo}
          />
        </>
      )}
      {link.has("hint") && (
        <Button does={{ type: "hint" }} enabled={canHint}>
          Hint
        </Button>
      )}
      {link.has("new") && <Button does={() => openSetup(screen)}>New game</Button>}
    </>
  );
}

function Side() {
  return (
    <>
      <Cards />
      <Coach />
      <MoveList />
    </>
  );
}

export const play: Parts = { Prompt: Offers, Tools, Side };

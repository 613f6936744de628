// The frame that every screen shares: the bar, the headline, the board, and three places to fill.

import { type ComponentChildren, render as draw } from "preact";
import { Choices } from "../board/choices";
import { type Commands, onlyIf } from "../board/keys";
import { div, flag } from "../dom";
import { focused } from "../focus";
import { type Host, Stage } from "../stage";
import "./app.css";
import { Bar } from "./bar";
import { clearedPlace } from "./cards";
import { Mount } from "./controls";
import { Help } from "./dialogs/help";
import { Welcome } from "./dialogs/welcome";
import { editor } from "./editor";
import { lesson } from "./lesson";
import { Occasion } from "./occasion";
import { play } from "./play";
import { type Layout, Screen, ScreenContext } from "./screen";
import { study } from "./study";

/** What a screen puts round the board. Each part is a component. */
export interface Parts {
  /** Above the status line. */
  Heading?: () => ComponentChildren;
  /** Under the board: what there is to do now. */
  Prompt?: () => ComponentChildren;
  /** The buttons that are always there. */
  Tools: () => ComponentChildren;
  Side: () => ComponentChildren;
}

const SCREENS: Record<Layout, Parts> = { play, study, lesson, editor };

function Frame({ screen, stage, choices }: { screen: Screen; stage: Stage; choices: Choices }) {
  const { Heading, Prompt, Tools, Side } = SCREENS[screen.layout];
  const { dialog: Dialog } = screen;
  return (
    <ScreenContext.Provider value={screen}>
      <Bar />
      <div class="iso-head">
        {Heading && <Heading />}
        <Mount el={stage.status.el} />
      </div>
      <div class="iso-table">
        <Mount el={stage.board.el} />
        <Occasion />
      </div>
      <div class="iso-prompt">
        <Mount el={choices.el} />
        {Prompt && <Prompt />}
      </div>
      <div class="iso-tools">
        <Tools />
      </div>
      <div class="iso-side">
        <Side />
      </div>
      {Dialog && <Dialog />}
    </ScreenContext.Provider>
  );
}

export function render(host: Host): () => void {
  const stage = new Stage(host);
  const { root, link, board } = stage;
  const screen = new Screen(stage);
  const choices = new Choices(link, board);
  const frame = div("frame");
  board.pieces.onCard = (colour, back) => clearedPlace(frame, colour, back);
  flag(root, "app", true);

  const remove = stage.show([frame], drawPanels, commands(screen));
  function drawPanels(): void {
    const { view } = link;
    screen.follow();
    choices.update(board.preview ? { ...view, placeable: "", mustPass: false } : view);
    root.dataset.layout = screen.layout;
    flag(root, "alone", !(view.look.controls.length || view.editor || view.participants?.request));
    draw(<Frame screen={screen} stage={stage} choices={choices} />, frame);
  }

  const { participants } = link.view;
  if (participants?.isGuest && participants.own.length && !participants.hasGivenName)
    screen.open(Welcome);
  return () => {
    screen.fullScreen.leave();
    draw(null, frame);
    remove();
  };
}

function commands(screen: Screen): Commands {
  const { link, board } = screen;
  const steers = () => link.has("moves") && !link.isGuest;
  const isStudy = () => screen.layout === "study";
  /** Arrows belong to the grid while someone plays on it, or has gone into it by keyboard. */
  const arrowsStep = () => {
    const isOnGrid = isStudy() ? board.grid.isKeyed : focused(board.grid.el);
    return steers() && !isOnGrid && (isStudy() || screen.layout === "play");
  };
  return {
    arrowleft: onlyIf(arrowsStep, () => screen.step(-1)),
    arrowright: onlyIf(arrowsStep, () => screen.step(1)),
    home: onlyIf(arrowsStep, () => screen.goTo(0)),
    end: onlyIf(arrowsStep, () => screen.goTo(link.view.history.length)),
    u: onlyIf(steers, () => (isStudy() ? screen.step(-1) : link.send({ type: "undo" }))),
    r: onlyIf(
      () => steers() && !link.view.lesson,
      () => (isStudy() ? screen.step(1) : link.send({ type: "redo" })),
    ),
    t: onlyIf(
      () => link.has("hint"),
      () => link.whenSettled(() => link.send({ type: "hint" })),
    ),
    "?": onlyIf(
      () => link.has("help"),
      () => screen.open(Help),
    ),
    escape: () => {
      if (screen.preview) return screen.showPreview(null);
      return board.sketch.cancel() || board.letGo() || screen.fullScreen.leave();
    },
  };
}

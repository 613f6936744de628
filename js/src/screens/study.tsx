// The Study screen, for a review, an analysis, a game with notes and a replay page.

import { useEffect, useState } from "preact/hooks";
import type { Intent, ReviewView } from "../protocol";
import type { Parts } from "./app";
import { Cards } from "./cards";
import { advice, Hint, Request, Resume } from "./coach";
import { Button } from "./controls";
import { Analysis } from "./engine";
import { MoveList } from "./moves";
import { Notes } from "./notes";
import { Offers } from "./offers";
import { Review } from "./review";
import { useScreen } from "./screen";
import "./study.css";

const AUTOPLAY_MS = 900;

function Prompt() {
  const screen = useScreen();
  const { view, preview, board } = screen;
  if (preview?.pinned) {
    const { coach, line } = preview;
    const moves = coach.lines[line]?.moves.slice(0, coach.effects[line]?.length) ?? [];
    const keep = () => {
      screen.showPreview(null);
      screen.link.send({ type: "keep", text: moves.join(" ") });
    };
    return (
      <>
        {view.look.interactive && (
          <Button look="primary" does={keep}>
            Keep as a variation
          </Button>
        )}
        <Button does={() => screen.showPreview(null)}>Leave this line</Button>
      </>
    );
  }
  if (board.sketch.isOn || board.sketch.from)
    return <span aria-live="polite">{advice(screen)}</span>;
  if (view.review && !view.review.onCourse) return <WayBack review={view.review} />;
  return view.mode === "replay" ? null : <Offers />;
}

/** Leave an imagined line for the place in the game that it was about. */
function WayBack({ review: { story, insteadOf, shares } }: { review: ReviewView }) {
  const moment = insteadOf ? null : (story?.current ?? null);
  const intent: Intent =
    moment === null
      ? { type: "revisit", number: insteadOf ?? shares.length }
      : { type: "moment", number: moment };
  return <Button does={intent}>Leave this line</Button>;
}

function Tools() {
  const screen = useScreen();
  const { view, link, preview, board } = screen;
  if (!link.has("moves")) return null;
  const { length } = view.history;
  const canGoBack = view.history.canUndo || preview?.pinned;
  const canGoOn = view.history.canRedo || preview?.pinned;
  const { sketch } = board;
  return (
    <>
      <Button
        icon="first"
        label="Go to the start"
        does={() => screen.goTo(0)}
        enabled={canGoBack}
      />
      <Button
        look="repeats"
        icon="back"
        label="Back"
        does={() => screen.step(-1)}
        enabled={canGoBack}
      />
      <Button
        look="repeats"
        icon="forward"
        label="Forward"
        does={() => screen.step(1)}
        enabled={canGoOn}
      />
      <Button
        icon="last"
        label="Go to the end"
        does={() => screen.goTo(length)}
        enabled={canGoOn}
      />
      <Autoplay />
      {view.look.interactive && (
        <Button
          look="quiet"
          icon="pencil"
          label="Arrows and marks"
          does={() => sketch.toggle()}
          enabled={sketch.isPossible}
          pressed={sketch.isOn}
        />
      )}
    </>
  );
}

function Autoplay() {
  const screen = useScreen();
  const { link } = screen;
  const [playing, setPlaying] = useState<number | null>(null);
  const isOn = playing === link.view.game;
  useEffect(() => {
    if (!isOn) return undefined;
    const timer = setInterval(() => {
      const { cursor, length } = link.view.history;
      if (cursor < length && !link.trouble) screen.goTo(cursor + 1);
      else setPlaying(null);
    }, AUTOPLAY_MS);
    return () => clearInterval(timer);
  }, [isOn]);
  const toggle = () => {
    if (!isOn && !link.view.history.canRedo) screen.goTo(0);
    setPlaying(isOn ? null : link.view.game);
  };
  const { length } = link.view.history;
  return (
    <Button
      look="quiet"
      icon="play"
      label="Autoplay"
      does={toggle}
      enabled={length}
      pressed={isOn}
    />
  );
}

function Side() {
  const { view, link, isAnalysing } = useScreen();
  const { review, coach, participants, offer } = view;
  return (
    <div class="iso-study">
      <div>
        {review && <Review review={review} />}
        {!review && !isAnalysing && <Cards />}
        {link.has("analyse") && <Analysis />}
        {coach?.mode === "hint" && (
          <div class="iso-box" aria-live="polite">
            <Hint coach={coach} />
          </div>
        )}
        {participants?.request && (
          <div class="iso-box" aria-live="polite">
            <Request request={participants.request} />
          </div>
        )}
        {offer && link.has("new") && (
          <div class="iso-box">
            <Resume game={offer} />
          </div>
        )}
      </div>
      <div>
        <MoveList />
        <Notes />
      </div>
    </div>
  );
}

export const study: Parts = { Prompt, Tools, Side };

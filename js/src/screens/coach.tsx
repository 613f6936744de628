// The coach's box, which has the one thing that is most worth saying now.

import { useEffect, useRef } from "preact/hooks";
import type { CoachView, GameView, RequestView } from "../protocol";
import { Button } from "./controls";
import { Verdict } from "./engine";
import { type Screen, useScreen } from "./screen";

const COMPUTER = {
  thinking: "The computer is thinking\u2026",
  paused: "Paused.",
  back: "The computer waits while you look back.",
  failed: "The computer could not move.",
};

export function Coach() {
  const screen = useScreen();
  const { countdown } = screen.view;
  return (
    <div class="iso-box iso-coach">
      <div aria-live="polite">
        <Words />
      </div>
      {countdown && (
        <span class={countdown.urgent ? "iso-urgent-words" : "iso-faint"} aria-hidden="true">
          {countdown.words}
        </span>
      )}
    </div>
  );
}

function Words() {
  const screen = useScreen();
  const { view, link } = screen;
  const request = view.participants?.request;
  if (request?.answer) return <Request request={request} />;
  if (view.offer && link.has("new")) return <Resume game={view.offer} />;
  if (view.coach && view.phase !== "over") return <Hint coach={view.coach} />;
  if (view.threat && !screen.board.selected) return <strong>{view.threat.text}</strong>;
  return (
    <>
      {request && <div>{request.words}</div>}
      {view.phase === "over" ? <Result /> : <div>{advice(screen)}</div>}
      {view.computer === "thinking" && <Compiling />}
    </>
  );
}

export function Request({ request }: { request: RequestView }) {
  const { number, words, answer } = request;
  const box = useRef<HTMLDivElement>(null);
  // On a phone the box may be below the first screen, and the game waits for this answer.
  useEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [number]);
  return (
    <div class="iso-form" ref={box}>
      <strong>{words}</strong>
      <div class="iso-buttons">
        {answer === "accept" && (
          <Button look="primary" does={{ type: "accept", number }}>
            Accept
          </Button>
        )}
        {answer && (
          <Button does={{ type: "decline", number }}>
            {answer === "accept" ? "Decline" : "Withdraw"}
          </Button>
        )}
      </div>
    </div>
  );
}

export function Resume({ game }: { game: GameView }) {
  return (
    <>
      Your last game: {game.players}, {game.standing}.
      <div class="iso-buttons">
        <Button look="primary" does={{ type: "resume", text: game.key }}>
          Resume
        </Button>
        <Button look="quiet" does={{ type: "dismiss" }}>
          Not now
        </Button>
      </div>
    </>
  );
}

export function Hint({ coach: { hint, outlook } }: { coach: CoachView }) {
  return (
    <div role="group" aria-label="Hint">
      {hint?.text ?? "Thinking\u2026"} {outlook?.proved && <Verdict text={outlook.words} proved />}
      {hint && !outlook && <span class="iso-faint">Press Hint again for more.</span>}
    </div>
  );
}

function Result() {
  const { winner, you, headline, standing } = useScreen().view;
  const hasLost = you && winner && winner !== you;
  const words = winner === you && you ? "You win! Well played." : `${headline}!`;
  return (
    <>
      <strong class="iso-result">{hasLost ? "Good game." : words}</strong> {standing?.words}{" "}
      {standing?.due && (
        <Button look="quiet due" does={{ type: "level", text: standing.due }}>
          Try {standing.due} next
        </Button>
      )}
    </>
  );
}

/** Explain a wait for the engine. It belongs only where someone is waiting. */
export function Compiling() {
  if (!useScreen().view.compiling) return null;
  return (
    <div class="iso-faint iso-late">
      The computer is getting ready. That takes about half a minute, the first time only.
    </div>
  );
}

export function advice({ view, board }: Screen): string {
  const { selected, stops, sketch } = board;
  if (sketch.isOn) return "Tap a cell to mark it. Drag to draw an arrow.";
  if (sketch.from) return `Drawing from ${sketch.from}: end on another cell, or here to mark it.`;
  if (view.computer) return COMPUTER[view.computer];
  if (view.participants?.waiting) return view.participants.waiting;
  if (view.participants?.isHeldUp) return "Your guests see this too, and wait while you look back.";
  if (view.placeable) {
    const how = "First all the tiles are placed. Click a cell with a dot.";
    const isNew = view.tab && !view.cameFromLesson && view.history.length === 0;
    return isNew ? `${how} New to the game? Learn teaches it in ten minutes.` : how;
  }
  if (selected)
    return `Click the dot where it should stop: ${stops.map((s) => s.target).join(", ")}.`;
  if (view.mustPass) return "No slide is allowed, so press Pass.";
  if (!view.slides.length || view.dead) return "";
  if (view.run) return "You isolated a tile, so slide again.";
  // A heat map hides the arrows.
  const tile = view.look.scale.length ? "an end tile" : "a tile with an arrow";
  return `Click or drag ${tile} to push its row. Try to leave one of your tiles with no neighbour.`;
}

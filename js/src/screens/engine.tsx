// The analysis: who is ahead, and the best lines, whose moves can be previewed on the board.

import { stripe } from "../art";
import type { CoachView, LineView } from "../protocol";
import { Compiling } from "./coach";
import { Button } from "./controls";
import "./engine.css";
import { useScreen } from "./screen";

/** Proved results are solid badges, and estimates are plain text. */
export function Verdict({ text, proved }: { text: string; proved: boolean }) {
  const title = proved ? "Proved" : "An estimate";
  return (
    <span class={proved ? "iso-verdict iso-proved" : "iso-verdict"} title={title}>
      <span role="img" aria-label={title}>
        {proved ? "=" : "\u2248"}
      </span>{" "}
      {text}
    </span>
  );
}

export function Progress({ label, done }: { label: string; done: number }) {
  return (
    <progress
      class="iso-progress"
      aria-label={label}
      value={done}
      data-done={done === 1 || undefined}
    />
  );
}

export function Analysis() {
  const { view, preview, isAnalysing } = useScreen();
  // The lines stand still while one of them is being looked at.
  const coach = isAnalysing && view.phase !== "over" ? (preview?.coach ?? view.coach) : null;
  const outlook = coach?.outlook;
  const idle = isAnalysing ? "The game is over here." : "See the best moves from here.";
  return (
    <div class="iso-box iso-analysis" role="group" aria-label="Analysis" data-on={isAnalysing}>
      <div class="iso-outlook">
        <Button look="small" does={{ type: "analyse", on: !isAnalysing }} pressed={isAnalysing}>
          Analyse
        </Button>
        {outlook ? (
          <strong>{outlook.words}</strong>
        ) : (
          <span class="iso-faint">{coach ? "Thinking\u2026" : idle}</span>
        )}
      </div>
      {coach && <Lines coach={coach} />}
    </div>
  );
}

function Lines({ coach }: { coach: CoachView }) {
  const { seats, turn } = useScreen().view;
  const { lines, progress } = coach;
  const name = (seat: number) => seats[seat - 1]?.name.replace(/^You$/, "you");
  const key = lines.every(({ proved }) => proved)
    ? `Results are for ${name(turn)}.`
    : `Estimates are for ${name(1)}: +1 wins, \u22121 loses.`;
  return (
    <>
      {lines[0] && <Shares line={lines[0]} />}
      {lines.map((_, index) => (
        <Line coach={coach} line={index} />
      ))}
      {lines.length > 0 && <div class="iso-faint iso-name">{key}</div>}
      <Progress label="Thinking" done={progress} />
      {progress < 1 && <Compiling />}
    </>
  );
}

function Shares({ line }: { line: LineView }) {
  const { seats } = useScreen().view;
  const percents = line.shares.map((share) => `${Math.round(share * 100)}%`);
  const label = seats.map(({ name }, index) => `${name} ${percents[index]}`).join(", ");
  return (
    <div class="iso-shares" role="img" aria-label={label} title={label}>
      {seats.map(({ colours }, index) => (
        <span style={{ width: percents[index], background: stripe(colours) }} />
      ))}
    </div>
  );
}

function Line({ coach, line }: { coach: CoachView; line: number }) {
  const screen = useScreen();
  const { preview } = screen;
  const { moves, score, proved, verdict } = coach.lines[line] as LineView;
  const look = (count: number, pinned: boolean) => {
    if (pinned || !screen.preview?.pinned)
      screen.showPreview({ coach, line, moves: count, pinned });
  };
  const lookAway = () => {
    if (!screen.preview?.pinned) screen.showPreview(null);
  };
  return (
    <div class="iso-variation" title={verdict} onPointerLeave={lookAway}>
      <Verdict text={score} proved={proved} />
      {moves.slice(0, coach.effects[line]?.length).map((move, index) => (
        <button
          type="button"
          class="iso-button iso-line-move"
          aria-current={(preview?.line === line && preview.moves === index + 1) || undefined}
          tabIndex={index ? -1 : 0}
          onPointerEnter={({ pointerType }) => pointerType === "mouse" && look(index + 1, false)}
          onClick={() => look(index + 1, true)}
        >
          {move}
        </button>
      ))}
    </div>
  );
}

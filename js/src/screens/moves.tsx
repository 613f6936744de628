// The move list: a line for each turn, with comments and variations in their places.

import { useEffect, useMemo, useRef } from "preact/hooks";
import { colourNames, stripe } from "../art";
import { focused } from "../focus";
import type { MoveView } from "../protocol";
import { Button, Chips } from "./controls";
import "./moves.css";
import { useScreen } from "./screen";

const DEEPEST_INDENT = 5;
const UNPLAYED = "The moves will be listed here.";
const HIDDEN = "Step forward to see the moves, one at a time.";

type Listed = ReturnType<typeof named>;

function named(move: MoveView) {
  const [node, number, text, glyph, seat, isolated, isNoted, depth, opens, comment] = move;
  return { node, number, text, glyph, seat, isolated, isNoted, depth, opens, comment };
}

/** Group the moves into lines. A turn goes on after a move that isolated a tile. */
function inTurns(moves: Listed[]): [Listed, ...Listed[]][] {
  const turns: [Listed, ...Listed[]][] = [];
  for (const [index, move] of moves.entries()) {
    const last = moves[index - 1];
    const follows = last?.isolated && last.seat === move.seat && last.depth === move.depth;
    if (follows && !move.opens) turns.at(-1)?.push(move);
    else turns.push([move]);
  }
  return turns;
}

export function MoveList() {
  const screen = useScreen();
  const { view, link } = screen;
  const { first, last, length, moves, canUndo } = view.history;
  const scroller = useRef<HTMLDivElement>(null);
  // A selection, or a move that awaits its answer, leaves the view as it was.
  const turns = useMemo(
    () => inTurns(moves.map(named)).map((turn) => <Turn key={turn[0].node} moves={turn} />),
    [view],
  );
  useEffect(
    () => reveal(scroller.current),
    [view.node, moves.length, screen.layout, screen.fullScreen.isOn],
  );
  if (!link.has("moves")) return null;
  return (
    <div class="iso-moves" role="group" aria-label="Moves" ref={scroller}>
      {!canUndo && view.comment && <p class="iso-comment iso-here">{view.comment}</p>}
      {!moves.length && <span class="iso-faint">{length ? HIDDEN : UNPLAYED}</span>}
      {first > 1 && !link.isGuest && (
        <Button look="quiet" does={() => screen.goTo(first - 1)}>
          Earlier moves
        </Button>
      )}
      {turns}
      {last < length && !link.isGuest && (
        <Button look="quiet" does={() => screen.goTo(last + 1)}>
          Later moves
        </Button>
      )}
    </div>
  );
}

/** Bring the current move into sight, by scrolling the list alone and never the notebook. */
function reveal(scroller: HTMLElement | null): void {
  if (!scroller) return;
  const move = scroller.querySelector<HTMLElement>("[aria-current]");
  const end = scroller.querySelector<HTMLElement>(".iso-here") ?? move;
  if (focused(scroller)) move?.focus({ preventScroll: true });
  const lowest = end ? end.offsetTop + end.offsetHeight + 8 - scroller.clientHeight : 0;
  scroller.scrollTop = Math.min(Math.max(scroller.scrollTop, lowest), (move?.offsetTop ?? 0) - 4);
}

function Turn({ moves }: { moves: [Listed, ...Listed[]] }) {
  const { seats } = useScreen().view;
  const [{ seat, depth }] = moves;
  const mover = seats[seat - 1];
  const style = {
    "--iso-depth": Math.min(depth, DEEPEST_INDENT),
    "--iso-mover": mover ? stripe(mover.colours) : "none",
  };
  return (
    <div class={depth ? "iso-turn iso-aside" : "iso-turn"} style={style}>
      <span class="iso-faint iso-name">{mover?.name}</span>
      <div>
        {moves.map((move) => (
          <Move key={move.node} move={move} mover={mover?.name ?? ""} />
        ))}
      </div>
    </div>
  );
}

function Move({ move, mover }: { move: Listed; mover: string }) {
  const { view, link } = useScreen();
  const { node, number, text, glyph, isolated, isNoted, depth } = move;
  const isHere = node === view.node;
  const isTabStop = view.history.canUndo ? isHere : node === view.history.moves[0]?.[0];
  const comment = isHere ? view.comment : move.comment;
  const fault = view.review?.faults.find((other) => other.node === node);
  const remarks = [
    number ? `${number}. ${text}${glyph} by ${mover}` : `${mover} ${text}`,
    isolated && `isolating ${colourNames(isolated)}`,
    fault?.verdict,
    isNoted && "with notes",
    depth && "in a side line",
  ];
  return (
    <>
      <button
        type="button"
        class="iso-button iso-move"
        aria-label={remarks.filter(Boolean).join(", ").trim()}
        aria-current={isHere || undefined}
        tabIndex={isTabStop ? 0 : -1}
        onClick={link.isGuest ? undefined : () => link.send({ type: "visit", number: node })}
      >
        {number > 0 && <span class="iso-faint iso-number">{number} </span>}
        {text + glyph}
        {fault?.sign && !glyph && <b class="iso-problems">{fault.sign}</b>}
        {isolated && <Chips colours={isolated} />}
        {isNoted && !comment && <span class="iso-noted" title="It has arrows or marks" />}
      </button>
      {comment && <p class={isHere ? "iso-comment iso-here" : "iso-comment"}>{comment}</p>}
    </>
  );
}

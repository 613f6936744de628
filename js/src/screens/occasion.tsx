// What plays over the board when something good happens: a run of extra moves, and a win.

import "./occasion.css";
import { useScreen } from "./screen";

const CONFETTI = 28;

export function Occasion() {
  const { view, layout } = useScreen();
  const { run, winner, players, node } = view;
  if (layout !== "play" && layout !== "lesson") return null;
  if (run > 0 && view.lesson?.result !== "solved") {
    return (
      <div class="iso-occasion iso-again" key={node} aria-hidden="true">
        <strong>{run > 1 ? `A run of ${run}!` : "Extra move!"}</strong>
      </div>
    );
  }
  const colours = view.seats[(winner ?? 0) - 1]?.colours;
  const isAPersons = view.you ? winner === view.you : players?.[(winner ?? 0) - 1] === "person";
  const isShownToThem = view.lesson && view.lesson.result !== "solved";
  if (!colours || !isAPersons || isShownToThem) return null;
  return (
    <div class="iso-occasion iso-won" key={node} aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, index) => (
        <span class={`iso-chip iso-${colours[index % colours.length]}`} style={scattered(index)} />
      ))}
      <strong>{view.headline}!</strong>
    </div>
  );
}

/** Give a piece of confetti a place and a time that look random, and are the same at each draw. */
function scattered(index: number) {
  const delay = 500 + ((index * index * 317) % 1100);
  return { left: `${(index * 37) % 96}%`, animationDelay: `${delay}ms` };
}

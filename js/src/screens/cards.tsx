// A card for each seat, which shows how near each of its colours is to gone.

import { colourName } from "../art";
import type { Holding, View } from "../protocol";
import "./cards.css";
import { useScreen } from "./screen";

const TILES_OF_A_COLOUR = 4;

export function Cards() {
  const { link } = useScreen();
  const view = link.pending ?? link.view;
  if (!link.has("seats")) return null;
  const watchers = screensAt(view, 0);
  return (
    <div class="iso-seats">
      {view.seats.map((seat, index) => (
        <Card view={view} seat={index + 1} name={seat.name} holding={seat} />
      ))}
      {view.neutral && <Card view={view} seat={0} name="Neutral" holding={view.neutral} />}
      {watchers !== undefined && <span class="iso-faint">{watchers ?? 0} watching</span>}
    </div>
  );
}

function Card(props: { view: View; seat: number; name: string; holding: Holding }) {
  const { view, seat, name, holding } = props;
  const isToMove = view.phase !== "over" && view.turn === seat;
  const remarks = [
    seat === view.you && name !== "You" && "You",
    seat > 0 && presence(view, seat),
    holding.hand && `${holding.hand.length} to place`,
  ];
  return (
    <div
      class={view.winner === seat ? "iso-seat iso-winner" : "iso-seat"}
      role="group"
      aria-label={name}
      aria-current={isToMove || undefined}
    >
      <div class="iso-who">
        <strong class="iso-name" title={name}>
          {name}
        </strong>
        <span class="iso-faint iso-name">{remarks.filter(Boolean).join(" \u00b7 ")}</span>
      </div>
      {[...holding.colours].map((colour, index) => (
        <Tally colour={colour} left={holding.left[index] ?? 0} isOwned={seat > 0} />
      ))}
    </div>
  );
}

/** Show a colour's tiles that are left, and a gap for each that has been cleared. */
function Tally({ colour, left, isOwned }: { colour: string; left: number; isOwned: boolean }) {
  const label = `${left} ${colourName(colour)} left${isOwned ? " to clear" : ""}`;
  const places = Array.from({ length: TILES_OF_A_COLOUR }, (_, place) =>
    place < left ? `iso-chip iso-${colour}` : "iso-chip iso-cleared",
  );
  return (
    <span class="iso-tally" role="img" aria-label={label} title={label} data-colour={colour}>
      {places.map((look) => (
        <span class={look} />
      ))}
    </span>
  );
}

/** Find the gap that a tile of this colour has left on its card, the latest first. */
export function clearedPlace(frame: Element, colour: string, back: number): Element | undefined {
  return frame.querySelectorAll(`.iso-tally[data-colour=${colour}] .iso-cleared`)[back];
}

/** Count a seat's open pages: undefined if it has no link, and null if nobody has opened that. */
export function screensAt({ participants }: View, seat: number): number | null | undefined {
  return participants?.screens.find(([other]) => other === seat)?.[1];
}

function presence(view: View, seat: number): string {
  const screens = screensAt(view, seat);
  if (screens === undefined || seat === view.you) return "";
  if (screens === null) return "Invited";
  if (!screens) return "Guest is away";
  return view.participants?.seated.includes(seat) ? "Guest is here" : "Guest watches";
}

// Ending a game by agreement or resignation, and asking to take a move back.

import type { Intent, View } from "../../protocol";
import { Button } from "../controls";
import { theGame, useScreen } from "../screen";
import { Question } from "./dialog";

function isUnderWay({ phase, review, participants }: View): boolean {
  const isBarred = participants?.isGuest && (participants.isOver || participants.isHeldUp);
  return (phase === "placing" || phase === "sliding") && !review && !isBarred;
}

export function Results() {
  const screen = useScreen();
  const { view, link } = screen;
  const { participants } = view;
  const hasGuests = Boolean(participants?.seated.length);
  const isOnlooker = hasGuests && !participants?.own.length;
  const offerDraw = () =>
    hasGuests ? screen.closeWith({ type: "draw" }) : screen.open(Draw, theGame);
  return (
    <>
      <Button does={offerDraw} enabled={isUnderWay(view)}>
        Draw
      </Button>
      {view.seats.length === 2 && !isOnlooker && (
        <Button does={() => screen.open(Resign, theGame)} enabled={isUnderWay(view)}>
          Resign
        </Button>
      )}
      {!link.isGuest && <TakeBack />}
    </>
  );
}

export function TakeBack() {
  const screen = useScreen();
  const { participants } = screen.view;
  if (!participants?.seated.length || !participants.own.length) return null;
  const number = participants.lastOwnMove ?? 0;
  return (
    <Button
      does={() => screen.closeWith({ type: "takeback", number })}
      enabled={number && isUnderWay(screen.view)}
    >
      Take back
    </Button>
  );
}

function Answer({ text, intent }: { text: string; intent: Intent }) {
  const screen = useScreen();
  return (
    <Button look="primary" does={() => screen.closeWith(intent)}>
      {text}
    </Button>
  );
}

function Draw() {
  const { players } = useScreen().view;
  const isWithPeople = players?.every((player) => player === "person");
  const note = isWithPeople ? "" : "The computer accepts unless it is winning.";
  return (
    <Question title="Does everyone agree to a draw?" note={note} no="Keep playing">
      <Answer text={isWithPeople ? "Everyone agrees" : "Offer a draw"} intent={{ type: "draw" }} />
    </Question>
  );
}

function Resign() {
  const { seats, you } = useScreen().view;
  return (
    <Question title={you ? "Do you resign?" : "Who resigns?"} no="Keep playing">
      {you ? (
        <Answer text="I resign" intent={{ type: "resign", number: you }} />
      ) : (
        seats.map(({ name }, index) => (
          <Answer text={`${name} resigns`} intent={{ type: "resign", number: index + 1 }} />
        ))
      )}
    </Question>
  );
}

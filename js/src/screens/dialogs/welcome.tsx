// What a guest sees first: whose game this is, their colours, how to win, and a field for a name.

import { useRef, useState } from "preact/hooks";
import { Button, Chips, inWords } from "../controls";
import { useScreen } from "../screen";
import { Dialog, onEnter } from "./dialog";
import { RulesInPictures } from "./help";

const MAX_NAME = 40;

export function Welcome() {
  const screen = useScreen();
  const { link } = screen;
  const { seats, you } = link.view;
  const own = seats[(you ?? 0) - 1];
  const others = seats
    .filter((seat) => seat !== own)
    .map(({ name, named }) => (named ? name : "your friend"));
  const colours = own?.colours ?? "";
  const field = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState("");
  const join = () => {
    const text = field.current?.value.trim();
    if (!text || !you) return screen.close();
    link.request({ type: "name", seat: you, text }, () => {
      const { notice } = link.view;
      if (notice) setRefusal(notice.text);
      else screen.close();
    });
  };
  return (
    <Dialog title={`A game of Isolate with ${[...new Set(others)].join(" and ")}`}>
      <strong class="iso-role iso-buttons">
        <Chips colours={colours} /> You play {inWords(colours)}.
      </strong>
      To win, clear all four tiles of {colours.length > 1 ? "one of your colours" : "your colour"}{" "}
      from the board.
      <RulesInPictures />
      <input
        class="iso-input"
        ref={field}
        aria-label="Your name"
        placeholder="Your name"
        maxLength={MAX_NAME}
        defaultValue={own?.named ? own.name : ""}
        onKeyDown={onEnter(join)}
      />
      {refusal && (
        <span class="iso-problems" role="alert">
          {refusal}
        </span>
      )}
      <Button look="primary" does={join}>
        Play
      </Button>
    </Dialog>
  );
}

// The New game form. It always opens on the game that is on the board.

import { useRef, useState } from "preact/hooks";
import { COLOURS, colourName } from "../../art";
import type { RulesView, StartIntent, View } from "../../protocol";
import { Button, Checkbox, Chips, Field, numbers, Select, SizeField } from "../controls";
import { HouseRules } from "../rules";
import { type Screen, useScreen } from "../screen";
import { Dialog, onEnter } from "./dialog";

const PERSON = "person";
const LEAST_SIDE = 5;
const SEATS = [0, 1, 2, 3];

interface Form {
  count: number;
  names: string[];
  players: string[];
  /** The four colours, dealt out in this order. Picking one swaps it in, so none is shared. */
  order: string[];
  size: [number, number];
  rules: RulesView;
  placed: boolean;
}

export function openSetup(screen: Screen): void {
  screen.open(Setup);
}

function formFor({ seats, players, size, rules }: View): Form {
  return {
    count: seats.length,
    names: SEATS.map((seat) => (seats[seat]?.named ? seats[seat].name : "")),
    players: SEATS.map((seat) => players?.[seat] ?? PERSON),
    order: [...new Set([...seats.flatMap((seat) => [...seat.colours]), ...COLOURS])],
    size: [Math.max(size[0], LEAST_SIDE), Math.max(size[1], LEAST_SIDE)],
    rules,
    placed: false,
  };
}

/** List the places in `order` of a seat's colours. */
function slots({ count }: Form, seat: number): number[] {
  return count === 2 ? [2 * seat, 2 * seat + 1] : [seat];
}

function intentOf(form: Form): StartIntent {
  const { count, order, size, rules, placed } = form;
  const seats = SEATS.slice(0, count).map((seat) =>
    slots(form, seat)
      .map((slot) => order[slot])
      .join(""),
  );
  const players = form.players.slice(0, count);
  const names = players.map((player, seat) => (player === PERSON && form.names[seat]) || "");
  return { type: "start", seats, names, players, size, rules, placed };
}

function Setup() {
  const screen = useScreen();
  const { link } = screen;
  const [form, setForm] = useState(() => formFor(link.view));
  const [refusal, setRefusal] = useState("");
  const latest = useRef(form);
  const isSent = useRef(false);
  const change = (fields: Partial<Form>) => {
    latest.current = { ...latest.current, ...fields };
    setForm(latest.current);
    setRefusal("");
  };
  const start = () => {
    if (isSent.current) return;
    isSent.current = true;
    link.request(intentOf(latest.current), () => {
      const { notice } = link.view;
      isSent.current = false;
      if (notice?.kind === "refusal") setRefusal(notice.text);
      else screen.close();
    });
  };
  return (
    <Dialog title="New game">
      <form class="iso-form" onKeyDown={onEnter(start)}>
        <SizeField size={form.size} least={LEAST_SIDE} choose={(size) => change({ size })} />
        <span class="iso-faint">Have the printed game? Count its cells across and up.</span>
        <Field text="Players">
          <Select
            label="Number of players"
            value={form.count}
            options={numbers(2, 4)}
            choose={(to) => change({ count: +to })}
          />
        </Field>
        {SEATS.slice(0, form.count).map((seat) => (
          <Player form={form} seat={seat} change={change} />
        ))}
        <Checkbox
          text="Place the tiles for me"
          checked={form.placed}
          choose={(placed) => change({ placed })}
        />
        <HouseRules rules={form.rules} choose={(rules) => change({ rules })} />
        {refusal && (
          <div class="iso-box iso-problems" role="alert">
            {refusal}
          </div>
        )}
        <div class="iso-buttons iso-footer">
          <Button look="primary" does={start}>
            Start game
          </Button>
          <Button does={() => screen.close()}>Cancel</Button>
        </div>
      </form>
    </Dialog>
  );
}

function Player(props: { form: Form; seat: number; change(fields: Partial<Form>): void }) {
  const { form, seat, change } = props;
  const { playerMenu = [] } = useScreen().view;
  const replaced = (values: string[], to: string) =>
    values.map((old, at) => (at === seat ? to : old));
  const pick = (slot: number, colour: string) => {
    const swap = { [colour]: form.order[slot], [form.order[slot] ?? ""]: colour };
    change({ order: form.order.map((old) => swap[old] ?? old) });
  };
  return (
    <div class="iso-player">
      <Select
        label={`Player ${seat + 1} is`}
        value={form.players[seat] ?? PERSON}
        options={playerMenu}
        choose={(to) => change({ players: replaced(form.players, to) })}
      />
      {form.players[seat] === PERSON && (
        <input
          class="iso-input"
          aria-label={`Name of player ${seat + 1}`}
          placeholder="Name"
          maxLength={40}
          value={form.names[seat]}
          onInput={(event) => change({ names: replaced(form.names, event.currentTarget.value) })}
        />
      )}
      <span class="iso-buttons">
        {slots(form, seat).map((slot, index) => (
          <>
            <Chips colours={form.order[slot] ?? ""} />
            <Select
              label={`${index ? "Second colour" : "Colour"} of player ${seat + 1}`}
              value={form.order[slot] ?? ""}
              options={COLOURS.map((colour) => [colour, colourName(colour)])}
              choose={(to) => pick(slot, to)}
            />
          </>
        ))}
      </span>
    </div>
  );
}

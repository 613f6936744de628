// The editor: its brushes, its fields, the position as text, and its list of problems.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { COLOURS, colourName } from "../art";
import type { EditorView, Fields, FieldsIntent } from "../protocol";
import type { Parts } from "./app";
import { Resume } from "./coach";
import { Button, Chips, copied, Field, numbers, Select, SizeField, TypedField } from "./controls";
import { HouseRules } from "./rules";
import { useScreen } from "./screen";

function Prompt() {
  const { board } = useScreen();
  return [...COLOURS, ""].map((colour) => (
    <Button
      label={colour ? `Paint ${colourName(colour)}` : undefined}
      does={() => board.choose(colour)}
      pressed={colour === board.colour}
    >
      {colour ? <Chips colours={colour} /> : "Erase"}
    </Button>
  ));
}

function Tools() {
  const { view, link, unreadFields } = useScreen();
  const canStart = !view.editor?.problems.length;
  // The editor stays open if what was last typed cannot be read.
  const finish = (type: FieldsIntent["type"]) => () => link.send({ type, fields: unreadFields });
  return (
    <>
      <Button look="primary" does={finish("finish")} enabled={canStart}>
        Play from here
      </Button>
      <Button does={finish("finish_to_analyse")} enabled={canStart}>
        Analyse from here
      </Button>
      <Button does={{ type: "cancel" }}>Cancel</Button>
    </>
  );
}

function Side() {
  const { view, link, unreadFields } = useScreen();
  const { seats, hand, text, problems } = view.editor as EditorView;
  const change = (fields: Fields) => link.send({ type: "fields", fields });
  const type = (name: "seats" | "hand" | "text", typed: string) => {
    unreadFields[name] = typed;
    link.request({ type: "fields", fields: { [name]: typed } }, () => {
      if (!link.view.notice && unreadFields[name] === typed) delete unreadFields[name];
    });
  };
  // A field that the kernel has changed shows its new value, and no longer what was typed.
  useLayoutEffect(() => () => void delete unreadFields.text, [text]);
  useLayoutEffect(() => () => void delete unreadFields.seats, [seats]);
  useLayoutEffect(() => () => void delete unreadFields.hand, [hand]);
  return (
    <div class="iso-form" role="group" aria-label="Editor">
      {view.offer && link.has("new") && (
        <div class="iso-box">
          <Resume game={view.offer} />
        </div>
      )}
      <span class="iso-faint">Click to paint. Drag to move or remove a tile.</span>
      <SizeField size={view.size} least={2} choose={(size) => change({ size })} />
      <Field text="Seats' colours">
        <TypedField
          label="Seats' colours"
          placeholder="RY,BG"
          value={seats}
          choose={(to) => type("seats", to || "-")}
        />
      </Field>
      <Field text="Tiles in hand">
        <TypedField
          label="Tiles in hand"
          placeholder="RRB, or rest"
          value={hand}
          choose={(to) => type("hand", to)}
        />
      </Field>
      <Field text="Seat to move">
        <Select
          label="Seat to move"
          value={view.turn}
          options={numbers(1, 4)}
          choose={(to) => change({ turn: +to })}
        />
      </Field>
      <HouseRules rules={view.rules} choose={(rules) => change({ rules })} />
      <PositionText choose={(to) => type("text", to)} />
      <div class={problems.length ? "iso-box iso-problems" : ""} aria-live="polite">
        {problems.map((problem) => (
          <div>{problem}</div>
        ))}
      </div>
    </div>
  );
}

function PositionText({ choose }: { choose(text: string): void }) {
  const { text, canUndo } = useScreen().view.editor as EditorView;
  const box = useRef<HTMLTextAreaElement>(null);
  const [remark, setRemark] = useState("");
  const show = (words: string) => {
    if (box.current) box.current.value = words;
  };
  useLayoutEffect(() => {
    show(text);
    setRemark("");
  }, [text]);
  const copy = async (words: string) => {
    const isCopied = await copied(words);
    setRemark(isCopied ? "Copied." : "Press Ctrl+C to copy it.");
    if (isCopied) return;
    show(words);
    box.current?.select();
  };
  const take = () => choose(box.current?.value ?? "");
  return (
    <>
      <textarea
        class="iso-input iso-source"
        ref={box}
        rows={4}
        aria-label="Position as text"
        spellcheck={false}
        onChange={take}
        onPaste={() => setTimeout(take)}
      />
      <div class="iso-buttons">
        <Button does={() => copy(text)}>Copy</Button>
        <Button does={() => copy(`Position.parse("${text}")`)}>Copy as Python</Button>
        <Button does={{ type: "clear" }}>Clear</Button>
        <Button look="repeats" does={{ type: "undo" }} enabled={canUndo}>
          Undo
        </Button>
        <span class="iso-faint" aria-live="polite">
          {remark}
        </span>
      </div>
    </>
  );
}

export const editor: Parts = { Prompt, Tools, Side };

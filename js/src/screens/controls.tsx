// Buttons, form fields and tiles, for all the screens.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { colourNames } from "../art";
import type { Intent } from "../protocol";
import "./controls.css";
import { useScreen } from "./screen";

const ICONS = {
  first: "M4 3v10M12 3L7 8l5 5",
  back: "M10.5 3l-5 5 5 5",
  forward: "M5.5 3l5 5-5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  pencil: "M2.5 13.5l1-3.5 7.5-7.5 2.5 2.5-7.5 7.5Z",
  play: "M5 3l8 5-8 5Z",
  redo: "M10 2l3 3-3 3M13 5H7a4 4 0 0 0 0 8h3",
  expand: "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4",
  shrink: "M6 2v4H2M14 6h-4V2M10 14v-4h4M2 10h4v4",
  close: "M3 3l10 10M13 3L3 13",
};

interface ButtonProps {
  /** What a press does: a function to call, or an intent to send. */
  does: Intent | (() => void);
  /** Classes, without their prefix. */
  look?: string;
  icon?: keyof typeof ICONS;
  /** The name of a button whose words do not say it all. */
  label?: string;
  enabled?: unknown;
  pressed?: boolean;
  children?: ComponentChildren;
}

/** A button. It is disabled by ARIA alone, since `disabled` would drop its focus. */
export function Button(props: ButtonProps) {
  const { does, look = "", icon, label, pressed, children } = props;
  const { link } = useScreen();
  const isEnabled = !("enabled" in props) || Boolean(props.enabled);
  const press = () => (typeof does === "function" ? does() : link.send(does));
  return (
    <button
      type="button"
      class={`button ${look}`.replace(/\S+/g, "iso-$&")}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={!isEnabled || undefined}
      onClick={isEnabled ? press : undefined}
    >
      {icon && (
        <svg class="iso-icon" viewBox="0 0 16 16" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}

/** A place for an element that looks after itself, such as the grid. */
export function Mount({ el }: { el: HTMLElement }) {
  const attach = (place: HTMLElement | null) => {
    if (place && el.parentElement !== place) place.append(el);
  };
  return <div class="iso-mount" ref={attach} />;
}

export function Chips({ colours }: { colours: string }) {
  return (
    <span class="iso-chips">
      {[...colours].map((colour) => (
        <span class={`iso-chip iso-${colour}`} />
      ))}
    </span>
  );
}

/** Name a seat's colours, as in "red and yellow". */
export function inWords(colours: string): string {
  return colourNames(colours).replace(/, (\w+)$/, " and $1");
}

export type Options = [value: string | number, text: string][];

interface SelectProps {
  label: string;
  value: string | number;
  options: Options;
  choose(value: string): void;
}

export function Select({ label, value, options, choose }: SelectProps) {
  return (
    <select
      class="iso-input"
      aria-label={label}
      value={`${value}`}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      {options.map(([key, text]) => (
        <option value={`${key}`}>{text}</option>
      ))}
    </select>
  );
}

export function numbers(from: number, to: number): Options {
  return Array.from({ length: to - from + 1 }, (_, index) => [from + index, `${from + index}`]);
}

/** A row of a form. Its controls have labels of their own. */
export function Field({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <div class="iso-field">
      <span>{text}</span>
      {children}
    </div>
  );
}

type Size = [width: number, height: number];

export function SizeField(props: { size: Size; least: number; choose(size: Size): void }) {
  const [width, height] = props.size;
  const sides = numbers(props.least, 12);
  const { choose } = props;
  return (
    <Field text="Board size">
      <Select
        label="Board width"
        value={width}
        options={sides}
        choose={(to) => choose([+to, height])}
      />
      by
      <Select
        label="Board height"
        value={height}
        options={sides}
        choose={(to) => choose([width, +to])}
      />
    </Field>
  );
}

export function Checkbox(props: { text: string; checked: boolean; choose(on: boolean): void }) {
  return (
    <label class="iso-check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.choose(event.currentTarget.checked)}
      />
      {props.text}
    </label>
  );
}

/** Copy some text, and say whether that worked. A page that is not secure has no clipboard. */
export async function copied(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

interface TypedProps {
  label: string;
  value: string;
  inputMode?: "numeric";
  placeholder?: string;
  /** Called when the field is left or Enter is pressed. */
  choose(value: string): void;
}

/** A text field. What was typed stays until `value` changes, so that it can be corrected. */
export function TypedField({ label, value, inputMode, placeholder, choose }: TypedProps) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return (
    <input
      class="iso-input"
      ref={input}
      inputMode={inputMode}
      aria-label={label}
      placeholder={placeholder}
      onChange={(event) => choose(event.currentTarget.value)}
    />
  );
}

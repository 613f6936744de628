// A dialog over the game. It holds the focus until it closes, and then gives it back.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focused } from "../../focus";
import { Button } from "../controls";
import { useScreen } from "../screen";
import "./dialog.css";

const CONTROLS = "button, input:not([hidden]), select, textarea, summary, a[href]";

interface Props {
  title: string;
  children: ComponentChildren;
}

export function Dialog({ title, children }: Props) {
  const screen = useScreen();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);

  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Tab") wrapRound(event, event.currentTarget as HTMLElement);
    if (event.key !== "Escape") return;
    event.preventDefault();
    screen.close();
  };
  // Only the backdrop has the dialog itself as its target. A drag that ends there is no click.
  const onPointerDown = (event: PointerEvent) => {
    if (event.target !== dialog.current) return;
    dialog.current?.addEventListener("click", () => screen.close(), { once: true });
  };
  return (
    <dialog
      class="iso-dialog"
      ref={dialog}
      aria-label={title}
      tabIndex={-1}
      onKeyDown={onKey}
      onPointerDown={onPointerDown}
      onCancel={(event) => event.target === dialog.current && screen.close()}
    >
      <div class="iso-form">
        <div class="iso-dialog-title">
          <strong>{title}</strong>
          <Button look="quiet" icon="close" label="Close" does={() => screen.close()} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

/** Send Tab from the last control to the first, and Shift+Tab the other way. */
function wrapRound(event: KeyboardEvent, dialog: HTMLElement): void {
  const isShown = (el: Element) => el.matches("summary") || !el.closest("details:not([open])");
  const stops = [...dialog.querySelectorAll<HTMLElement>(CONTROLS)].filter(isShown);
  if (event.shiftKey) stops.reverse();
  const now = focused(dialog);
  if (now !== stops.at(-1) && now !== dialog) return;
  event.preventDefault();
  stops[0]?.focus();
}

/** A question whose children are its answers. `no` names the answer that changes nothing. */
export function Question(props: Props & { no: string; note?: string }) {
  const screen = useScreen();
  return (
    <Dialog title={props.title}>
      {props.note}
      <div class="iso-buttons">
        {props.children}
        <Button does={() => screen.close()}>{props.no}</Button>
      </div>
    </Dialog>
  );
}

/** Make a key handler that acts on Enter in a text field. Some hosts block a form's submission. */
export function onEnter(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement))
      return;
    event.preventDefault();
    // A field gives up what was typed in it only as it is left.
    event.target.dispatchEvent(new Event("change"));
    setTimeout(act);
  };
}

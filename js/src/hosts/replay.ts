// A stand-in for the kernel, so that an exported page can step through a game by itself.

import type { Model } from "../link";
import type { Intent, Message, MoveView, View } from "../protocol";

/**
 * Make a model that replays recorded views, from the start of the line that leads to `end`.
 * There must be a view for each node, with a main line before its variations.
 */
export function recordedModel(views: View[], moves: MoveView[], end: number): Model {
  const listeners = new Map<string, () => void>();
  const byNode = new Map(views.map((view) => [view.node, view]));
  const listed = new Map(moves.map((move) => [move[0], move]));
  const children = new Map<number | null, View[]>();
  for (const view of views) children.set(view.parent, [...(children.get(view.parent) ?? []), view]);
  let line: View[] = [];
  let cursor = 0;
  let answered = {};

  /** Stand on a node, on the line that leads to it and then follows its own main line. */
  function visit(node: View | undefined): void {
    if (!node) return;
    line = [];
    for (let at: View | undefined = node; at; at = byNode.get(at.parent ?? -1)) line.push(at);
    line.reverse();
    cursor = line.length - 1;
    for (let at = children.get(node.node)?.[0]; at; at = children.get(at.node)?.[0]) line.push(at);
  }

  /** Count the line's moves. An ending that was declared is no move. */
  function length(): number {
    const last = listed.get(line.at(-1)?.node ?? -1);
    const isDeclared = last?.[1] === 0;
    return line.length - (isDeclared ? 2 : 1);
  }

  function view(): string {
    const place = { cursor: Math.min(cursor, length()), length: length() };
    const steps = { canUndo: cursor > 0, canRedo: cursor < line.length - 1 };
    const history = { first: 1, last: place.length, ...place, ...steps, moves };
    return JSON.stringify({ ...line[cursor], history, answered });
  }

  function act(intent: Intent): void {
    if (intent.type === "visit") visit(byNode.get(intent.number));
    if (intent.type === "goto") cursor = intent.number < length() ? intent.number : line.length;
    if (intent.type === "step") cursor += intent.number;
    cursor = Math.max(0, Math.min(line.length - 1, cursor));
  }

  function send(text: string): void {
    const { intent, sender, number }: Message = JSON.parse(text);
    act(intent);
    answered = { [sender]: number };
    listeners.get("change:_view")?.();
  }

  visit(byNode.get(end));
  cursor = 0;
  return {
    get: (name) => (name === "_view" ? view() : false) as never,
    set() {},
    save_changes() {},
    send,
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
  };
}

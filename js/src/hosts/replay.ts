// A stand-in for the kernel, so that an exported page can step through a game by itself.

import type { Model } from "../link";
import type { Intent, Message, MoveView, View } from "../protocol";

/** A game as its page holds it: a view for each node, with a main line before its variations. */
export interface Recording {
  views: View[];
  moves: MoveView[];
  /** The node at which the line that is shown first ends. */
  end: number;
  /** Whether a move is listed only once the reader has come to it. */
  hidden: boolean;
}

/** Make a model that replays a recording from its start. */
export function recordedModel({ views, moves, end, hidden }: Recording): Model {
  const listeners = new Map<string, () => void>();
  const byNode = new Map(views.map((view) => [view.node, view]));
  const listed = new Map(moves.map((move) => [move[0], move]));
  const children = new Map<number | null, View[]>();
  for (const view of views) children.set(view.parent, [...(children.get(view.parent) ?? []), view]);
  const seen = new Set<number>();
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

  /** List the moves that have been seen, and offer their alternatives with no notes. */
  function revealed(): MoveView[] {
    for (const { node } of line.slice(0, cursor + 1)) seen.add(node);
    return moves.flatMap((move): MoveView[] => {
      const [node, number, text, , seat, , , depth, opens] = move;
      if (seen.has(node)) return [move];
      const rivals = children.get(byNode.get(node)?.parent ?? null) ?? [];
      if (!rivals.some((rival) => seen.has(rival.node))) return [];
      return [[node, number, text, "", seat, "", false, depth, opens, ""]];
    });
  }

  function view(): string {
    const place = { cursor: Math.min(cursor, length()), length: length() };
    const steps = { canUndo: cursor > 0, canRedo: cursor < line.length - 1 };
    const shown = hidden ? revealed() : moves;
    const history = { first: 1, last: place.length, ...place, ...steps, moves: shown };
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

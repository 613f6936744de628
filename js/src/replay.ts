// A stand-in for the kernel, so that an exported page can step through a game by itself.

import type { Model } from "./link";
import type { Message, MoveListView, View } from "./protocol";

export function recordedModel(views: View[], moves: MoveListView["moves"]): Model {
  const listeners = new Map<string, () => void>();
  const length = views.length - 1;
  let [cursor, answered] = [0, {}];

  function view(): string {
    const first = Math.max(1, (Math.floor(cursor / 100) - 1) * 100 + 1);
    const near = moves.slice(first - 1, first + 299);
    const history = {
      first,
      cursor,
      length,
      canUndo: cursor > 0,
      canRedo: cursor < length,
      moves: near,
    };
    return JSON.stringify({ ...views[cursor], history, answered });
  }

  function send({ intent, sender, number }: Message): void {
    const step = intent.type === "undo" ? -1 : intent.type === "redo" ? 1 : 0;
    cursor = Math.max(0, Math.min(length, intent.type === "goto" ? intent.number : cursor + step));
    answered = { [sender]: number };
    listeners.get("change:_view")?.();
  }

  return {
    get: (name) => (name === "_view" ? view() : false) as never,
    set() {},
    save_changes() {},
    send,
    on: (event, listener) => listeners.set(event, listener),
    off: (event) => listeners.delete(event),
  };
}

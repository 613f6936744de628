// The recent games, a page at a time, with a filter by name and a way to delete each.

import { useEffect, useRef, useState } from "preact/hooks";
import type { GameView, Reply } from "../../protocol";
import { Button } from "../controls";
import { useScreen } from "../screen";
import { Dialog } from "./dialog";

export function GameButton({ game, choose }: { game: GameView; choose(): void }) {
  const { players, time, occasion, standing } = game;
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  const when = time ? new Date(time * 1000).toLocaleString([], style) : occasion;
  return (
    <Button look="game" does={choose}>
      <strong>{players}</strong>{" "}
      <span class="iso-faint">{[when, standing].filter(Boolean).join(" \u00b7 ")}</span>
    </Button>
  );
}

interface Query {
  named: string;
  /** For each page up to this one, the key of the game that it follows. */
  starts: string[];
}

/** Ask for a page. Only one question is out at a time, so that answers cannot be mixed up. */
function usePage(query: Query): { reply: Reply | null; isCurrent: boolean } {
  const { link } = useScreen();
  const [answer, setAnswer] = useState<{ query: Query; reply: Reply } | null>(null);
  const isAsking = useRef(false);
  useEffect(() => {
    if (isAsking.current || answer?.query === query) return;
    isAsking.current = true;
    link.ask({ type: "recent", named: query.named, before: query.starts.at(-1) ?? "" }, (reply) => {
      isAsking.current = false;
      setAnswer({ query, reply });
    });
  }, [query, answer]);
  return { reply: answer?.reply ?? null, isCurrent: answer?.query === query };
}

export function RecentGames() {
  const { link } = useScreen();
  const [query, setQuery] = useState<Query>({ named: "", starts: [""] });
  const { reply, isCurrent } = usePage(query);
  const { games = [], hasMore, refusal } = reply ?? {};
  const { named, starts } = query;
  const hasNewer = starts.length > 1;
  const turnTo = (to: string[]) => setQuery({ named, starts: to });
  const forget = ({ key }: GameView) => {
    link.send({ type: "forget", text: key });
    turnTo(games.length === 1 && hasNewer ? starts.slice(0, -1) : starts);
  };
  const none = named.trim()
    ? "No game has a player of that name."
    : "Games that you play will be listed here.";
  return (
    <Dialog title="Recent games">
      <input
        class="iso-input"
        type="search"
        placeholder="Find a player"
        aria-label="Find a player"
        onInput={(event) => setQuery({ named: event.currentTarget.value, starts: [""] })}
      />
      {refusal && <div class="iso-box iso-problems">{refusal}</div>}
      {!games.length && !refusal && (reply ? none : "Looking\u2026")}
      <div class="iso-form iso-games" key={starts.length}>
        {games.map((game) => (
          <Row key={game.key} game={game} forget={() => forget(game)} />
        ))}
      </div>
      {(hasNewer || hasMore) && (
        <div class="iso-buttons iso-repeats">
          <Button does={() => turnTo(starts.slice(0, -1))} enabled={isCurrent && hasNewer}>
            Newer
          </Button>
          <Button
            does={() => turnTo([...starts, games.at(-1)?.key ?? ""])}
            enabled={isCurrent && hasMore}
          >
            Older
          </Button>
        </div>
      )}
    </Dialog>
  );
}

function Row({ game, forget }: { game: GameView; forget(): void }) {
  const screen = useScreen();
  const [isAsking, setAsking] = useState(false);
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isAsking) row.current?.scrollIntoView({ block: "nearest" });
  }, [isAsking]);
  // The question comes up under the row, so that a double click cannot answer it.
  return (
    <div class="iso-listed" ref={row}>
      <GameButton game={game} choose={() => screen.closeWith({ type: "resume", text: game.key })} />
      <Button look="quiet" does={() => setAsking(!isAsking)}>
        {isAsking ? "Keep it" : "Delete"}
      </Button>
      {isAsking && (
        <Button look="primary" does={forget}>
          Delete for good
        </Button>
      )}
    </div>
  );
}

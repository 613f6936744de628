// The bar at the top: the tabs or the way back to the game, Full screen and Menu.

import type { Tab } from "../protocol";
import "./bar.css";
import { Button, Chips, inWords } from "./controls";
import { hasMenu, Menu } from "./dialogs/menu";
import { useScreen } from "./screen";

const TABS: [Tab, string][] = [
  ["play", "Play"],
  ["learn", "Learn"],
  ["puzzles", "Puzzles"],
];

export function Bar() {
  const screen = useScreen();
  const { view, fullScreen } = screen;
  if (view.mode === "replay" || !(view.look.controls.length || fullScreen.isOn)) return null;
  return (
    <div class="iso-bar">
      <Place />
      {fullScreen.isPossible && <FullScreenButton />}
      {hasMenu(screen) && (
        <Button look="quiet" does={() => screen.open(Menu)}>
          Menu
        </Button>
      )}
    </div>
  );
}

function FullScreenButton() {
  const { fullScreen } = useScreen();
  return fullScreen.isOn ? (
    <Button look="quiet" icon="shrink" label="Back to the notebook" does={() => fullScreen.leave()}>
      <span class="iso-long">Back to the notebook</span>
      <span class="iso-short">Notebook</span>
    </Button>
  ) : (
    <Button look="quiet expand" icon="expand" label="Full screen" does={() => fullScreen.enter()}>
      <span>Full screen</span>
    </Button>
  );
}

/** Say where the person is, or offer the way to somewhere else. */
function Place() {
  const screen = useScreen();
  const { view, link } = screen;
  if (link.isGuest) return <GuestsPlace />;
  if (screen.layout !== "study") return view.tab ? <Tabs /> : <span />;
  return (
    <span>
      <Button look="quiet" icon="back" does={() => screen.leaveStudy()}>
        Back to the game
      </Button>
    </span>
  );
}

function GuestsPlace() {
  const { you, seats } = useScreen().view;
  const colours = seats[(you ?? 0) - 1]?.colours;
  if (!colours) return <strong class="iso-role">You are watching</strong>;
  return (
    <strong class="iso-role">
      <Chips colours={colours} /> You play {inWords(colours)}
    </strong>
  );
}

function Tabs() {
  const { view, link } = useScreen();
  const moveOn = (event: KeyboardEvent) => {
    const { nextElementSibling, previousElementSibling } = event.target as Element;
    const beside = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling };
    if (!(event.key in beside)) return;
    event.preventDefault();
    (beside[event.key as keyof typeof beside] as HTMLElement | null)?.focus();
  };
  return (
    <div class="iso-tabs" role="tablist" aria-label="Isolate" onKeyDown={moveOn}>
      {TABS.map(([tab, text]) => (
        <button
          type="button"
          class="iso-button iso-tab"
          role="tab"
          aria-selected={tab === view.tab}
          onClick={() => link.send({ type: "tab", tab })}
        >
          {text}
          {tab === "play" && view.isAwaited && (
            <span
              class="iso-awaited"
              role="img"
              aria-label="(your friend is waiting)"
              title="Your friend is waiting"
            />
          )}
        </button>
      ))}
    </div>
  );
}

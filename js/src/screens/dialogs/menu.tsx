// The Menu, which holds all that is not needed for the next move.

import type { ComponentChildren } from "preact";
import type { Control } from "../../protocol";
import { Button, Checkbox, Field, inWords, Select } from "../controls";
import { type Screen, useScreen } from "../screen";
import { Dialog } from "./dialog";
import { Files } from "./files";
import { Help } from "./help";
import { Invite } from "./invite";
import { DownloadProgress, OtherName, StartOver } from "./progress";
import { RecentGames } from "./recent";
import { Results } from "./results";
import { openSetup } from "./setup";
import { Welcome } from "./welcome";

const WITH_NO_ITEM: Control[] = ["hint", "learn"];

export function hasMenu({ view }: Screen): boolean {
  if (view.participants?.isGuest) return view.you !== null;
  return !view.editor && view.look.controls.some((control) => !WITH_NO_ITEM.includes(control));
}

export function Menu() {
  const { view } = useScreen();
  return <Dialog title="Menu">{view.lesson ? <LessonMenu /> : <GameMenu />}</Dialog>;
}

function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="iso-form iso-section">
      <span class="iso-faint">{title}</span>
      <div class="iso-menu">{children}</div>
    </div>
  );
}

function Opens({ dialog, text }: { dialog: () => ComponentChildren; text: string }) {
  const screen = useScreen();
  return <Button does={() => screen.open(dialog)}>{text}</Button>;
}

function LessonMenu() {
  return (
    <div class="iso-menu">
      <Opens dialog={Help} text="Help" />
      <DownloadProgress />
      <OtherName />
      <Opens dialog={StartOver} text="Start over" />
    </div>
  );
}

function GameMenu() {
  const screen = useScreen();
  const { view, link } = screen;
  const isStudy = screen.layout === "study";
  const kept = view.savedIn ? `Files. This game is being kept in ${view.savedIn}` : "Files";
  return (
    <>
      <Section title="Game">
        {link.has("help") && !link.isGuest && <Opens dialog={Help} text="Help" />}
        {link.has("new") && isStudy && <Button does={() => openSetup(screen)}>New game</Button>}
        {link.has("new") && <Opens dialog={RecentGames} text="Recent games" />}
        {link.has("result") && <Results />}
        {link.isGuest && <Opens dialog={Welcome} text="Your name" />}
      </Section>
      {!link.isGuest && !isStudy && (
        <Section title="Study">
          {link.has("moves") && <Button does={() => screen.study()}>Moves and notes</Button>}
          {link.has("analyse") && (
            <Button does={() => screen.closeWith({ type: "analyse", on: true })}>Analyse</Button>
          )}
        </Section>
      )}
      {link.has("seats") && view.canInvite && (
        <Section title="Friends">
          <Opens dialog={Invite} text="Invite a friend" />
        </Section>
      )}
      {link.has("seats") && <Players />}
      {typeof view.warns === "boolean" && (
        <Checkbox
          text="Warn me when the computer could win"
          checked={view.warns}
          choose={(on) => link.send({ type: "warn", on })}
        />
      )}
      {link.has("more") && (
        <Section title={kept}>
          <Files />
        </Section>
      )}
    </>
  );
}

/** Who plays each seat from now on: a person, or the computer at some level. */
function Players() {
  const { view, link } = useScreen();
  const { seats, players, playerMenu = [] } = view;
  return (
    <div class="iso-form iso-section">
      <span class="iso-faint">Who plays</span>
      {players?.map((player, index) => (
        <Field text={inWords(seats[index]?.colours ?? "")}>
          <Select
            label={`Who plays seat ${index + 1}`}
            value={player}
            options={playerMenu}
            choose={(to) => link.send({ type: "seat", seat: index + 1, player: to })}
          />
        </Field>
      ))}
    </div>
  );
}

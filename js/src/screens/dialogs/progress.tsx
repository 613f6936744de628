// What a learner can do with their progress: hand it in, or start over.

import { useRef, useState } from "preact/hooks";
import { Button } from "../controls";
import { type Screen, useScreen } from "../screen";
import { Dialog, onEnter, Question } from "./dialog";
import { saveFile } from "./download";

const MAX_NAME = 60;

/** Download under this name, or with none under the name that the progress file has. */
function handIn(screen: Screen, text: string, askForName: () => void): void {
  screen.link.ask({ type: "hand_in", text }, ({ file }) => {
    if (!file) return askForName();
    saveFile(...file);
    screen.close();
  });
}

const openNameForm = (screen: Screen) => screen.open(NameForm);

export function DownloadProgress() {
  const screen = useScreen();
  const save = () => handIn(screen, "", () => openNameForm(screen));
  return <Button does={save}>Download progress</Button>;
}

/** Let a learner see their name, and correct it. */
export function OtherName() {
  const screen = useScreen();
  const student = screen.view.lesson?.student;
  return student ? <Button does={() => openNameForm(screen)}>Not {student}?</Button> : null;
}

function NameForm() {
  const screen = useScreen();
  const field = useRef<HTMLInputElement>(null);
  const [isRefused, setRefused] = useState(false);
  const refuse = () => setRefused(true);
  const save = () => {
    const name = field.current?.value.trim();
    if (name) handIn(screen, name, refuse);
    else refuse();
  };
  return (
    <Dialog title="Download progress">
      Type your full name, so that your teacher knows whose work this is.
      {screen.view.lesson?.student && (
        <span class="iso-faint">
          All the work that is kept here goes with it. If that is somebody else's, tell your
          teacher.
        </span>
      )}
      <input
        class="iso-input"
        ref={field}
        aria-label="Your name"
        placeholder="Your name"
        maxLength={MAX_NAME}
        defaultValue={screen.view.lesson?.student}
        onKeyDown={onEnter(save)}
      />
      {isRefused && (
        <span class="iso-problems" role="alert">
          Type your name first.
        </span>
      )}
      <Button look="primary" does={save}>
        Download
      </Button>
    </Dialog>
  );
}

export function StartOver() {
  const screen = useScreen();
  const note = "This forgets what you have solved here, and all your tries.";
  return (
    <Question title="Start over?" note={note} no="Keep my progress">
      <Button look="primary" does={() => screen.closeWith({ type: "start_over" })}>
        Start over
      </Button>
    </Question>
  );
}

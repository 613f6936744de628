// What a learner can do with their progress: hand it in, or start over.

import { useRef } from "preact/hooks";
import { Button } from "../controls";
import { useScreen } from "../screen";
import { Dialog, onEnter, Question } from "./dialog";
import { download } from "./download";

const NAME_KEY = "isolate-student";

/** Find the browser's storage, which a host that shows outputs in a sandbox may refuse. */
function storage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

export function HandIn() {
  const screen = useScreen();
  const field = useRef<HTMLInputElement>(null);
  const save = () => {
    const text = field.current?.value ?? "";
    download(screen.link, { type: "hand_in", text });
    storage()?.setItem(NAME_KEY, text);
    screen.close();
  };
  return (
    <Dialog title="Download progress">
      The file is named after you, so that your teacher knows whose it is.
      <input
        class="iso-input"
        ref={field}
        aria-label="Your name"
        placeholder="Your name"
        defaultValue={storage()?.getItem(NAME_KEY) ?? ""}
        onKeyDown={onEnter(save)}
      />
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

// The Menu's items for records, and its ways into the editor and into a lesson's source.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Reply } from "../../protocol";
import { Button, copied } from "../controls";
import { theGame, useScreen } from "../screen";
import { Dialog } from "./dialog";
import { download } from "./download";
import { GameButton } from "./recent";

const MAX_FILE_BYTES = 5_000_000;

export function Files() {
  const screen = useScreen();
  const { link } = screen;
  const saveAs = (text: string) => () => {
    screen.close();
    download(link, { type: "download", text });
  };
  const copyStep = () => {
    screen.close();
    link.ask({ type: "download", text: "step" }, (reply) =>
      screen.open(() => <Step reply={reply} />),
    );
  };
  return (
    <>
      <OpenRecord />
      <Button does={saveAs("isolate")}>Download the record</Button>
      <Button does={saveAs("html")}>Download a replay page</Button>
      <Button does={() => screen.closeWith({ type: "edit" })}>Edit the position</Button>
      <Button does={copyStep}>Copy as a Step</Button>
    </>
  );
}

function OpenRecord() {
  const screen = useScreen();
  const picker = useRef<HTMLInputElement>(null);
  const choose = (reply: Reply) => screen.open(() => <WhichGame reply={reply} />, theGame);
  const read = () => {
    const file = picker.current?.files?.[0];
    const reader = new FileReader();
    reader.onload = () => {
      screen.close();
      screen.link.ask({ type: "load", text: `${reader.result}`.split(",")[1] ?? "" }, choose);
    };
    // Send bytes, since the kernel knows the encodings. One byte too many tells it of a large file.
    if (file) reader.readAsDataURL(file.slice(0, MAX_FILE_BYTES + 1));
  };
  return (
    <>
      <Button does={() => picker.current?.click()}>Open a record</Button>
      <input type="file" hidden aria-label="Record to open" ref={picker} onChange={read} />
    </>
  );
}

function WhichGame({ reply: { games = [] } }: { reply: Reply }) {
  const screen = useScreen();
  return (
    <Dialog title="Which game?">
      <div class="iso-form iso-games">
        {games.map((game, number) => (
          <GameButton game={game} choose={() => screen.closeWith({ type: "choose", number })} />
        ))}
      </div>
    </Dialog>
  );
}

/** Copy the position as a step, and show that text too, in case the clipboard is not allowed. */
function Step({ reply: { file, accepts } }: { reply: Reply }) {
  const text = file?.[1] ?? "";
  const source = useRef<HTMLTextAreaElement>(null);
  const [remark, setRemark] = useState("");
  useEffect(() => {
    source.current?.select();
    void copied(text).then((isCopied) => setRemark(isCopied ? "Copied." : "Press Ctrl+C."));
  }, []);
  return (
    <Dialog title="This position and answer as a Step">
      <textarea
        class="iso-input iso-source"
        ref={source}
        rows={text.split("\n").length}
        readOnly
        aria-label="Step"
        value={text}
      />
      {accepts}
      <span class="iso-faint">{remark} Paste it among your lesson's steps.</span>
    </Dialog>
  );
}

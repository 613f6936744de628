// Inviting a friend: first who and where they are, and then a link that works there.

import { useEffect, useRef, useState } from "preact/hooks";
import type { LinkView, View } from "../../protocol";
import { screensAt } from "../cards";
import { Button, copied, Field, inWords, type Options, Select } from "../controls";
import { useScreen } from "../screen";
import { Dialog } from "./dialog";

/** The seat that stands for the watchers. */
const WATCHING = 0;

/** Choose a seat that has a link already, or else a computer's, or else the last. */
function likelySeat(view: View): number {
  const invited = view.participants?.screens.at(-1)?.[0];
  const computers = (view.players?.findIndex((player) => player !== "person") ?? -1) + 1;
  return invited ?? (computers || view.seats.length);
}

export function Invite() {
  const { view } = useScreen();
  const [seat, setSeat] = useState(() => likelySeat(view));
  const roles: Options = view.seats.map(({ colours }, at) => [at + 1, `plays ${inWords(colours)}`]);
  return (
    <Dialog title="Invite a friend">
      <Field text="Your friend">
        <Select
          label="Your friend"
          value={seat}
          options={[...roles, [WATCHING, "watches"]]}
          choose={(to) => setSeat(+to)}
        />
      </Field>
      <Invitation key={seat} seat={seat} />
    </Dialog>
  );
}

function Invitation({ seat }: { seat: number }) {
  const screen = useScreen();
  const { link } = screen;
  const [made, setMade] = useState<LinkView | null>(null);
  const [refusal, setRefusal] = useState("");
  const ask = (lan: boolean | string | null) =>
    link.ask({ type: "invite", seat, lan }, (reply) => {
      setRefusal(reply.refusal ?? "");
      if (reply.link) setMade(reply.link);
    });
  useEffect(() => {
    if (screensAt(link.view, seat) !== undefined) ask(null);
  }, []);
  return (
    <>
      {made ? (
        <Made
          made={made}
          ask={ask}
          end={() => screen.closeWith({ type: "uninvite", number: seat })}
        />
      ) : (
        <>
          <strong>Is your friend on another device?</strong>
          <div class="iso-menu">
            <Button does={() => ask(true)}>Yes, on the same network</Button>
            <Button does={() => ask(false)}>No, on this computer</Button>
          </div>
        </>
      )}
      {refusal && (
        <div class="iso-box iso-problems" role="alert">
          {refusal}
        </div>
      )}
    </>
  );
}

function Made(props: { made: LinkView; ask(lan: boolean | string): void; end(): void }) {
  const { url, code, lan, advice, addresses } = props.made;
  const field = useRef<HTMLInputElement>(null);
  const [copy, setCopy] = useState({ url: "", words: "" });
  const copyLink = async () => {
    field.current?.select();
    setCopy({ url, words: (await copied(url)) ? "Copied" : "Press Ctrl+C" });
  };
  const options: Options = addresses.map(([address, adapter]) => [
    address,
    `${address} (${adapter})`,
  ]);
  return (
    <>
      {lan ? "Have them scan this code or open this link." : "Open this link in another window."}
      {lan && <img class="iso-code" src={code} alt="The link as a QR code" />}
      <input
        class="iso-input"
        ref={field}
        readOnly
        aria-label="Link"
        value={url}
        onFocus={() => field.current?.select()}
      />
      <span class="iso-faint">{advice}</span>
      {options.length > 1 && (
        <Field text="Address">
          <Select
            label="Address"
            value={new URL(url).hostname}
            options={options}
            choose={props.ask}
          />
        </Field>
      )}
      <div class="iso-buttons">
        <Button look="primary" does={copyLink}>
          {copy.url === url ? copy.words : "Copy the link"}
        </Button>
        {!lan && <Button does={() => props.ask(true)}>Use another device</Button>}
        <Button does={props.end}>End the link</Button>
      </div>
    </>
  );
}

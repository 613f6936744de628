// The panel with an invitation's link and its QR code.

import { button, div, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { LinkView } from "../protocol";
import { checkbox, field, select } from "./fields";
import type { Sheet } from "./sheet";

/** Open the panel with a seat's link. Seat 0 stands for the watchers. */
export function openInvite(sheet: Sheet, link: Link, seat: number): void {
  const url = h("input", "input", { readonly: "", "aria-label": "Link" });
  const lan = checkbox("Let in other devices on this network, such as a phone", false);
  const code = div("code");
  const advice = span("faint");
  const refusal = div("box problems");
  const choice = div("");
  const copy = button("primary", copyLink, "Copy the link");
  let shown: LinkView | undefined;

  function copyLink(): void {
    url.select();
    // A page that is not secure has no clipboard.
    Promise.resolve()
      .then(() => navigator.clipboard.writeText(url.value))
      .then(
        () => write(copy, "Copied"),
        () => write(copy, "Press Ctrl+C"),
      );
  }

  function addressMenu({ url, addresses }: LinkView): HTMLElement | null {
    if (addresses.length < 2) return null;
    const options = addresses.map(([address, adapter]): [string, string] => [
      address,
      `${address} (${adapter})`,
    ]);
    const menu = select("Address", new URL(url).hostname, options);
    menu.onchange = () => {
      copy.focus(); // The menu is about to be replaced, and the focus must stay on the board.
      ask(menu.value);
    };
    return field("Address", menu);
  }

  function ask(reach: boolean | string | null): void {
    link.ask({ type: "invite", seat, lan: reach }, (reply) => {
      shown = reply.link ?? shown;
      show(refusal, reply.refusal);
      write(refusal, reply.refusal ?? "");
      write(advice, shown ? shown.advice + (shown.lan ? "" : " For a phone, tick the box.") : "");
      write(copy, "Copy the link");
      url.value = shown?.url ?? "";
      lan.input.checked = shown?.lan ?? false;
      fill(choice, shown && addressMenu(shown));
      fill(code, shown && h("img", "", { src: shown.code, alt: "The link as a QR code" }));
    });
  }

  lan.input.onchange = () => ask(lan.input.checked);
  url.onfocus = () => url.select();
  show(refusal, false);
  ask(null);
  const what = seat ? "plays this seat" : "follows this board, with its arrows and comments";
  const words = span("", `Whoever opens the link ${what}. They need only a browser.`);
  const end = () => sheet.closeWith(link, { type: "uninvite", number: seat });
  sheet.open(seat ? `Invitation to seat ${seat}` : "Invitation to watch", [
    div("invitation", div("form", words, url, lan.el, advice, choice), code),
    refusal,
    sheet.buttons("Close", copy, button("", end, "End the link")),
  ]);
}

// What a board shows once it has guests: requests, a guest's own name, and who is watching.

import { button, changes, div, flag, h, set, show, span, write } from "../dom";
import { focused } from "../focus";
import type { Link } from "../link";
import type { View } from "../protocol";
import { field } from "./fields";
import { openInvite } from "./invite";
import type { Sheet } from "./sheet";

const MAX_NAME = 40;

export class RequestBar {
  private readonly words = h("span", "", { "aria-live": "polite" });
  private readonly buttons;
  readonly el: HTMLElement;

  constructor(link: Link) {
    const answer = (look: string, type: "accept" | "decline", text: string) =>
      button(
        look,
        () => link.send({ type, number: link.view.participants?.request?.number ?? -1 }),
        text,
      );
    this.buttons = [
      ["accept", answer("primary", "accept", "Accept")],
      ["accept", answer("", "decline", "Decline")],
      ["withdraw", answer("quiet", "decline", "Withdraw")],
    ] as const;
    this.el = div("request", this.words, ...this.buttons.map(([, el]) => el));
  }

  update({ participants }: View): void {
    const request = participants?.request;
    // The bar stays in the page when it is empty, or a screen reader would not announce it.
    flag(this.el, "unseen", !request);
    write(this.words, request?.words ?? "");
    for (const [answer, el] of this.buttons) show(el, request?.answer === answer);
  }
}

export class NameField {
  private readonly input = h("input", "input", { maxlength: MAX_NAME, enterkeyhint: "done" });
  readonly el = field("Your name", this.input);
  private readonly renamed = changes();

  constructor(link: Link) {
    const { input } = this;
    flag(this.el, "own-name", true);
    input.onchange = () => {
      const [seat = 0] = link.view.participants?.own ?? [];
      if (input.value.trim()) link.send({ type: "name", seat, text: input.value });
    };
  }

  update({ participants, seats }: View): void {
    const seat = seats[(participants?.own[0] ?? 0) - 1];
    show(this.el, seat);
    this.input.placeholder = seat?.name ?? "";
    if (seat?.named && this.renamed(seat.name) && !focused(this.el)) this.input.value = seat.name;
  }
}

/** Shows whether anyone has a seat's link open. The owner presses it to make or see the link. */
export class Presence {
  readonly el: HTMLElement;

  constructor(
    private readonly link: Link,
    sheet: Sheet,
    private readonly seat: number,
  ) {
    const open = () => openInvite(sheet, link, seat);
    this.el = link.isGuest ? span("presence") : button("quiet presence", open);
  }

  update({ participants, canInvite }: View): void {
    const { seat, el } = this;
    const screens = screensAt(participants, seat);
    const hasLink = screens !== undefined;
    const isOwn = participants?.isGuest && participants.own.includes(seat);
    show(el, this.link.has("seats") && (hasLink || canInvite));
    set(el, { "data-here": hasLink && !isOwn ? Boolean(screens) : null });
    if (!hasLink) write(el, seat ? "Invite" : "Invite watchers");
    else if (!seat) write(el, `${screens ?? 0} watching`);
    else if (isOwn || screens === null) write(el, isOwn ? "You" : "Invited");
    else if (!screens) write(el, "Guest is away");
    else write(el, participants?.seated.includes(seat) ? "Guest is here" : "Guest watches");
  }
}

/** Count a seat's open pages: undefined if it has no link, and null if nobody has opened that. */
export function screensAt(participants: View["participants"], seat: number) {
  return participants?.screens.find(([other]) => other === seat)?.[1];
}

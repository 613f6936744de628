// The new-game panel.

import { button, div, h, span } from "../dom";
import type { Link } from "../link";
import type { Rules } from "../protocol";
import { checkbox, field, numbers, select } from "./fields";
import { Lineup } from "./lineup";
import type { Sheet } from "./sheet";

export function openSetup(sheet: Sheet, link: Link): void {
  const { view } = link;
  const lineup = new Lineup(view);
  const width = select("Board width", Math.max(view.size[0], 5), numbers(5, 12));
  const height = select("Board height", Math.max(view.size[1], 5), numbers(5, 12));
  const rules = houseRules(view.rules);
  const placed = checkbox("Place the tiles for me", false);
  const form = h(
    "form",
    "form",
    {},
    lineup.el,
    field("Board", width, span("faint", "by"), height),
    placed.el,
    rules.el,
    sheet.buttons("Cancel", button("primary", start, "Start game")),
  );
  // Some hosts block a form's own submission.
  form.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLInputElement)
      start();
  };
  function start(): void {
    if (!form.reportValidity()) return;
    link.send({
      type: "start",
      seats: lineup.seats,
      names: lineup.names,
      players: lineup.sitters,
      width: Number(width.value),
      height: Number(height.value),
      rules: rules.read(),
      placed: placed.input.checked,
    });
  }
  const earlier = view.shelf.games.map(({ game, label }) =>
    button("quiet", () => link.send({ type: "resume", game }), `Resume ${label}`),
  );
  sheet.open(
    "New game",
    form,
    earlier.length > 0 && div("earlier", span("faint", "Unfinished games"), ...earlier),
  );
}

export function houseRules(rules: Rules) {
  const contact = select("A row that touches a tile", rules.contact, [
    ["stop", "stops"],
    ["push", "takes it along"],
  ]);
  const extra = select("Move again after isolating", rules.extra_turn, [
    ["any", "any tile"],
    ["own", "a tile of your own"],
  ]);
  const limit = (value: number | null) =>
    h("input", "input", { type: "number", min: 1, max: 1e6, placeholder: "no limit", value });
  const [reach, quiet] = [limit(rules.max_slide), limit(rules.quiet_limit)];
  const el = h(
    "details",
    "rules",
    {},
    h("summary", "", {}, "House rules"),
    field("A row that touches a tile", contact),
    field("Move again after isolating", extra),
    field("Most cells in one slide", reach),
    field("Draw after this many moves with no tile isolated", quiet),
  );
  const read = (): Rules => ({
    contact: contact.value,
    extra_turn: extra.value,
    max_slide: reach.value ? Number(reach.value) : null,
    quiet_limit: quiet.value ? Number(quiet.value) : null,
  });
  // Rules that are in force must not carry over unseen.
  el.open = Object.values(rules).join() !== "stop,any,,50";
  el.addEventListener("invalid", () => el.toggleAttribute("open", true), true);
  return { el, read };
}

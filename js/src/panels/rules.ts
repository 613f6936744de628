// The fields for house rules.

import { h } from "../dom";
import type { RulesView } from "../protocol";
import { field, select } from "./fields";

export function houseRules(rules: RulesView) {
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
  const read = (): RulesView => ({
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

// The fields for house rules, which follow from their declaration in `rules/house.py`.

import { h } from "../dom";
import { HOUSE_RULES, type RulesView } from "../protocol";
import { field, select } from "./fields";

type HouseRule = (typeof HOUSE_RULES)[number];

/** Describe each rule that differs from the standard game. */
export function unusualRules(rules: RulesView): string[] {
  const unusual = HOUSE_RULES.filter(({ name, standard }) => rules[name] !== standard);
  return unusual.map(({ name, label, choices }) => {
    const words: Record<string, string> = choices ?? { null: "no limit" };
    return `${label}: ${words[`${rules[name]}`] ?? rules[name]}.`;
  });
}

function control({ label, choices }: HouseRule, value: string | number | null) {
  if (choices) return select(label, value, Object.entries(choices));
  return h("input", "input", { type: "number", min: 1, max: 1e6, placeholder: "no limit", value });
}

function chosen({ choices }: HouseRule, typed: string): string | number | null {
  if (choices) return typed;
  return typed ? Number(typed) : null;
}

export function houseRules(rules: RulesView) {
  const fields = HOUSE_RULES.map((rule) => ({ rule, input: control(rule, rules[rule.name]) }));
  const rows = fields.map(({ rule, input }) => field(rule.label, input));
  const el = h("details", "rules", {}, h("summary", "", {}, "House rules"), ...rows);
  const read = (): RulesView => {
    const entries = fields.map(({ rule, input }) => [rule.name, chosen(rule, input.value)]);
    return Object.fromEntries(entries);
  };
  // Rules that are in force must not carry over unseen.
  el.open = unusualRules(rules).length > 0;
  el.addEventListener("invalid", () => el.toggleAttribute("open", true), true);
  return { el, read };
}

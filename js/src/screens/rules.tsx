// The fields for house rules, which follow from their declaration in `rules/house.py`.

import { useState } from "preact/hooks";
import { HOUSE_RULES, type RulesView } from "../protocol";
import { Field, Select, TypedField } from "./controls";

/** Describe each rule that differs from the standard game. */
export function unusualRules(rules: RulesView): string[] {
  const unusual = HOUSE_RULES.filter(({ name, standard }) => rules[name] !== standard);
  return unusual.map(({ name, label, choices }) => {
    const words: Record<string, string> | null = choices;
    const value = rules[name];
    return words ? `${label} ${words[`${value}`]}.` : `${label}: ${value ?? "no limit"}.`;
  });
}

/** Read a limit. What is not a number is left as it is, for the kernel to refuse. */
function limitOf(typed: string): number | string | null {
  return /^\d+$/.test(typed) ? Number(typed) : typed || null;
}

export function HouseRules({ rules, choose }: { rules: RulesView; choose(to: RulesView): void }) {
  // Rules that are in force must not carry over unseen.
  const [startsOpen] = useState(unusualRules(rules).length > 0);
  return (
    <details open={startsOpen}>
      <summary>House rules</summary>
      {HOUSE_RULES.map(({ name, label, choices }) => (
        <Field text={label}>
          {choices ? (
            <Select
              label={label}
              value={`${rules[name]}`}
              options={Object.entries(choices)}
              choose={(to) => choose({ ...rules, [name]: to })}
            />
          ) : (
            <TypedField
              label={label}
              inputMode="numeric"
              placeholder="no limit"
              value={`${rules[name] ?? ""}`}
              choose={(to) => choose({ ...rules, [name]: limitOf(to.trim()) })}
            />
          )}
        </Field>
      ))}
    </details>
  );
}

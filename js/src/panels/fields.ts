// Form controls.

import { type Child, h, span } from "../dom";

export function select(label: string, value: unknown, options: [unknown, string][]) {
  const items = options.map(([key, text]) => h("option", "", { value: `${key}` }, text));
  const el = h("select", "input", { "aria-label": label }, ...items);
  el.value = `${value}`;
  return el;
}

export function numbers(from: number, to: number): [number, string][] {
  return Array.from({ length: to - from + 1 }, (_, index) => [from + index, `${from + index}`]);
}

export function checkbox(text: string, checked: boolean) {
  const input = h("input", "", { type: "checkbox" });
  input.checked = checked;
  return { input, el: h("label", "check", {}, input, text) };
}

export function field(text: string, ...controls: Child[]): HTMLElement {
  return h("label", "field", {}, span("", text), ...controls);
}

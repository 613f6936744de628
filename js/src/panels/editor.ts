// The editor's fields, its list of problems, and the position as text.

import { button, changes, div, enable, fill, h, show, span, write } from "../dom";
import type { Link } from "../link";
import type { Fields, FieldsIntent, View } from "../protocol";
import { field, numbers, select } from "./fields";
import { houseRules } from "./rules";

function asPython(text: string): string {
  return `Position.parse("${text}")`;
}

export class EditorPanel {
  readonly el = h("div", "form editor", { role: "group", "aria-label": "Editor" });
  private readonly width = select("Board width", 6, numbers(2, 12));
  private readonly height = select("Board height", 6, numbers(2, 12));
  private readonly turn = select("Seat to move", 1, numbers(1, 4));
  private readonly seats = h("input", "input", { placeholder: "RY,BG" });
  private readonly hand = h("input", "input", { placeholder: "RRB, or rest" });
  private readonly text = h("textarea", "input", {
    rows: 7, // A pasted diagram and its title.
    "aria-label": "Position as text",
    spellcheck: false,
  });
  private readonly rules = div("");
  private readonly problems = h("div", "box problems", { "aria-live": "polite" });
  private readonly copied = h("span", "faint", { "aria-live": "polite" });
  private readonly changed = changes();
  private readonly rulesChanged = changes();
  private values: unknown[] = [];
  private shownRules = "";
  private readonly undo;
  private readonly starts;

  constructor(private readonly link: Link) {
    const { width, height, turn, seats, hand, text } = this;
    const change = (fields: Fields) => link.send({ type: "fields", fields });
    width.onchange = height.onchange = () => change({ size: [+width.value, +height.value] });
    turn.onchange = () => change({ turn: +turn.value });
    seats.onchange = () => change({ seats: seats.value || "-" });
    hand.onchange = () => change({ hand: hand.value });
    text.onchange = () => change({ text: text.value });
    // A whole position has been given, so there is no need to wait until the field is left.
    text.onpaste = () => setTimeout(() => change({ text: text.value }));
    this.undo = button("quiet repeats", () => link.send({ type: "undo" }), "Undo");
    const finish = (type: FieldsIntent["type"]) => () => link.send({ type, fields: this.typed() });
    this.starts = [
      button("primary", finish("finish"), "Play from here"),
      button("", finish("finish_to_analyse"), "Analyse from here"),
    ];
    this.el.append(
      field("Board", width, span("faint", "by"), height),
      field("Seats' colours", seats),
      field("Tiles in hand", hand),
      field("Seat to move", turn),
      this.rules,
      text,
      div(
        "buttons",
        button("quiet", () => this.copy("text"), "Copy"),
        button("quiet", () => this.copy("python"), "Copy as Python"),
        button("quiet", () => link.send({ type: "clear" }), "Clear"),
        this.undo,
        this.copied,
      ),
      this.problems,
      div(
        "buttons",
        ...this.starts,
        button("quiet", () => link.send({ type: "cancel" }), "Cancel"),
      ),
    );
  }

  /** What was typed and has not been taken. The editor stays open if it cannot be read. */
  private typed(): Fields {
    const names = ["text", "seats", "hand"] as const;
    const { editor } = this.link.view;
    const differs = (name: (typeof names)[number]) =>
      ![editor?.[name], asPython(editor?.text ?? "")].includes(this[name].value);
    return Object.fromEntries(names.filter(differs).map((name) => [name, this[name].value]));
  }

  private async copy(form: "text" | "python"): Promise<void> {
    const text = this.link.view.editor?.text ?? "";
    const words = form === "text" ? text : asPython(text);
    try {
      await navigator.clipboard.writeText(words);
      write(this.copied, "Copied.");
    } catch {
      this.text.value = words;
      this.text.select();
      write(this.copied, "Press Ctrl+C to copy it.");
    }
  }

  update(view: View): void {
    const { editor } = view;
    show(this.el, editor);
    if (!editor) {
      this.values = [];
      return;
    }
    // What was typed stays until that field changes, so that a refused entry can be corrected.
    const values = [view.size[0], view.size[1], view.turn, editor.seats, editor.hand, editor.text];
    [this.width, this.height, this.turn, this.seats, this.hand, this.text].forEach((el, index) => {
      if (el instanceof HTMLSelectElement || values[index] !== this.values[index])
        el.value = `${values[index]}`;
    });
    this.values = values;
    if (!this.changed(view.game)) return;
    write(this.copied, "");
    show(this.problems, editor.problems.length);
    fill(this.problems, ...editor.problems.map((problem) => div("", problem)));
    enable(this.undo, editor.canUndo);
    for (const el of this.starts) enable(el, !editor.problems.length);
    if (this.rulesChanged(view.rules) && JSON.stringify(view.rules) !== this.shownRules)
      this.showRules(view);
  }

  private showRules(view: View): void {
    const rules = houseRules(view.rules);
    this.shownRules = JSON.stringify(view.rules);
    rules.el.onchange = () => {
      this.shownRules = JSON.stringify(rules.read());
      this.link.send({ type: "fields", fields: { rules: rules.read() } });
    };
    fill(this.rules, rules.el);
  }
}

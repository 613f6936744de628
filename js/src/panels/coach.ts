// Hints and analysis: the evaluation bar and the best lines.

import { stripe } from "../art";
import { changes, div, fill, h, set, show, span, write } from "../dom";
import type { LineView, OutlookView, View } from "../protocol";

const MOVES_SHOWN = 8;

export function progressBar(label: string): HTMLProgressElement {
  return h("progress", "progress", { "aria-label": label });
}

function mark(proved: boolean): HTMLElement {
  const title = proved ? "Proved" : "An estimate";
  return h("span", "", { role: "img", "aria-label": title, title }, proved ? "\u2713" : "\u2248");
}

/** Proved results are solid badges, and estimates are plain text. */
export function verdict(text: string, proved: boolean): HTMLElement {
  const sign = mark(proved);
  return h("span", proved ? "verdict proved" : "verdict", { title: sign.title }, sign, ` ${text}`);
}

function evaluationBar(view: View, { shares }: LineView): HTMLElement {
  const percents = shares.map((share) => `${Math.round(share * 100)}%`);
  const label = view.seats.map(({ name }, index) => `${name} ${percents[index]}`).join(", ");
  const parts = view.seats.map(({ colours }, index) =>
    h("span", "", { style: `width:${percents[index]};background:${stripe(colours)}` }),
  );
  return h("div", "bar", { role: "img", "aria-label": label, title: label }, ...parts);
}

export class CoachPanel {
  readonly el = h("div", "box coach", { role: "group" });
  private readonly lines = div("");
  private readonly progress = progressBar("Thinking");
  private readonly changed = changes();

  constructor() {
    this.el.append(this.lines, this.progress);
  }

  update(view: View): void {
    const { coach } = view;
    show(this.el, coach && view.phase !== "over");
    if (!coach || !this.changed(coach, view.node)) return;
    const isHint = coach.mode === "hint";
    const { outlook, lines } = coach;
    const [best] = lines;
    set(this.el, {
      "aria-label": isHint ? "Hint" : "Analysis",
      "aria-live": isHint ? "polite" : null,
    });
    set(this.progress, {
      value: coach.progress || null,
      "data-done": coach.progress === 1 || null,
    });
    if (!best || !outlook) fill(this.lines, span("faint", "Thinking\u2026"));
    else
      fill(this.lines, ...(isHint ? [hint(best, outlook)] : analysis(view, best, outlook, lines)));
  }
}

function hint({ moves, proved }: LineView, outlook: OutlookView): HTMLElement {
  const move = h("strong", "", {}, `Try ${moves[0]}`);
  return div("variation tip", move, proved && verdict(outlook.words, proved));
}

function analysis(
  view: View,
  best: LineView,
  outlook: OutlookView,
  lines: LineView[],
): HTMLElement[] {
  const key = lines.every(({ proved }) => proved)
    ? `Results are for ${view.seats[view.turn - 1]?.name}.`
    : `Estimates are for ${view.seats[0]?.name}: +1 wins, \u22121 loses.`;
  const rows = lines.map(({ moves, proved, score, ...line }) =>
    h(
      "div",
      "variation",
      { title: `${line.verdict}: ${moves.join(" ")}` },
      verdict(score, proved),
      h("strong", "", {}, moves[0]),
      span(
        "faint",
        moves.slice(1, MOVES_SHOWN).join(" ") + (moves.length > MOVES_SHOWN ? " \u2026" : ""),
      ),
    ),
  );
  return [
    h("strong", "outlook", {}, outlook.words, outlook.proved && " ", outlook.proved && mark(true)),
    evaluationBar(view, best),
    ...rows,
    div("faint", key),
  ];
}

export class CompileNote {
  readonly el = h("div", "box faint", { "aria-live": "polite" });

  update({ compiling }: View): void {
    const note =
      "The engine is compiling, which takes about half a minute, once. The computer may wait for it.";
    show(this.el, compiling);
    write(this.el, compiling ? note : "");
  }
}

// The review of a game: a chart of who was ahead, and the moves that went wrong.

import { fillOf, stripe } from "../art";
import { button, changes, div, fill, flag, h, set, show, span, svg, write } from "../dom";
import type { Link } from "../link";
import type { FaultView, ReviewView, SeatView, View } from "../protocol";
import { progressBar, verdict } from "./coach";

export class ReviewPanel {
  readonly el = h("div", "box review", { role: "group", "aria-label": "Review" });
  private readonly progress = progressBar("Reviewing");
  private readonly note = span("faint");
  private readonly legend = div("heading legend faint");
  private readonly plot = div("plot");
  private readonly cursor = div("now");
  private readonly chart = h("div", "chart", {
    role: "img",
    "aria-label": "Who was ahead after each move",
    title: "Strong colours are proved, and pale ones are estimates.",
  });
  private readonly faults = div("faults");
  private readonly back;
  private readonly whose = h("select", "input sitter", { "aria-label": "Whose faults to show" });
  private readonly changed = changes();
  private readonly seatsChanged = changes();
  private readonly moved = changes();

  constructor(private readonly link: Link) {
    this.back = button(
      "quiet",
      () => this.revisit(link.view.review?.insteadOf ?? this.length),
      "Back to the game",
    );
    this.whose.onchange = () => this.update(link.view);
    this.chart.append(this.plot, this.cursor);
    this.chart.addEventListener("click", (event) => {
      const { left, width } = this.chart.getBoundingClientRect();
      this.revisit(Math.round(((event.clientX - left) / width) * this.length));
    });
    this.el.append(
      this.legend,
      this.chart,
      div("heading", this.note, this.whose, this.back),
      this.progress,
      this.faults,
    );
  }

  private get length(): number {
    return this.link.view.review?.shares.length ?? 0;
  }

  private revisit(number: number): void {
    this.link.send({ type: "revisit", number });
  }

  update(view: View): void {
    const { review } = view;
    show(this.el, review);
    if (!review) return;
    const done = review.progress === 1;
    show(this.progress, !done);
    for (const el of [this.legend, this.chart]) show(el, this.length);
    show(this.back, !review.onCourse);
    show(this.cursor, review.onCourse);
    set(this.progress, { value: review.progress || null });
    set(this.cursor, { style: `left:${(100 * view.history.cursor) / (this.length || 1)}%` });
    write(this.note, done ? noteFor(review) : "Reviewing the game\u2026");
    show(this.whose, review.faults.length && review.onCourse);
    const names = view.seats.map(({ name }) => name);
    if (this.seatsChanged(view.game, names)) {
      fill(this.legend, ...view.seats.map(legend));
      fill(this.whose, ...["Everyone", ...names].map((name, seat) => new Option(name, `${seat}`)));
    }
    const seat = Number(this.whose.value);
    const faults = review.faults.filter((fault) => !seat || fault.seat === seat);
    if (this.changed(view.game, review.shares, faults, seat)) {
      const none =
        seat > 0 && !faults.length && span("faint", `${names[seat - 1]} made no mistake.`);
      fill(this.plot, ...plot(view, { ...review, faults }));
      fill(this.faults, none, ...faults.map((fault) => this.row(view, fault)));
    }
    if (this.moved(view.node, faults))
      this.showRow(faults.findIndex(({ node }) => node === view.node));
  }

  private showRow(index: number): void {
    const rows = [...this.faults.children] as HTMLElement[];
    for (const [place, row] of rows.entries()) flag(row, "current", place === index);
    const row = rows[index];
    if (row)
      this.faults.scrollTop = row.offsetTop + (row.offsetHeight - this.faults.clientHeight) / 2;
  }

  private row(view: View, fault: FaultView): HTMLElement {
    const { number, better, grounds } = fault;
    const mover = view.seats[fault.seat - 1];
    const played = button("quiet", () => this.revisit(number), `${number}. ${fault.move}`);
    const instead = button(
      "quiet",
      () => this.link.send({ type: "better", number }),
      better.moves[0],
      " instead",
    );
    set(played, { title: `Played by ${mover?.name}` });
    played.prepend(h("span", "mover", { style: `background:${stripe(mover?.colours ?? "")}` }));
    set(instead, { title: `${better.verdict}: ${better.moves.join(" ")}` });
    const summary = [played, verdict(fault.verdict, fault.proved)];
    if (!grounds) return div("variation", ...summary, instead);
    return div(
      "",
      div("variation", ...summary),
      div("faint grounds", div("", grounds[0]), div("", instead, `: ${grounds[1]}`)),
    );
  }
}

function legend({ name, colours }: SeatView): HTMLElement {
  return span("name", h("i", "swatch", { style: `background:${fillOf(colours)}` }), name);
}

function noteFor(review: ReviewView): string {
  if (review.insteadOf) return "Redo steps through it.";
  if (!review.onCourse) return "This line is not kept in the game.";
  if (!review.shares.length) return "No move was played.";
  if (review.givenUp) return review.givenUp;
  const fault = review.faults.find(({ number }) => number === review.decisive);
  if (fault)
    return `Move ${fault.number} ${fault.proved ? "decided the game" : "seems the costliest"}.`;
  if (review.decisive) return `The win was forced from move ${review.decisive} on.`;
  if (review.faults.length) return "\u2713 is proved, \u2248 is an estimate.";
  const isLevel = review.shares.every((step) => new Set(step).size === 1);
  return isLevel && review.proved.length === review.shares.length
    ? "It was a draw with best play throughout."
    : "No mistakes were found.";
}

/**
 * Draw a band for each seat, as deep as its share. A proved result is drawn level and at full
 * strength for half a move each way, since nothing lies between a proved win and a proved draw.
 */
function plot(view: View, { shares, proved, faults }: ReviewView): Element[] {
  const steps = [shares[0] ?? [], ...shares];
  const isProved = (number: number) => proved.includes(number || 1);
  const spread = (x: number) =>
    isProved(x) ? [Math.max(x - 0.5, 0), Math.min(x + 0.5, shares.length)] : [x];
  const below = (step: number[], seats: number) => step.slice(0, seats).reduce((a, b) => a + b, 0);
  const bands = view.seats.map(({ colours }, seat) => {
    const top = steps.flatMap((step, x) => spread(x).map((at) => `L${at} ${below(step, seat)}`));
    return svg("path", "", { d: `M0 1${top.join("")}V1Z`, fill: fillOf(colours) });
  });
  const veil = steps.map((_, x) => (isProved(x) ? "" : `M${x - 0.5} 0h1v1h-1Z`)).join("");
  const box = { viewBox: `0 0 ${shares.length} 1`, preserveAspectRatio: "none" };
  const pins = faults.map(({ number, proved }) =>
    h("span", proved ? "pin proved" : "pin", { style: `left:${(100 * number) / shares.length}%` }),
  );
  return [svg("svg", "", box, ...bands, svg("path", "veil", { d: veil })), ...pins];
}

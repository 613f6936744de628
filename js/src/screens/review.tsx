// The review of a game: a chart of who was ahead, and the moves that went wrong.

import { useEffect, useRef, useState } from "preact/hooks";
import { fillOf, stripe } from "../art";
import type { FaultView, ReviewView } from "../protocol";
import { Compiling } from "./coach";
import { Button, type Options, Select } from "./controls";
import { Progress, Verdict } from "./engine";
import "./review.css";
import { useScreen } from "./screen";
import { Story } from "./story";

export function Review({ review }: { review: ReviewView }) {
  const { link } = useScreen();
  const [showsAll, setShowsAll] = useState(false);
  const { story, progress } = review;
  if (!story) {
    return (
      <div class="iso-box iso-review" role="group" aria-label="Review">
        Looking through the game&hellip;
        <Progress label="Reviewing" done={progress} />
        <Compiling />
      </div>
    );
  }
  return (
    <div class="iso-box iso-review" role="group" aria-label="Review">
      {showsAll ? <Details review={review} /> : <Story story={story} />}
      {!showsAll && review.givenUp}
      <div class="iso-buttons">
        <Button look="quiet small" does={() => setShowsAll(!showsAll)}>
          {showsAll ? "The short story" : "Chart and all faults"}
        </Button>
        {link.has("more") && (
          <Button look="quiet small" does={{ type: "keep_review" }}>
            Keep in the record
          </Button>
        )}
      </div>
    </div>
  );
}

function Details({ review }: { review: ReviewView }) {
  const { seats, node } = useScreen().view;
  const [seat, setSeat] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const faults = review.faults.filter((fault) => !seat || fault.seat === seat);
  const names = seats.map(({ name }) => name);
  const whose: Options = ["Everyone", ...names].map((name, index) => [index, name]);
  useEffect(() => {
    const row = list.current?.querySelector<HTMLElement>(".iso-current");
    if (row) list.current?.scrollTo({ top: row.offsetTop });
  }, [node, faults.length]);

  return (
    <div>
      {review.shares.length > 0 && <Chart review={{ ...review, faults }} />}
      <div class="iso-review-row">
        <span class="iso-review-note">{noteFor(review)}</span>
        {review.onCourse && review.faults.length > 0 && (
          <Select
            label="Whose faults to show"
            value={seat}
            options={whose}
            choose={(to) => setSeat(+to)}
          />
        )}
      </div>
      {review.faults.length > 0 && (
        <div class="iso-faults" ref={list}>
          {!faults.length && <span class="iso-faint">{names[seat - 1]} made no mistake.</span>}
          {faults.map((fault) => (
            <Fault key={fault.node} fault={fault} />
          ))}
        </div>
      )}
    </div>
  );
}

function noteFor(review: ReviewView): string {
  if (review.insteadOf) return "Step forward to see this line.";
  if (!review.onCourse) return "This line is not kept in the game.";
  if (!review.shares.length) return "No move was played.";
  if (review.givenUp) return review.givenUp;
  const fault = review.faults.find(({ number }) => number === review.decisive);
  if (fault)
    return `Move ${fault.number} ${fault.proved ? "decided the game" : "seems the costliest"}.`;
  if (review.decisive) return `The win was forced from move ${review.decisive} on.`;
  if (review.faults.length) return "= is proved, \u2248 is an estimate.";
  const isLevel = review.shares.every((step) => new Set(step).size === 1);
  return isLevel && review.proved.length === review.shares.length
    ? "It was a draw with best play throughout."
    : "No mistakes were found.";
}

function Fault({ fault }: { fault: FaultView }) {
  const { seats, node } = useScreen().view;
  const { number, better, grounds } = fault;
  const mover = seats[fault.seat - 1];
  return (
    <div class={fault.node === node ? "iso-fault iso-current" : "iso-fault"}>
      <Button look="quiet small" does={{ type: "revisit", number }}>
        <i
          class="iso-swatch"
          title={mover?.name}
          style={{ background: stripe(mover?.colours ?? "") }}
        />
        {number}. {fault.move}
      </Button>
      <Verdict text={fault.verdict} proved={fault.proved} />
      {grounds && <div class="iso-faint">{grounds[0]}</div>}
      <div class="iso-faint">
        <Button look="quiet small" does={{ type: "better", number }}>
          {better.moves[0]} instead
        </Button>
        {grounds?.[1]}
      </div>
    </div>
  );
}

function Chart({ review }: { review: ReviewView }) {
  const { view, link } = useScreen();
  const { length } = review.shares;
  const at = (number: number) => ({ left: `${(100 * number) / length}%` });
  const revisit = ({ currentTarget, clientX }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    link.send({ type: "revisit", number: Math.round(((clientX - left) / width) * length) });
  };
  return (
    <>
      <div class="iso-legend iso-faint">
        {view.seats.map(({ name, colours }) => (
          <span class="iso-name">
            <i class="iso-swatch" style={{ background: fillOf(colours) }} /> {name}
          </span>
        ))}
      </div>
      <div
        class="iso-chart"
        role="img"
        aria-label="Who was ahead after each move"
        title="Strong colours are proved, and pale ones are estimates."
        onPointerUp={revisit}
      >
        <Bands review={review} />
        {review.faults.map(({ number, proved }) => (
          <span class={proved ? "iso-pin iso-proved" : "iso-pin"} style={at(number)} />
        ))}
        {review.onCourse && <div class="iso-now" style={at(view.history.cursor)} />}
      </div>
    </>
  );
}

/**
 * Draw a band for each seat, as deep as its share. A proved result is drawn level and at full
 * strength for half a move each way, since nothing lies between a proved win and a proved draw.
 */
function Bands({ review: { shares, proved } }: { review: ReviewView }) {
  const { seats } = useScreen().view;
  const steps = [shares[0] ?? [], ...shares];
  const isProved = (number: number) => proved.includes(number || 1);
  const spread = (x: number) =>
    isProved(x) ? [Math.max(x - 0.5, 0), Math.min(x + 0.5, shares.length)] : [x];
  const below = (step: number[], seat: number) => step.slice(0, seat).reduce((a, b) => a + b, 0);
  const top = (seat: number) =>
    steps.flatMap((step, x) => spread(x).map((at) => `L${at} ${below(step, seat)}`)).join("");
  const veil = steps.map((_, x) => (isProved(x) ? "" : `M${x - 0.5} 0h1v1h-1Z`)).join("");
  return (
    <svg viewBox={`0 0 ${shares.length} 1`} preserveAspectRatio="none" aria-hidden="true">
      {seats.map(({ colours }, seat) => (
        <path d={`M0 1${top(seat)}V1Z`} fill={fillOf(colours)} />
      ))}
      <path class="iso-veil" d={veil} />
    </svg>
  );
}

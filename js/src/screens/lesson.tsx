// The Lesson screen: the task, the step's text, the answer to a try, and the end of a course.

import { useEffect, useRef } from "preact/hooks";
import { focused } from "../focus";
import type { LessonView } from "../protocol";
import type { Parts } from "./app";
import { Cards } from "./cards";
import { Compiling } from "./coach";
import { Button, Chips, inWords } from "./controls";
import { DownloadProgress } from "./dialogs/progress";
import { CourseMap, openMap } from "./map";
import "./lesson.css";
import { unusualRules } from "./rules";
import { useScreen } from "./screen";

const SIGNS = { solved: "\u2713", missed: "\u2717", illegal: "\u2717", continue: "" };
const USUAL_COLOURS = "RY";

function useLesson(): LessonView {
  return useScreen().view.lesson as LessonView;
}

/** The kernel made this HTML from Markdown, and escaped any HTML that the author wrote. */
function Prose({ html, look = "" }: { html: string; look?: string }) {
  const linked = html.replaceAll("<a href", '<a target="_blank" rel="noopener" href');
  return html ? (
    <div class={`iso-prose ${look}`} dangerouslySetInnerHTML={{ __html: linked }} />
  ) : null;
}

function Heading() {
  const { seats, you } = useScreen().view;
  const { task, current } = useLesson();
  const colours = seats[(you ?? 0) - 1]?.colours ?? "";
  const heading = useRef<HTMLDivElement>(null);
  // On a phone the learner may have scrolled down to read, and a new step begins at its task.
  useEffect(() => {
    const frame = heading.current?.closest(".iso-frame");
    if (frame && focused(frame)) frame.firstElementChild?.scrollIntoView({ block: "nearest" });
  }, [current]);
  return (
    <div class="iso-mount" aria-live="polite">
      <div class="iso-task" role="heading" aria-level={2} ref={heading}>
        <Prose html={task} />
      </div>
      <div class="iso-own" key={colours} data-unusual={colours !== USUAL_COLOURS}>
        <Chips colours={colours} /> You play {inWords(colours)}
      </div>
    </div>
  );
}

function Prompt() {
  if (!useLesson().canCatchUp) return null;
  return (
    <Button look="quiet" does={{ type: "catch_up" }}>
      Skip ahead
    </Button>
  );
}

function Tools() {
  const { hasHint, hasNext, hasEnded, isWholeGame, picked, result, steps } = useLesson();
  const isSolved = result === "solved";
  const isAsking = picked && !isSolved;
  const onward = steps.length !== 1 && (
    <Button look={isSolved && !hasEnded ? "primary" : ""} does={{ type: "next" }} enabled={hasNext}>
      {isSolved ? "Next" : "Skip"}
    </Button>
  );
  const retry = <Button does={{ type: "retry" }}>{isWholeGame ? "Start again" : "Retry"}</Button>;
  const check = (
    <Button look="primary" does={{ type: "answer" }}>
      Check
    </Button>
  );
  return (
    <>
      <Button does={{ type: "hint" }} enabled={hasHint}>
        Hint
      </Button>
      {!isWholeGame && (
        <Button does={{ type: "show" }} enabled={!isSolved}>
          Show me
        </Button>
      )}
      {isAsking ? onward : retry}
      {isAsking ? check : onward}
    </>
  );
}

function Side() {
  const screen = useScreen();
  const lesson = useLesson();
  const { result, title, task, steps, busy } = lesson;
  const { countdown, rules } = screen.view;
  const houseRules = unusualRules(rules).join(" ");
  // Picked cells may be right as far as they go, so only the words judge them.
  const sign = lesson.picked && result === "missed" ? "" : result && SIGNS[result];
  if (lesson.isOnMap) {
    return (
      <div class="iso-lesson" role="group" aria-label="Lesson">
        <Finale />
        <CourseMap />
      </div>
    );
  }
  return (
    <div class="iso-lesson" role="group" aria-label="Lesson" data-busy={busy || undefined}>
      {steps.length > 1 ? (
        <Button look="quiet course" does={() => openMap(screen)}>
          {lesson.course}
          <Track />
        </Button>
      ) : (
        <span class="iso-faint">{lesson.course}</span>
      )}
      <div class="iso-form" aria-live="polite">
        {!task.startsWith(title) && <strong class="iso-title">{title}</strong>}
        <Prose html={lesson.text} />
        {houseRules && <span>House rules. {houseRules}</span>}
      </div>
      <div class="iso-form iso-answers" aria-live="polite">
        {lesson.hasEnded && <Finale />}
        {result && lesson.feedback && (
          <div class="iso-box iso-feedback" data-result={result} data-sign={sign}>
            <Prose html={lesson.feedback} />
          </div>
        )}
        <Prose html={lesson.hints.join("")} look="iso-box" />
        {lesson.working && (
          <div class="iso-box iso-late">
            Working it out&hellip; <Compiling />
          </div>
        )}
      </div>
      {countdown && <span class="iso-faint">{countdown.words}</span>}
      {lesson.hasCards && <Cards />}
    </div>
  );
}

function Track() {
  const { steps, current } = useLesson();
  return (
    <span class="iso-track">
      {steps.map(([id, , isSolved]) => (
        <span data-solved={isSolved} data-current={id === current} />
      ))}
    </span>
  );
}

function Finale() {
  const screen = useScreen();
  const { steps } = useLesson();
  const solved = steps.filter(([, , isSolved]) => isSolved).length;
  const isAll = solved === steps.length;
  const all = steps.length > 2 ? `all ${steps.length}` : "both";
  return (
    <div class="iso-box iso-form iso-finale" role="group" aria-label="The end">
      <strong class="iso-title">{isAll ? "You have finished!" : "You have reached the end"}</strong>
      You solved {isAll ? all : `${solved} of the ${steps.length}`} steps.
      <div class="iso-buttons">
        <Button look="primary" does={{ type: "tab", tab: "play" }}>
          Play the computer
        </Button>
        <DownloadProgress />
        <Button does={{ type: "tab", tab: "puzzles" }}>Solve puzzles</Button>
        {!isAll && <Button does={() => openMap(screen)}>See what is left</Button>}
      </div>
    </div>
  );
}

export const lesson: Parts = { Heading, Prompt, Tools, Side };

// The map of a course: its chapters, and which of their steps are done.

import type { LessonView } from "../protocol";
import { Button } from "./controls";
import { Dialog } from "./dialogs/dialog";
import { type Screen, useScreen } from "./screen";

interface Chapter {
  name: string;
  steps: { id: string; title: string; isSolved: boolean; number: number }[];
}

function chaptersOf({ steps }: LessonView): Chapter[] {
  const chapters: Chapter[] = [];
  for (const [index, [id, title, isSolved, name]] of steps.entries()) {
    if (name || !index) chapters.push({ name, steps: [] });
    chapters.at(-1)?.steps.push({ id, title, isSolved, number: index + 1 });
  }
  return chapters;
}

export function CourseMap() {
  const screen = useScreen();
  const lesson = screen.view.lesson as LessonView;
  return chaptersOf(lesson).map(({ name, steps }) => (
    <div class="iso-form iso-chapter">
      <span>
        <strong>{name}</strong>{" "}
        <span class="iso-faint">
          {steps.filter(({ isSolved }) => isSolved).length} of {steps.length} done
        </span>
      </span>
      <div class="iso-menu">
        {steps.map(({ id, title, isSolved, number }) => (
          <Button
            look={isSolved ? "done" : ""}
            label={`Step ${number}${title && `: ${title}`}${isSolved ? ", solved" : ""}`}
            does={() => screen.closeWith({ type: "open", text: id })}
            pressed={id === lesson.current && !lesson.isOnMap}
          >
            {isSolved && "\u2713"} {title || `Step ${number}`}
          </Button>
        ))}
      </div>
    </div>
  ));
}

export function openMap(screen: Screen): void {
  screen.open(MapDialog, ({ lesson }) => Boolean(lesson));
}

function MapDialog() {
  return (
    <Dialog title="Map of the course">
      <CourseMap />
    </Dialog>
  );
}

// A lesson's step: its text, its hints, what became of the last try, and the way to other steps.

import { button, changes, div, enable, flag, h, keep, set, show, write } from "../dom";
import type { Link } from "../link";
import type { View } from "../protocol";

const SIGNS = { solved: "\u2713", missed: "\u2717", illegal: "\u2717", continue: "" };

/** The kernel made this HTML from Markdown, and escaped any HTML that the author wrote. */
function prose(names: string) {
  const el = div(`prose ${names}`);
  const changed = changes();
  const update = (html: string) => {
    show(el, html);
    if (!changed(html)) return;
    el.innerHTML = html;
    for (const link of el.querySelectorAll("a")) set(link, { target: "_blank", rel: "noopener" });
  };
  return { el, update };
}

export class LessonPanel {
  readonly el = h("div", "lesson", { role: "group", "aria-label": "Lesson" });
  private readonly course = div("faint");
  private readonly title = div("title");
  private readonly text = prose("");
  private readonly hints = prose("box");
  private readonly feedback = prose("box feedback");
  private readonly working = div("box working", "The engine is working it out\u2026");
  private readonly dots = h("div", "dots", { role: "group", "aria-label": "Steps" });
  private readonly steps: { el: HTMLElement }[] = [];
  private readonly buttons;

  constructor(private readonly link: Link) {
    const action = (
      look: string,
      text: string,
      type: "answer" | "next" | "hint" | "show" | "retry",
    ) => button(look, () => link.send({ type }), text);
    this.buttons = {
      check: action("primary", "Check", "answer"),
      next: action("primary", "Next", "next"),
      hint: action("", "Hint", "hint"),
      show: action("", "Show me", "show"),
      retry: action("", "Retry", "retry"),
      skip: action("quiet", "Skip", "next"),
    };
    const spoken = h(
      "div",
      "spoken",
      { "aria-live": "polite" },
      this.title,
      this.text.el,
      this.hints.el,
      this.feedback.el,
      this.working,
    );
    this.el.append(this.course, this.dots, spoken, div("buttons", ...Object.values(this.buttons)));
  }

  update({ lesson }: View): void {
    if (!lesson) return;
    const { result, steps, current } = lesson;
    const solved = result === "solved";
    write(this.course, lesson.course);
    write(this.title, lesson.title);
    this.text.update(lesson.text);
    this.hints.update(lesson.hints.join(""));
    this.feedback.update(lesson.feedback);
    set(this.feedback.el, {
      "data-result": result,
      "data-sign": result && SIGNS[result],
    });
    set(this.el, { "data-busy": lesson.busy || null });

    const { check, next, hint, show: showMe, retry, skip } = this.buttons;
    show(check, lesson.picked && !solved);
    show(next, solved && lesson.hasNext);
    show(skip, !solved && lesson.hasNext);
    enable(hint, lesson.hasHint);
    enable(showMe, !solved);
    show(showMe, !lesson.isWholeGame);
    write(retry, lesson.isWholeGame ? "Start again" : "Retry");
    show(this.working, lesson.working);

    show(this.dots, steps.length > 1);
    keep(this.dots, this.steps, steps.length, (index) => ({
      el: button("dot", () =>
        this.link.send({ type: "open", text: this.link.view.lesson?.steps[index]?.[0] ?? "" }),
      ),
    }));
    steps.forEach(([id, title, done], index) => {
      const el = this.steps[index]?.el;
      if (!el) return;
      const label = `Step ${index + 1}${title && `: ${title}`}${done ? ", solved" : ""}`;
      set(el, {
        "aria-label": label,
        title: label,
        "aria-current": id === current ? "step" : null,
      });
      flag(el, "done", done);
    });
  }
}

// The anywidget entry point: puts the parts together and redraws them when the kernel speaks.

import { Board } from "./board/board";
import { afterPaint, changes, div, flag, h } from "./dom";
import { keepingFocus, shieldKeys } from "./focus";
import { Link, type Model } from "./link";
import { Actions, ResumeOffer } from "./panels/actions";
import { CoachPanel, CompileNote } from "./panels/coach";
import { openHelp } from "./panels/help";
import { MoveList } from "./panels/history";
import { LessonPanel } from "./panels/lesson";
import { Prompt } from "./panels/prompt";
import { ReviewPanel } from "./panels/review";
import { Seats } from "./panels/seats";
import { Sheet } from "./panels/sheet";
import { Status } from "./panels/status";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const link = new Link(model, redraw, life.signal);
  const body = div("body");
  const sheet = new Sheet(body);
  const status = new Status();
  const seats = new Seats(link);
  const { lesson } = link.view;
  const board = new Board(link, seats.inPile.bind(seats), redraw, {
    p: () => link.send({ type: "move", move: "pass" }),
    t: () => link.send({ type: "hint" }),
    r: () => link.send({ type: lesson ? "retry" : "redo" }),
    u: () => link.send({ type: lesson ? "retry" : "undo" }),
    "?": () => openHelp(sheet, link),
  });
  const prompt = new Prompt(link, board);
  const side = lesson
    ? [new LessonPanel(link), seats]
    : [
        new ResumeOffer(link),
        seats,
        new CompileNote(),
        new CoachPanel(),
        new ReviewPanel(link),
        new MoveList(link),
        new Actions(link, sheet),
      ];
  const root = h(
    "div",
    lesson ? "root teaching" : "root",
    { tabindex: -1 },
    status.el,
    sheet.stack,
  );
  const newGame = changes();

  const safely = (update: () => void) => keepingFocus(root, update, () => board.grid.focus());
  const drawSide = () =>
    safely(() => {
      for (const part of side) part.update(link.view);
    });
  const drawSideSoon = afterPaint(drawSide);

  function redraw(): void {
    const { view, trouble } = link;
    safely(() => {
      const fresh = newGame(view.game);
      if (fresh) {
        root.style.setProperty("--iso-columns", `${view.size[0]}`);
        root.style.setProperty("--iso-lines", `${view.size[1]}`);
        sheet.close();
      }
      // The board's answer need not wait for the side panels, unless tiles must fly to a pile.
      if (fresh || lesson || Object.keys(view.last?.isolated ?? {}).length) drawSide();
      else drawSideSoon();
      flag(root, "offline", trouble);
      status.update(view, trouble);
      board.update(view);
      prompt.update(view);
    });
  }

  body.append(div("main", board.el, prompt.el), div("side", ...side.map((part) => part.el)));
  shieldKeys(root);
  redraw();
  el.append(root);
  return () => {
    life.abort();
    root.remove();
  };
}

export default { render };

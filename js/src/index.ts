// The anywidget entry point: puts the parts together and redraws them when the kernel speaks.

import { Board } from "./board/board";
import { listenToKeys } from "./board/keys";
import { afterPaint, changes, div, flag, h } from "./dom";
import { keepingFocus, shieldKeys } from "./focus";
import { Link, type Model } from "./link";
import { Actions } from "./panels/actions";
import { CoachPanel, CompileNote } from "./panels/coach";
import { EditorPanel } from "./panels/editor";
import { openHelp } from "./panels/help";
import { MoveList } from "./panels/history";
import { LessonPanel } from "./panels/lesson";
import { Notes } from "./panels/notes";
import { Prompt } from "./panels/prompt";
import { ResumeOffer } from "./panels/recent";
import { ReviewPanel } from "./panels/review";
import { Seats } from "./panels/seats";
import { Sheet } from "./panels/sheet";
import { Status } from "./panels/status";
import type { MoveListView, View } from "./protocol";
import { recordedModel } from "./replay";

function sidePanels(link: Link, sheet: Sheet, seats: Seats) {
  if (link.view.lesson) return [new LessonPanel(link), seats];
  const record = [new Notes(link), new MoveList(link)];
  if (link.view.mode === "replay") return [seats, ...record];
  const engine = [new CompileNote(), new CoachPanel(), new ReviewPanel(link)];
  return [
    new EditorPanel(link),
    new ResumeOffer(link),
    seats,
    ...engine,
    ...record,
    new Actions(link, sheet),
  ];
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const link = new Link(model, redraw, life.signal);
  const body = div("body");
  const sheet = new Sheet(body, () => board.grid.focus(), life.signal);
  const status = new Status();
  const seats = new Seats(link);
  const { lesson } = link.view;
  const board = new Board(link, seats.inPile.bind(seats), redraw);
  const prompt = new Prompt(link, board);
  const side = sidePanels(link, sheet, seats);
  const column = div("side", ...side.map((part) => part.el));
  const root = h(
    "div",
    lesson ? "root teaching" : "root",
    { tabindex: -1 },
    status.el,
    sheet.stack,
    status.traceback,
  );
  const newGame = changes();

  const safely = (update: () => void) => keepingFocus(root, update, () => board.grid.focus());
  const drawSide = () =>
    safely(() => {
      for (const part of side) part.update(link.view);
    });
  const drawSideSoon = afterPaint(drawSide);

  function redraw(): void {
    const { view, pending, trouble, delay } = link;
    safely(() => {
      const fresh = newGame(view.game);
      if (fresh) {
        root.style.setProperty("--iso-columns", `${view.size[0]}`);
        root.style.setProperty("--iso-lines", `${view.size[1]}`);
        sheet.gameChanged();
      }
      // The board's answer need not wait for the side panels, unless tiles must fly to a pile.
      if (fresh || lesson || Object.keys((pending ?? view).last?.isolated ?? {}).length) drawSide();
      else if (!pending) drawSideSoon();
      flag(column, "editing", view.editor);
      flag(root, "offline", trouble || delay === "slow");
      status.update(link);
      board.update();
      prompt.update(view);
    });
  }

  body.append(div("main", board.el, prompt.el), column);
  if (link.view.fallback)
    root.append(h("style", "", {}, `.${link.view.fallback}{display:none!important}`));
  listenToKeys(root, board.grid, {
    ...board.commands,
    p: () => link.whenSettled(() => link.move("pass")),
    t: () => link.whenSettled(() => link.send({ type: "hint" })),
    r: () => link.send({ type: lesson ? "retry" : "redo" }),
    u: () => link.send({ type: lesson ? "retry" : "undo" }),
    "?": () => openHelp(sheet, link),
  });
  shieldKeys(root);
  redraw();
  el.append(root);
  return () => {
    life.abort();
    root.remove();
  };
}

/** The entry point of an exported page. */
export function replay(el: HTMLElement, views: View[], moves: MoveListView["moves"]): void {
  render({ model: recordedModel(views, moves), el });
}

export default { render };

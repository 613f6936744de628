// The anywidget entry point of a board with panels: it puts them round the stage.

import { onlyIf } from "./board/keys";
import { afterPaint, changes, div, flag, set } from "./dom";
import { focused } from "./focus";
import type { Model } from "./link";
import { Actions } from "./panels/actions";
import { CoachPanel, CompileNote } from "./panels/coach";
import { EditorPanel } from "./panels/editor";
import { Finale, WayBack } from "./panels/finale";
import { openHelp } from "./panels/help";
import { MoveList } from "./panels/history";
import { LessonPanel } from "./panels/lesson";
import { Notes } from "./panels/notes";
import { NameField, Presence, RequestBar } from "./panels/participants";
import { ProgressPanel } from "./panels/progress";
import { Prompt } from "./panels/prompt";
import { ResumeOffer } from "./panels/recent";
import { ReviewPanel } from "./panels/review";
import { Seats } from "./panels/seats";
import { Sheet } from "./panels/sheet";
import type { MoveView, View } from "./protocol";
import { recordedModel } from "./replay";
import { type Host, Stage } from "./stage";

function sidePanels({ link, board }: Stage, sheet: Sheet, seats: Seats) {
  if (link.view.lesson) {
    const step = [new Finale(link), new LessonPanel(link), new CompileNote()];
    return [...step, seats, new ProgressPanel(link, sheet), new WayBack(link)];
  }
  const moves = new MoveList(link, board.sketch);
  if (link.view.mode === "replay") return [seats, moves];
  const actions = new Actions(link, sheet);
  if (link.isGuest) return [new NameField(link), seats, moves, actions];
  const engine = [new CompileNote(), new CoachPanel(), new ReviewPanel(link)];
  return [
    new EditorPanel(link),
    new ResumeOffer(link),
    seats,
    new Presence(link, sheet, 0),
    ...engine,
    moves,
    actions,
    new WayBack(link),
  ];
}

function isStudy({ history, comment }: View): boolean {
  return comment !== "" || history.moves.some(([, , , , , , isNoted, depth]) => isNoted || depth);
}

/** Show the board, and build it afresh between a lesson and a game, which have different panels. */
function render(host: Host): () => void {
  let remove = build(host, rebuild);
  function rebuild(): void {
    const hadFocus = focused(host.el);
    remove();
    remove = build(host, rebuild);
    if (hadFocus) host.el.querySelector<HTMLElement>("[role=gridcell][tabindex='0']")?.focus();
  }
  return () => remove();
}

function build(host: Host, rebuild: () => void): () => void {
  const stage = new Stage(host);
  const { root, link, board, status } = stage;
  const { lesson } = link.view;
  const body = div("body");
  const sheet = new Sheet(body, () => board.grid.focus(), stage.signal);
  const seats = new Seats(link, sheet);
  const prompt = new Prompt(link, board);
  const request = new RequestBar(link);
  const notes = new Notes(link);
  const side = sidePanels(stage, sheet, seats);
  const column = div("side", ...side.map((part) => part.el));
  const newGame = changes();
  board.pieces.inPile = seats.inPile.bind(seats);
  body.append(
    div("main", board.el, board.countdown.words, request.el, prompt.el, notes.el),
    column,
  );
  flag(root, "teaching", lesson);
  flag(root, "guest", link.isGuest);

  const drawSide = () =>
    stage.safely(() => {
      const { view } = link;
      for (const part of [...side, notes]) part.update(view);
      flag(column, "study", !lesson && isStudy(view));
    });
  const drawSideSoon = afterPaint(drawSide);

  function draw(): void {
    const { view, pending } = link;
    if (Boolean(view.lesson) !== Boolean(lesson)) {
      queueMicrotask(() => {
        if (!stage.signal.aborted) rebuild();
      });
    }
    const fresh = newGame(view.game);
    if (fresh) sheet.gameChanged();
    // The board's answer need not wait for the side panels, unless tiles must fly to a pile.
    if (fresh || lesson || Object.keys((pending ?? view).last?.isolated ?? {}).length) drawSide();
    else if (!pending) drawSideSoon();
    flag(column, "editing", view.editor);
    flag(root, "alone", !view.look.controls.length && !view.editor);
    prompt.update(view);
    request.update(view);
  }

  const steps = () => link.has("moves") && !link.isGuest;
  return stage.show([status.el, sheet.stack], draw, {
    t: onlyIf(
      () => link.has("hint"),
      () => link.whenSettled(() => link.send({ type: "hint" })),
    ),
    r: onlyIf(
      () => steps() && !lesson,
      () => link.send({ type: "redo" }),
    ),
    u: onlyIf(steps, () => link.send({ type: "undo" })),
    "?": onlyIf(
      () => link.has("help"),
      () => openHelp(sheet, link),
    ),
  });
}

/** Fill a page that has nothing else on it. */
export function showAsPage(model: Model): void {
  const el = document.body;
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followTheme = () => set(el, { "data-jp-theme-light": !dark.matches });
  dark.addEventListener("change", followTheme);
  followTheme();
  el.replaceChildren();
  render({ model, el });
}

/** The entry point of an exported page. */
export function replay(views: View[], moves: MoveView[], end: number): void {
  showAsPage(recordedModel(views, moves, end));
}

export default { render };

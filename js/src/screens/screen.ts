// What a board remembers that the kernel does not: its open dialog, its layout and a previewed line.

import { type ComponentChild, createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Board } from "../board/board";
import { changes } from "../dom";
import { focused } from "../focus";
import { after } from "../foresee";
import type { Link } from "../link";
import type { CoachView, Fields, Intent, View } from "../protocol";
import type { Stage } from "../stage";
import { FullScreen } from "./fullscreen";

export type Layout = "play" | "study" | "lesson" | "editor";

/** A place in one of the engine's lines. One that is not `pinned` goes when the pointer does. */
export interface Preview {
  coach: CoachView;
  line: number;
  moves: number;
  pinned: boolean;
}

/** What a dialog is about. The dialog closes when this changes. */
type Subject = (view: View) => unknown;

export const theGame: Subject = ({ game, tab }) => [game, tab];

export class Screen {
  readonly link: Link;
  readonly board: Board;
  readonly fullScreen: FullScreen;
  dialog: (() => ComponentChild) | null = null;
  preview: Preview | null = null;
  /** What has been typed in the editor, and which the kernel has not taken. */
  readonly unreadFields: Fields = {};
  private opener: Element | null = null;
  private subject: Subject | undefined;
  private readonly subjectChanged = changes();
  /** Whether the person has chosen to study this game, or null if they have not said. */
  private wantsStudy: boolean | null = null;
  /** Whether the view is one that a site shows before Python has given the game a number. */
  private isEarly = false;
  private readonly gameChanged = changes();
  private readonly moved = changes();

  constructor(private readonly stage: Stage) {
    this.link = stage.link;
    this.board = stage.board;
    this.fullScreen = new FullScreen(stage);
  }

  get view(): View {
    return this.link.view;
  }

  get isAnalysing(): boolean {
    return this.view.coach?.mode === "analysis";
  }

  get layout(): Layout {
    const { lesson, editor, mode, isStudy } = this.view;
    if (lesson) return "lesson";
    if (editor) return "editor";
    const isChosen = this.link.has("moves") && (this.wantsStudy ?? isStudy);
    return mode !== "play" || this.isAnalysing || isChosen ? "study" : "play";
  }

  /** Drop what belonged to a game or a position that has left the board. */
  follow(): void {
    const { game, node } = this.view;
    if (this.moved(node, this.isAnalysing)) this.setPreview(null);
    // What to do about a kernel that has gone is in the notebook.
    if (this.link.trouble === "gone") queueMicrotask(() => this.fullScreen.leave());
    const wasEarly = this.isEarly;
    this.isEarly = game < 0;
    if (this.subjectChanged(this.subject?.(this.view)) && !wasEarly) this.dialog = null;
    if (!this.gameChanged(theGame(this.view)) || wasEarly) return;
    this.wantsStudy = null;
    this.board.sketch.reset();
  }

  study(): void {
    this.wantsStudy = true;
    this.close();
  }

  leaveStudy(): void {
    if (this.isAnalysing) this.link.send({ type: "analyse", on: false });
    if (this.view.review) this.link.send({ type: "review", on: false });
    this.wantsStudy = false;
    this.board.sketch.reset();
    this.stage.redraw();
  }

  /** Open a dialog, in the place of any that is open. With no subject, it stays until closed. */
  open(dialog: () => ComponentChild, subject?: Subject): void {
    if (!this.dialog) this.opener = focused(this.stage.root);
    this.dialog = dialog;
    this.subject = subject;
    this.subjectChanged(subject?.(this.view));
    this.stage.redraw();
  }

  close(): void {
    const wasOpen = this.dialog !== null;
    this.dialog = null;
    this.stage.redraw();
    if (!wasOpen) return;
    (this.opener as HTMLElement | null)?.focus({ preventScroll: true });
    if (!focused(this.stage.root)) this.stage.takeFocus();
  }

  closeWith(intent: Intent, on?: View): void {
    this.close();
    this.link.send(intent, on);
  }

  /** Go one move on or back: in a pinned line if there is one, and otherwise in the game. */
  step(by: 1 | -1): void {
    const { preview } = this;
    if (!preview?.pinned) {
      this.link.send({ type: "step", number: by });
      return;
    }
    const length = preview.coach.effects[preview.line]?.length ?? 0;
    const moves = Math.min(preview.moves + by, length);
    this.showPreview(moves > 0 ? { ...preview, moves } : null);
  }

  goTo(number: number): void {
    this.showPreview(null);
    this.link.send({ type: "goto", number });
  }

  showPreview(preview: Preview | null): void {
    this.setPreview(preview);
    this.stage.redraw();
    // On a phone the lines are a screen below the board.
    if (preview?.pinned) this.board.el.scrollIntoView({ block: "nearest" });
  }

  private setPreview(preview: Preview | null): void {
    this.preview = preview;
    this.board.preview = preview && previewed(this.view, preview);
  }
}

function previewed(view: View, { coach, line, moves }: Preview): View {
  const texts = coach.lines[line]?.moves ?? [];
  const effects = coach.effects[line]?.slice(0, moves) ?? [];
  const look = { ...view.look, under: [], over: [], shrunk: [], spoken: [] };
  const bare = { ...view, open: [], look };
  const shown = effects.reduce<View>(
    (now, effect, at) => after(now, texts[at] ?? "", effect),
    bare,
  );
  const commentary = `This was not played: ${texts.slice(0, moves).join(" ")}`;
  return { ...shown, headline: "A line of the computer's", commentary, notice: null, turn: 0 };
}

export const ScreenContext = createContext<Screen | null>(null);

export function useScreen(): Screen {
  return useContext(ScreenContext) as Screen;
}

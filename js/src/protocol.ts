// What the kernel and the board say to each other. `widget/view.py` has the other end.

export type Colour = "R" | "Y" | "B" | "G";
export type Direction = "left" | "right" | "up" | "down";
export type Tiles = Record<string, Colour>;

export interface Effect {
  seat: number;
  origin: string | null;
  target: string | null;
  moved: Record<string, string>;
  isolated: Tiles;
}

export interface Slide extends Omit<Effect, "seat"> {
  origin: string;
  target: string;
}

export interface Holding {
  colours: string;
  hand: string;
  /** For each colour, the tiles still on the board or in hand. */
  left: number[];
}

export interface Seat extends Holding {
  name: string;
  /** Whether the name was chosen, and is not a default. */
  named: boolean;
  pile: string;
}

export interface Rules {
  contact: string;
  extra_turn: string;
  max_slide: number | null;
  quiet_limit: number | null;
}

export interface History {
  /** The number of the first of `moves`, which are only those near the cursor. */
  first: number;
  cursor: number;
  length: number;
  canUndo: boolean;
  canRedo: boolean;
  moves: [text: string, seat: number, isolated: string][];
}

export interface Line {
  moves: string[];
  verdict: string;
  proved: boolean;
  /** How the prospects divide among the seats. */
  shares: number[];
}

export interface Fault {
  number: number;
  seat: number;
  move: string;
  verdict: "mistake" | "missed win" | "allowed win";
  proved: boolean;
  better: Line;
}

export interface Review {
  progress: number;
  /** Whether the current line is the game under review. */
  onCourse: boolean;
  /** The number of the move whose better line is being followed, and that line's next move. */
  insteadOf: number | null;
  next: string | null;
  shares: number[][];
  proved: number[];
  faults: Fault[];
}

export interface Table {
  /** For each seat, one of `choices`: "person", a level or a bot's name. */
  players: string[];
  choices: string[];
  /** Set when it is a computer's turn. */
  state: "thinking" | "paused" | "back" | "failed" | null;
  trouble: string | null;
  compiling: boolean;
}

export interface Lesson {
  course: string;
  title: string;
  /** This, the hints and the feedback's text are HTML. */
  text: string;
  hints: string[];
  feedback: { result: "solved" | "continue" | "missed" | "illegal"; text: string } | null;
  /** The cells picked so far, if the step is a question. */
  picked: string[] | null;
  /** Whether the board is playing moves out. */
  busy: boolean;
  steps: [id: string, title: string, solved: boolean][];
  current: string;
  hasNext: boolean;
}

export interface Editor {
  text: string;
  python: string;
  seats: string;
  hand: string;
  problems: string[];
  canUndo: boolean;
}

export interface View {
  revision: number;
  game: number;
  node: number;
  parent: number | null;
  size: [width: number, height: number];
  rules: Rules;
  phase: "placing" | "sliding" | "over" | "editing";
  turn: number;
  winner: number | null;
  tiles: Tiles;
  ban: { cell: string; direction: Direction } | null;
  last: Effect | null;
  headline: string;
  commentary: string;
  notice: { kind: "refusal" | "error"; text: string } | null;
  seats: Seat[];
  neutral: Holding | null;
  history: History;
  placeable: string;
  open: string[];
  slides: Slide[];
  mustPass: boolean;
  dead: boolean;
  comment: string;
  /** The moves that have been played from here. */
  branches: string[];
  onMainLine: boolean;
  savedIn: string | null;
  editor: Editor | null;
  /** Set on an exported page, where there is no kernel. */
  replay?: true;
  /** The class of the picture that stands in for this board when there is no kernel. */
  still?: string;
  arrows: string[];
  marks: string[];
  lesson: Lesson | null;
  table: Table;
  coach: { mode: "hint" | "analysis"; progress: number; lines: Line[] } | null;
  review: Review | null;
  shelf: { games: { game: number; label: string }[]; offering: boolean };
}

export interface Setup {
  seats: string[];
  names: string[];
  players: string[];
  width: number;
  height: number;
  rules: Rules;
  placed: boolean;
}

export type Intent =
  | { type: "move" | "branch"; move: string }
  | { type: "comment" | "paste"; text: string }
  | { type: "download"; format: "isolate" | "html" }
  | { type: "load"; data: string }
  | { type: "paint"; cell: string; colour: string }
  | { type: "carry"; cell: string; to: string | null }
  | { type: "fields"; size?: number[]; turn?: number; seats?: string; hand?: string; rules?: Rules }
  | { type: "finish"; analyse: boolean }
  | { type: "promote" | "delete" | "edit" | "clear" | "unedit" | "cancel" }
  | { type: "explain" | "pick"; cell: string }
  | { type: "open"; step: string }
  | { type: "answer" | "next" | "show" | "retry" }
  | { type: "goto" | "revisit" | "better"; number: number }
  | { type: "resign"; seat: number }
  | { type: "seat"; seat: number; player: string }
  | { type: "pause" | "analyse" | "review"; on: boolean }
  | { type: "resume"; game: number }
  | ({ type: "start" } & Setup)
  | { type: "place" | "undo" | "redo" | "draw" | "rematch" | "dismiss" | "hint" | "playOn" };

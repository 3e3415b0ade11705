/** What the engine is asked, and what it answers. `src/playground` in the crate is the other side. */

/** Child indices from the root, counted from 0. */
export type Path = number[];

/** Spans, each a class and a text. */
export type Styled = [string, string][];

export interface Fault {
  message: string;
  hint?: string | null;
  /** Where in the subject's text it lies. */
  place?: [number, number] | null;
}

/** The last tree of a text, or that of an answer in the REPL. */
export type Subject =
  | { text: string; settings: string; search: string; order: string; seed: number }
  | { answer: number };

export interface Drawing {
  svg: string;
  search: Replay.Search;
  places: { path: Path; turn: string | null; leaf: string | null }[];
}

export interface Question {
  text: string;
  choices: { text: string; right: boolean; advice: string | null }[];
}

export interface Watched {
  drawings: Drawing[];
  summary: string;
  notes: string[];
  /** One for each step. */
  questions: (Question | null)[] | null;
}

export type Field = "value" | "alpha" | "beta";

export interface Marking {
  correct: boolean;
  sentences: Styled[];
  missed: Path[];
  extra: Path[];
  /** Whether each entry is right. */
  entries: boolean[];
  step: number | null;
}

export interface Game {
  game: string;
  seed: number;
  depth: number;
  /** "mcts" for Monte Carlo search, which takes no depth, or "ai". */
  opponent: string;
  moves: string[];
}

export interface Token {
  player: number;
  progress: number;
  tile: number | null;
}

export interface Board {
  players: string[];
  cells: (number | null)[];
  tokens: Token[];
  /** The tile on which each player comes out. */
  entries: number[];
  turn: { mover: number; roll: number | null; moves: { label: string; told: string }[] } | null;
  winner: number | null;
  log: { mover: number; asked: boolean; told: Styled }[];
}

export interface Thoughts {
  mover: number;
  best: string;
  moves: { label: string; name: string; opinion: string }[];
  work: string;
}

export interface TextFile {
  name: string;
  text: string;
}

/** Each request, and its answer. */
export interface Requests {
  searches: [object, { name: string; about: string }[]];
  watch: [{ subject: Subject; beside?: string; predicts?: boolean }, Watched];
  why: [{ subject: Subject; path: Path }, Styled[]];
  figure: [{ subject: Subject; file: string; blank: boolean }, string];
  edit: [{ subject: Subject; path: Path; change: string; value?: string }, { text: string; path: Path }];
  exercise: [{ seed: number; branching: number; depth: number }, string];
  question: [{ subject: Subject }, { task: string; hasWindow: boolean; fromRight: boolean; drawing: Drawing }];
  mark: [{ subject: Subject; pruned: Path[]; entries: { path: Path; field: Field; text: string }[] }, Marking];
  board: [Game, Board];
  think: [Game, Thoughts];
  decode: [{ bytes: number[] }, string];
  run: [{ text: string }, string[]];
  restore: [{ files: TextFile[]; entries: string[] }, null];
  enter: [{ text: string; columns: number; number: number }, boolean];
  complete: [{ text: string }, { typed: string; words: string[] }];
  awaits: [{ text: string }, boolean];
}

/** What the engine says while it works. */
export interface Events {
  progress?: { nodes: number; status: string };
  output?: { lines: Styled[]; watch: number | null };
  file?: TextFile;
}

export interface Message extends Events {
  answer?: unknown;
  fault?: Fault;
  /** The module has failed, and cannot go on. */
  trap?: string;
}

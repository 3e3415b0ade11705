/** How a mark shows on the nodes and boxes of a sheet, and in words. */
import type { Answers } from "./answers.ts";
import type { MarkedExercise, NodePath, PageDrawing, StyledLine } from "./protocol.ts";
import type { Box, NodeLook } from "./sheet-layout.ts";

/** How each node of `drawing` looks under these answers, and under their mark if there is one. */
export function looksOf(drawing: PageDrawing, answers: Answers, mark?: MarkedExercise): NodeLook[] {
  const looks: NodeLook[] = [];
  for (const [id, { path }] of drawing.places.entries()) {
    const parent = looks[drawing.search.nodes[id]?.parent ?? -1];
    const struck = answers.isStruck(path);
    const missed = mark?.missed.some((other) => isSame(other, path)) ?? false;
    const extra = mark?.extra.some((other) => isSame(other, path)) ?? false;
    const isMarked = mark?.unreadable.length === 0;
    const classes = {
      struck,
      skipped: struck || (parent?.classes.skipped ?? false),
      missed,
      extra,
      right: isMarked && struck && !mark.extra.some((other) => isOnOneLine(other, path)),
      "first-wrong": isSame(mark?.firstWrong, path),
    };
    const told = [struck && "struck", missed && "should be pruned", extra && "must be read"];
    const name = mark?.named.find((named) => isSame(named.path, path))?.name ?? null;
    looks.push({ classes, told: told.filter(Boolean).join(", "), name });
  }
  return looks;
}

/** @param entry The place of the box among those that were sent to be marked, or else -1. */
export function markBox({ input }: Box, entry: number, mark?: MarkedExercise): void {
  const isUnreadable = mark?.unreadable.includes(entry) ?? false;
  const isRight = isUnreadable ? false : mark?.entries[entry];
  input.ariaInvalid = isRight === undefined ? null : String(!isRight);
  input.classList.toggle("unreadable", isUnreadable);
}

/** A mark in words. The details can be longer than the screen, so they come last. */
interface Verdict {
  /** The grade, and the first wrong step. */
  summary: StyledLine[];
  details: StyledLine[];
}

/** The sentences of `mark`, after a warning if some boxes are `empty`. */
export function verdictOf(mark: MarkedExercise, empty: number): Verdict {
  if (mark.unreadable.length > 0) return { summary: mark.sentences, details: [] };
  const warning = empty > 0 ? [notFinished(empty)] : [];
  return { summary: [...warning, ...mark.sentences], details: mark.details };
}

function notFinished(empty: number): StyledLine {
  const count = empty === 1 ? "1 box is" : `${String(empty)} boxes are`;
  return [
    ["strong", `Not finished: ${count} still empty.`],
    ["plain", " So far:"],
  ];
}

export function isSame(one: NodePath | null | undefined, other: NodePath): boolean {
  return one?.length === other.length && isOnOneLine(one, other);
}

/** Whether one of two paths leads through the end of the other. */
function isOnOneLine(one: NodePath, other: NodePath): boolean {
  return one.every((step, ply) => ply >= other.length || other[ply] === step);
}

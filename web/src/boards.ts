/** The boards of the three games. */
import { button, make } from "./dom.ts";
import { drawLudo } from "./ludo.ts";
import type { BoardView } from "./protocol.ts";

/** Gives the function that makes the move with this label, if the user may make it now. */
export type MoveMaker = (label: string) => (() => void) | undefined;

const COLUMNS = 7;

/** @param choose Makes a move. It is absent while nobody is asked. */
export function drawBoard(
  game: string,
  board: BoardView,
  choose: ((label: string) => void) | undefined,
): Element {
  const maker: MoveMaker = (label) => {
    const isLegal = board.turn?.moves.some((move) => move.label === label);
    return choose && isLegal ? () => choose(label) : undefined;
  };
  if (game === "tic-tac-toe") return drawTicTacToe(board, maker);
  if (game === "connect-four") return drawConnectFour(board, maker);
  return drawLudo(board, maker);
}

/** The name of the player who has taken each cell, or "" for an empty one. */
function owners({ cells, players }: BoardView): string[] {
  return cells.map((player) => players[player ?? -1] ?? "");
}

/** The classes of a cell that was taken last, or lies in a winning line. */
function highlights({ lastCell, winningCells }: BoardView, cell: number): string {
  return `${cell === lastCell ? "last" : ""} ${winningCells.includes(cell) ? "winning" : ""}`;
}

/** The button for the move `label`. A screen reader calls it `name`. */
function square(
  maker: MoveMaker,
  label: string,
  name: string,
  ...children: (Node | string)[]
): HTMLElement {
  const move = maker(label);
  const element = button("", "", () => move?.(), name);
  element.append(...children);
  element.ariaDisabled = String(!move);
  element.dataset["move"] = label;
  return element;
}

function drawTicTacToe(board: BoardView, maker: MoveMaker): Element {
  const cells = owners(board).map((owner, index) => {
    const label = String(index + 1);
    return square(
      maker,
      label,
      `Cell ${label} ${owner}`,
      make("span", `mark-${owner} ${highlights(board, index)}`, owner || label),
    );
  });
  return make("div", "board noughts", ...cells);
}

function drawConnectFour(board: BoardView, maker: MoveMaker): Element {
  const columns = Array.from({ length: COLUMNS }, (_, column) => {
    const label = String(column + 1);
    const fromTop = owners(board).filter((_, cell) => cell % COLUMNS === column);
    const name = `Column ${label}, from the bottom: ${fromTop.toReversed().join(" ").trim() || "empty"}`;
    const discs = fromTop.map((owner, row) =>
      make("span", `disc mark-${owner} ${highlights(board, row * COLUMNS + column)}`, owner),
    );
    return square(maker, label, name, ...discs, label);
  });
  return make("div", "board four", ...columns);
}

/** The boards of the three games. */
import { button, make, shape } from "./dom.ts";
import type { Board, Token } from "./protocol.ts";

/** Makes a move. It is absent while nobody is asked. */
type Choose = ((label: string) => void) | undefined;

const COLOURS = ["red", "green", "blue"];

/** The progress of a token in the yard, on the first tile of its home path, and in the goal. */
const [YARD, HOME, GOAL] = [-1, 50, 52];
const TILES = 50;

export function drawBoard(game: string, board: Board, choose: Choose): Element {
  const isLegal = (label: string): boolean => Boolean(choose && board.turn?.moves.some((move) => move.label === label));
  const square = (label: string, name: string, ...children: (Node | string)[]): HTMLElement => {
    const element = button("", "", () => isLegal(label) && choose?.(label), name);
    element.append(...children);
    element.ariaDisabled = String(!isLegal(label));
    element.dataset["move"] = label;
    return element;
  };
  const owner = (cell: number | null | undefined): string => board.players[cell ?? -1] ?? "";
  if (game === "tic-tac-toe") {
    const cell = (player: number | null, at: number): HTMLElement => {
      const label = String(at + 1);
      return square(label, `Cell ${label} ${owner(player)}`, make("span", `mark-${owner(player)}`, owner(player) || label));
    };
    return make("div", "board noughts", ...board.cells.map(cell));
  }
  if (game === "connect-four") {
    const column = (at: number): HTMLElement => {
      const [label, owners] = [String(at + 1), board.cells.filter((_, cell) => cell % 7 === at).map(owner)];
      const name = `Column ${label}, from the bottom: ${owners.toReversed().join(" ").trim() || "empty"}`;
      return square(label, name, ...owners.map((player) => make("span", `disc mark-${player}`, player)), label);
    };
    return make("div", "board four", ...[0, 1, 2, 3, 4, 5, 6].map(column));
  }
  return ludo(board, (label) => (isLegal(label) ? (): void => choose?.(label) : undefined));
}

/** The track is a ring. Each player's yard lies inside its entry, and its home path leads to the middle. */
function ludo(board: Board, mover: (label: string) => (() => void) | undefined): Element {
  const at = (tile: number, radius: number): [number, number] => {
    const angle = (2 * Math.PI * (tile - 0.5)) / TILES;
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  };
  const disc = ([cx, cy]: [number, number], r: number, kind: string): Element => shape("circle", { cx, cy, r, class: kind });
  const text = ([x, y]: [number, number], content: string): Element => shape("text", { x, y }, content);
  const home = (player: number, progress: number): [number, number] =>
    at((board.entries[player] ?? 0) - 1, progress === GOAL ? 72 : 166 - 30 * (progress - HOME));
  const yard = (player: number): [number, number] => at((board.entries[player] ?? 0) + 3.4, 143);
  const tiles = Array.from({ length: TILES }, (_, tile) => disc(at(tile, 198), 11.5, `tile ${COLOURS[board.entries.indexOf(tile)] ?? ""}`));
  const corners = COLOURS.flatMap((colour, player) => [
    ...[HOME, HOME + 1].map((progress) => disc(home(player, progress), 11.5, `tile ${colour}`)),
    ...[yard(player), home(player, GOAL)].map((middle) => disc(middle, 33, `pen ${colour}`)),
    // The names stand beside the pens, where no token covers them.
    text(at((board.entries[player] ?? 0) + 6.4, 143), "yard"),
    text(at((board.entries[player] ?? 0) + 5, 72), "goal"),
  ]);
  const token = ({ player, progress, tile }: Token, index: number): Element => {
    const isPenned = progress === YARD || progress === GOAL;
    const [x, y] = tile !== null ? at(tile, 198) : progress === YARD ? yard(player) : home(player, progress);
    const below = board.tokens.slice(0, index).filter((other) => other.player === player && other.progress === progress).length;
    const [dx, dy] = isPenned ? at((below * TILES) / 3 + 0.5, 23) : [0, -5 * below];
    const label = progress === YARD ? "yard" : String(progress);
    const move = player === board.turn?.mover ? mover(label) : undefined;
    const middle: [number, number] = [x + dx, y + dy];
    const kind = `piece ${COLOURS[player] ?? ""} ${move ? "movable" : ""}`;
    const group = shape("g", { class: kind }, disc(middle, 13, ""), text(middle, isPenned ? (board.players[player]?.[0] ?? "") : label));
    if (move) group.addEventListener("click", move);
    return group;
  };
  const roll = board.turn?.roll;
  const die = roll ? [shape("rect", { x: -19, y: -19, width: 38, height: 38, rx: 8, class: "die" }), shape("text", { class: "pips" }, String(roll))] : [];
  const where = board.players.map((name, player) => `${name}: ${board.tokens.filter((own) => own.player === player).map(({ progress }) => (progress === YARD ? "yard" : String(progress))).join(", ")}`);
  const attributes = { viewBox: "-225 -225 450 450", class: "board ludo", role: "img", "aria-label": `Ludo. ${where.join(". ")}` };
  return shape("svg", attributes, ...tiles, ...corners, ...die, ...board.tokens.map(token));
}

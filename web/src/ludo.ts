/**
 * The board of Ludo. The track is a ring. Each player's yard lies inside their entry, and their home
 * path leads to the middle.
 */
import type { MoveMaker } from "./boards.ts";
import { shape } from "./dom.ts";
import type { BoardView, TokenView } from "./protocol.ts";

/** A point of the drawing, whose origin is the middle of the board. */
interface Point {
  x: number;
  y: number;
}

const COLOURS = ["red", "green", "blue"];

/** The progress of a token in the yard. */
const YARD = -1;

/** The progress of a token on the first tile of its home path. */
const HOME = 50;

/** The progress of a token in the goal. */
const GOAL = 52;

const TILES = 50;
const TILE_RADIUS = 11.5;

/** How far from the middle the track, the yards and the goals lie. */
const DISTANCE = { track: 198, yard: 143, goal: 72 };

export function drawLudo(board: BoardView, maker: MoveMaker): Element {
  const tiles = Array.from({ length: TILES }, (_, tile) => {
    const colour = COLOURS[board.entries.indexOf(tile)] ?? "";
    return disc(polar(tile, DISTANCE.track), TILE_RADIUS, `tile ${colour}`);
  });
  const corners = COLOURS.flatMap((colour, player) => corner(board.entries[player] ?? 0, colour));
  const tokens = board.tokens.map((token, index) => drawToken(board, token, index, maker));
  const attributes = {
    viewBox: "-225 -225 450 450",
    class: "board ludo",
    role: "img",
    "aria-label": description(board),
  };
  return shape("svg", attributes, ...tiles, ...corners, ...die(board.turn?.roll), ...tokens);
}

/** The point in the direction of `tile`, at this distance from the middle. */
function polar(tile: number, distance: number): Point {
  const angle = (2 * Math.PI * (tile - 0.5)) / TILES;
  return { x: distance * Math.sin(angle), y: -distance * Math.cos(angle) };
}

/** Where a progress off the track lies, for the player who comes out on the tile `entry`. */
function offTrack(entry: number, progress: number): Point {
  if (progress === YARD) return polar(entry + 3.4, DISTANCE.yard);
  if (progress === GOAL) return polar(entry - 1, DISTANCE.goal);
  return polar(entry - 1, 166 - 30 * (progress - HOME));
}

function disc({ x, y }: Point, r: number, classes: string): Element {
  return shape("circle", { cx: x, cy: y, r, class: classes });
}

function text({ x, y }: Point, content: string): Element {
  return shape("text", { x, y }, content);
}

/** One player's home path, yard and goal. */
function corner(entry: number, colour: string): Element[] {
  return [
    ...[HOME, HOME + 1].map((progress) =>
      disc(offTrack(entry, progress), TILE_RADIUS, `tile ${colour}`),
    ),
    ...[YARD, GOAL].map((progress) => disc(offTrack(entry, progress), 33, `pen ${colour}`)),
    // The names stand beside the pens, where no token covers them.
    text(polar(entry + 6.4, DISTANCE.yard), "yard"),
    text(polar(entry + 5, DISTANCE.goal), "goal"),
  ];
}

/** The label of the move that a token with this progress makes. */
function labelOf(progress: number): string {
  return progress === YARD ? "yard" : String(progress);
}

function drawToken(
  board: BoardView,
  { player, progress, tile }: TokenView,
  index: number,
  maker: MoveMaker,
): Element {
  const place =
    tile === null ? offTrack(board.entries[player] ?? 0, progress) : polar(tile, DISTANCE.track);
  // Tokens that stand together are spread out in a pen, and stacked anywhere else.
  const isPenned = progress === YARD || progress === GOAL;
  const earlier = board.tokens
    .slice(0, index)
    .filter((other) => other.player === player && other.progress === progress).length;
  const offset = isPenned ? polar((earlier * TILES) / 3 + 0.5, 23) : { x: 0, y: -5 * earlier };
  const middle = { x: place.x + offset.x, y: place.y + offset.y };
  const move = player === board.turn?.mover ? maker(labelOf(progress)) : undefined;
  const classes = `piece ${COLOURS[player] ?? ""} ${move ? "movable" : ""}`;
  const caption = isPenned ? (board.players[player]?.[0] ?? "") : labelOf(progress);
  const group = shape("g", { class: classes }, disc(middle, 13, ""), text(middle, caption));
  if (move) group.addEventListener("click", move);
  return group;
}

function die(roll: number | null | undefined): Element[] {
  if (!roll) return [];
  const face = shape("rect", { x: -19, y: -19, width: 38, height: 38, rx: 8, class: "die" });
  return [face, shape("text", { class: "pips" }, String(roll))];
}

/** The position in words, for a screen reader. */
function description({ players, tokens }: BoardView): string {
  const sentences = players.map((name, player) => {
    const own = tokens.filter((token) => token.player === player);
    return `${name}: ${own.map(({ progress }) => labelOf(progress)).join(", ")}`;
  });
  return `Ludo. ${sentences.join(". ")}`;
}

/** The games that the browser keeps. Starting a game leaves the others on the shelf. */
import { freshSeed } from "./dom.ts";
import type { GameRequest } from "./protocol.ts";
import { Shelf } from "./shelf.ts";
import { migrateOnce, recall } from "./storage.ts";

/** A game, with the player whom the user plays. */
export type SavedGame = GameRequest & { seat: number };

/** The depths on offer. The default is the last but one; in tic-tac-toe it is the last, which never loses. */
export const DEPTHS: Record<string, number[]> = {
  "tic-tac-toe": [1, 2, 4, 9],
  "connect-four": [2, 6, 10, 14],
  ludo: [1, 2, 3, 4],
};

export function freshGame(game: string): SavedGame {
  return {
    game,
    seed: freshSeed(),
    depth: DEPTHS[game]?.at(game === "tic-tac-toe" ? -1 : -2) ?? 1,
    opponent: "ai",
    moves: [],
    seat: 0,
  };
}

export function gameShelf(): Shelf<SavedGame> {
  const shelf = new Shelf("games", freshGame("tic-tac-toe"));
  // Storage of version 1 has one game of each kind, and the one that was open once more.
  migrateOnce("games", () => {
    const open = recall("game", { ...freshGame(""), seed: -1 });
    const others = Object.keys(DEPTHS)
      .filter((game) => game !== open.game)
      .map((game) => recall(`game.${game}`, { ...freshGame(game), seed: -1 }));
    const games = [...others, open].filter((old) => old.seed >= 0);
    const kept = games.filter((old) => shelf.adopt(`version-1-${old.game}`, old));
    return games.length > 0 && kept.length === games.length;
  });
  return shelf;
}

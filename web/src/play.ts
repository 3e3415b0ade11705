/** A game against the engine. */
import { drawBoard } from "./boards.ts";
import { button, byId, complaint, freshSeed, make, onClick, spans } from "./dom.ts";
import { Engine, STOPPED, faultOf } from "./engine.ts";
import type { BoardView, GameRequest, EngineThoughts, MoveOpinion } from "./protocol.ts";
import { keep, recall } from "./storage.ts";

/** A game as the browser keeps it, with the player whom the user plays. */
type SavedGame = GameRequest & { seat: number };

/** The depths on offer. The default is the last but one; in tic-tac-toe it is the last, which never loses. */
const DEPTHS: Record<string, number[]> = {
  "tic-tac-toe": [1, 2, 4, 9],
  "connect-four": [2, 6, 10, 14],
  ludo: [1, 2, 3, 4],
};

/** The milliseconds for which a turn that asks nobody stays in sight. */
const PAUSE = 500;

function fresh(game: string): SavedGame {
  return {
    game,
    seed: freshSeed(),
    depth: DEPTHS[game]?.at(game === "tic-tac-toe" ? -1 : -2) ?? 1,
    opponent: "ai",
    moves: [],
    seat: 0,
  };
}

export class Play {
  readonly #engine = new Engine();
  readonly #game = byId("game", HTMLSelectElement);
  readonly #seat = byId("seat", HTMLSelectElement);
  readonly #opponent = byId("opponent", HTMLSelectElement);
  readonly #depth = byId("depth", HTMLSelectElement);
  readonly #showsOwn = byId("hints", HTMLInputElement);
  #kept = recall("game", fresh("tic-tac-toe"));
  #board: BoardView | undefined;
  /** Counts the positions, so that an answer about an older one is dropped. */
  #position = 0;

  constructor() {
    this.#game.addEventListener("change", () => {
      const { value: game } = this.#game;
      byId("thoughts", HTMLElement).replaceChildren();
      this.#change(recall(`game.${game}`, fresh(game)));
    });
    this.#seat.addEventListener("change", () => this.#restart({ seat: this.#seat.selectedIndex }));
    this.#opponent.addEventListener("change", () =>
      this.#change({ opponent: this.#opponent.value === "mcts" ? "mcts" : "ai" }),
    );
    this.#depth.addEventListener("change", () =>
      this.#change({ depth: Number(this.#depth.value) }),
    );
    this.#showsOwn.addEventListener("change", () => this.#change({}));
    onClick("new-game", () => this.#restart({}));
    onClick("take-back", () => {
      const last = this.#lastOwn();
      if (last >= 0) this.#change({ moves: this.#kept.moves.slice(0, last) });
    });
  }

  open(): void {
    if (!this.#board) this.#change({});
  }

  /** The index of the user's last move, or -1 if they have made none. */
  #lastOwn(): number {
    return (
      this.#board?.log.findLastIndex(({ mover, asked }) => asked && mover === this.#kept.seat) ?? -1
    );
  }

  #restart(change: Partial<SavedGame>): void {
    byId("thoughts", HTMLElement).replaceChildren();
    this.#change({ ...change, seed: freshSeed(), moves: [] });
  }

  #change(change: Partial<SavedGame>): void {
    this.#kept = { ...this.#kept, ...change };
    // One is the game to open with, and the other the game to come back to.
    for (const key of ["game", `game.${this.#kept.game}`]) keep(key, this.#kept);
    this.#engine.stop();
    this.#advance(++this.#position).catch((error: unknown) => {
      if (faultOf(error) !== STOPPED)
        byId("thoughts", HTMLElement).replaceChildren(complaint(faultOf(error)));
    });
  }

  async #advance(position: number): Promise<void> {
    const game = this.#kept;
    const move = (label: string): void => {
      if (position === this.#position) this.#change({ moves: [...game.moves, label] });
    };
    const board = await this.#engine.ask("board", game);
    if (position !== this.#position) return;
    const isPass = board.turn?.moves[0]?.label === "pass";
    const isAsked = board.turn?.mover === game.seat && !isPass;
    this.#draw(board, isAsked ? move : undefined);
    if (!board.turn || (isAsked && !this.#showsOwn.checked)) return;
    const pause = new Promise((done) => setTimeout(done, PAUSE));
    const thoughts = isPass ? null : await this.#engine.ask("think", game);
    if (thoughts && position === this.#position) this.#tell(board, thoughts, isAsked);
    await pause;
    if (!isAsked) move(thoughts?.best ?? "pass");
  }

  #draw(board: BoardView, choose: ((label: string) => void) | undefined): void {
    const { game, seat, depth, opponent } = this.#kept;
    const { players, turn, winner } = board;
    const focused =
      document.activeElement instanceof HTMLElement
        ? document.activeElement.dataset["move"]
        : undefined;
    this.#board = board;
    this.#game.value = game;
    this.#seat.replaceChildren(
      ...players.map((name, at) => new Option(name, name, false, at === seat)),
    );
    this.#depth.disabled = opponent === "mcts";
    this.#opponent.value = this.#depth.disabled ? "mcts" : "ai";
    this.#depth.replaceChildren(
      ...(DEPTHS[game] ?? []).map(
        (own) => new Option(String(own), String(own), false, own === depth),
      ),
    );
    byId("take-back", HTMLButtonElement).disabled = this.#lastOwn() < 0;
    const roll = turn?.roll ? ` The die shows ${String(turn.roll)}.` : "";
    const outcome =
      winner === null
        ? "It is a draw."
        : winner === seat
          ? "You win!"
          : `${players[winner] ?? ""} wins.`;
    const mover = choose
      ? `Your move, ${players[seat] ?? ""}.`
      : `${players[turn?.mover ?? 0] ?? ""} is to move.`;
    byId("turn", HTMLElement).textContent = turn ? mover + roll : outcome;
    byId("board", HTMLElement).replaceChildren(drawBoard(game, board, choose));
    const offered = choose && turn?.roll ? turn.moves : [];
    const offers = offered.map(({ label, told }) =>
      button("primary", `${players[seat] ?? ""} ${told}`, () => choose?.(label)),
    );
    byId("moves", HTMLElement).replaceChildren(...offers);
    byId("record", HTMLElement).replaceChildren(
      ...board.log.map(({ told }) => make("li", "", ...spans(told))).reverse(),
    );
    if (focused)
      document
        .querySelector<HTMLElement>(`[data-move="${focused}"]`)
        ?.focus({ preventScroll: true });
    if (document.activeElement === document.body) offers[0]?.focus({ preventScroll: true });
  }

  #tell(
    { players }: BoardView,
    { mover, best, moves, work }: EngineThoughts,
    isOwn: boolean,
  ): void {
    const title = isOwn
      ? "What the engine thinks of your moves"
      : `What the engine thought of ${players[mover] ?? ""}'s moves`;
    byId("thoughts", HTMLElement).replaceChildren(
      make("h2", "", title),
      make("table", "", ...moves.map((move) => opinionRow(move, best))),
      make("p", "role-faint", work),
    );
  }
}

function opinionRow({ label, name, opinion }: MoveOpinion, best: string): HTMLElement {
  const isBest = label === best;
  const cells = [name, opinion, isBest ? "its choice" : ""].map((text) => make("td", "", text));
  return make("tr", isBest ? "role-best" : "", ...cells);
}

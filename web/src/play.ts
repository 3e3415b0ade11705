/** A game against the engine. */
import { drawBoard } from "./boards.ts";
import { button, byId, complaint, freshSeed, make, onClick, spans, whenSaved } from "./dom.ts";
import { Engine, STOPPED, faultOf } from "./engine.ts";
import type { BoardView, EngineThoughts, MoveOpinion } from "./protocol.ts";
import { DEPTHS, type SavedGame, freshGame, gameShelf } from "./saved-games.ts";

/** The milliseconds for which a turn that asks nobody stays in sight. The user's own pass has to be read. */
const PAUSE = { other: 600, own: 1300 };

export class Play {
  readonly #engine = new Engine();
  readonly #game = byId("game", HTMLSelectElement);
  readonly #seat = byId("seat", HTMLSelectElement);
  readonly #opponent = byId("opponent", HTMLSelectElement);
  readonly #depth = byId("depth", HTMLSelectElement);
  readonly #showsOwn = byId("hints", HTMLInputElement);
  readonly #games = byId("games", HTMLSelectElement);
  readonly #thoughts = byId("thoughts", HTMLElement);
  readonly #shelf = gameShelf();
  #kept = this.#shelf.resume() ?? freshGame("tic-tac-toe");
  #board: BoardView | undefined;
  /** Counts the positions, so that an answer about an older one is dropped. */
  #position = 0;

  constructor() {
    this.#game.addEventListener("change", () => {
      const { value: game } = this.#game;
      const latest = this.#shelf.list().find(({ content }) => content.game === game);
      if (latest) this.#openSaved(latest.id);
      else this.#start(freshGame(game));
    });
    this.#games.addEventListener("focus", () => this.#listGames());
    this.#games.addEventListener("change", () => this.#openSaved(this.#games.value));
    // The game goes on, and the engine takes over the side that the user leaves.
    this.#seat.addEventListener("change", () => this.#change({ seat: this.#seat.selectedIndex }));
    this.#opponent.addEventListener("change", () =>
      this.#change({ opponent: this.#opponent.value === "mcts" ? "mcts" : "ai" }),
    );
    this.#depth.addEventListener("change", () =>
      this.#change({ depth: Number(this.#depth.value) }),
    );
    this.#showsOwn.addEventListener("change", () => this.#change({}));
    onClick("new-game", () => {
      const game = { ...this.#kept, seed: freshSeed(), moves: [] };
      if (this.#kept.moves.length > 0) this.#start(game);
      else this.#change(game);
    });
    onClick("take-back", () => {
      const last = this.#lastOwn();
      if (last >= 0) this.#change({ moves: this.#kept.moves.slice(0, last) });
    });
  }

  open(): void {
    if (!this.#board) this.#show();
  }

  /** The index of the user's last move, or -1 if they have made none. */
  #lastOwn(): number {
    return (
      this.#board?.log.findLastIndex(({ mover, asked }) => asked && mover === this.#kept.seat) ?? -1
    );
  }

  #openSaved(id: string): void {
    this.#kept = this.#shelf.open(id) ?? this.#kept;
    this.#thoughts.replaceChildren();
    this.#show();
  }

  #start(game: SavedGame): void {
    this.#shelf.close();
    this.#change(game);
  }

  /** Takes a change that the user makes, after which the engine's opinion no longer fits. */
  #change(change: Partial<SavedGame>): void {
    this.#thoughts.replaceChildren();
    this.#save(change);
  }

  #save(change: Partial<SavedGame>): void {
    this.#kept = { ...this.#kept, ...change };
    this.#shelf.save(this.#kept);
    this.#show();
  }

  #show(): void {
    this.#listGames();
    this.#engine.stop();
    this.#advance(++this.#position).catch((error: unknown) => {
      if (faultOf(error) !== STOPPED) this.#thoughts.replaceChildren(complaint(faultOf(error)));
    });
  }

  #listGames(): void {
    const ownId = this.#shelf.current?.id ?? "";
    const all = this.#shelf.list();
    const played = all.filter(({ id, content }) => id === ownId || content.moves.length > 0);
    const options = played.map(({ id, savedAt, content: { game, moves } }) => {
      const count = `${String(moves.length)} ${moves.length === 1 ? "move" : "moves"}`;
      return new Option(`${game}, ${count} (${whenSaved(savedAt)})`, id);
    });
    this.#games.replaceChildren(...options);
    this.#games.value = ownId;
    byId("saved-games", HTMLElement).hidden = played.every(({ id }) => id === ownId);
  }

  /** Makes the move `label`, unless the game has left `position` by now. */
  #move(position: number, label: string, isOwn: boolean): void {
    if (position !== this.#position) return;
    const moves = [...this.#kept.moves, label];
    if (isOwn) this.#change({ moves });
    else this.#save({ moves });
  }

  async #advance(position: number): Promise<void> {
    const game = this.#kept;
    const board = await this.#engine.ask("board", game);
    if (position !== this.#position) return;
    const isAsked = board.turn?.mover === game.seat && !mustPass(board);
    this.#draw(board, isAsked ? (label): void => this.#move(position, label, true) : undefined);
    if (!board.turn || (isAsked && !this.#showsOwn.checked)) return;
    const delay = board.turn.mover === game.seat ? PAUSE.own : PAUSE.other;
    const pause = new Promise((done) => setTimeout(done, delay));
    const thoughts = mustPass(board) ? null : await this.#engine.ask("think", game);
    if (thoughts && position === this.#position) this.#tell(board, thoughts, isAsked);
    await pause;
    if (!isAsked) this.#move(position, thoughts?.best ?? "pass", false);
  }

  #draw(board: BoardView, choose: ((label: string) => void) | undefined): void {
    const { game, seat, depth, opponent } = this.#kept;
    const { players, turn } = board;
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
    byId("turn", HTMLElement).textContent = headline(board, seat);
    byId("ludo-rules", HTMLElement).hidden = game !== "ludo";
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
    { mover, best, moves, scale, work }: EngineThoughts,
    isOwn: boolean,
  ): void {
    const title = isOwn
      ? "What the engine thinks of your moves"
      : `What the engine thought of ${players[mover] ?? ""}'s moves`;
    this.#thoughts.replaceChildren(
      make("h2", "", title),
      make("table", "", ...moves.map((move) => opinionRow(move, best))),
      make("p", "role-faint", scale),
      make("p", "role-faint", work),
    );
  }
}

function mustPass({ turn }: BoardView): boolean {
  return turn?.moves[0]?.label === "pass";
}

/** Whose turn it is or who has won, as the player in `seat` is told. */
function headline(board: BoardView, seat: number): string {
  const { players, turn, winner } = board;
  if (!turn) {
    if (winner === null) return "It is a draw.";
    return winner === seat ? "You win!" : `${players[winner] ?? ""} wins.`;
  }
  const name = players[turn.mover] ?? "";
  const roll = turn.roll ? ` The die shows ${String(turn.roll)}.` : "";
  const isOwn = turn.mover === seat;
  if (mustPass(board))
    return `${isOwn ? "You have" : `${name} has`} no move, and must pass.${roll}`;
  return (isOwn ? `Your move, ${name}.` : `${name} is to move.`) + roll;
}

function opinionRow({ label, name, opinion }: MoveOpinion, best: string): HTMLElement {
  const isBest = label === best;
  const cells = [name, opinion, isBest ? "its choice" : ""].map((text) => make("td", "", text));
  return make("tr", isBest ? "role-best" : "", ...cells);
}

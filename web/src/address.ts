/** The page's address, which is a link to what it shows. For an exercise it is the link that Share gives. */
import { BLANK, type State, fromHash, toHash } from "./state.ts";
import { merged } from "./storage.ts";

/** Browsers limit how often a page may change its address, so it waits this many milliseconds. */
const DELAY = 350;

/**
 * Safari allows 100 changes of the address in this many milliseconds. Delayed writes use at most
 * 58 of them, since an exercise changes the address twice. So `hurry` may use `SPARE_CHANGES`.
 */
const LIMIT_PERIOD = 10_000;
const SPARE_CHANGES = 40;

interface HistoryEntry {
  /** The document that the page had open when it wrote this entry. It is empty for a link. */
  id: string;
  state: State | null;
}

/** Gives an exercise without the rest of its text, or `null` if that cannot be done. */
export type ExerciseStripper = (state: State) => Promise<State | null>;

export class Address {
  /** Counts the times that the address is read or written, so that a late link is known as such. */
  #uses = 0;
  #unwritten: { id: string; state: State } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** When the address was last changed, the latest first. It holds up to `SPARE_CHANGES` times. */
  #changeTimes: number[] = [];

  constructor(private readonly strip: ExerciseStripper) {
    addEventListener("pagehide", () => this.flush());
  }

  /** Forgets any change that has not reached the address, since that is another by now. */
  read(): HistoryEntry {
    this.#uses += 1;
    this.#unwritten = undefined;
    const { id, state } = merged({ id: "", state: {} }, history.state);
    // The entry has the state even if that is too long for a link.
    return { id, state: "code" in state ? merged(BLANK, state) : fromHash(location.hash) };
  }

  write(id: string, state: State): void {
    this.#unwritten = { id, state };
    this.#timer ??= setTimeout(() => this.flush(), DELAY);
  }

  /** Writes a waiting change at once, unless that would come near the browser's limit. */
  hurry(): void {
    const oldest = this.#changeTimes[SPARE_CHANGES - 1];
    if (oldest === undefined || performance.now() - oldest > LIMIT_PERIOD) this.flush();
  }

  flush(): void {
    const entry = this.#unwritten;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#unwritten = undefined;
    if (!entry) return;
    this.#uses += 1;
    if (entry.state.tab === "practise") void this.#showExercise(entry.id, entry.state);
    else this.#replace(entry, toHash(entry.state) ?? "#");
  }

  /** The text may hold the answer, so the address is empty until the engine has stripped it. */
  async #showExercise(id: string, state: State): Promise<void> {
    const use = this.#uses;
    this.#replace({ id, state }, "#");
    const bare = await this.strip(state).catch(() => null);
    const isOvertaken = use !== this.#uses || location.hash !== "";
    if (bare && !isOvertaken) this.#replace({ id, state }, toHash(bare) ?? "#");
  }

  #replace(entry: HistoryEntry, hash: string): void {
    this.#changeTimes = [performance.now(), ...this.#changeTimes].slice(0, SPARE_CHANGES);
    history.replaceState(entry, "", hash);
  }
}

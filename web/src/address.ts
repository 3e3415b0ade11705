/** The page's address, which is always a link to what it shows. */
import { BLANK, type State, fromHash, toHash } from "./state.ts";
import { merged } from "./storage.ts";

/** Browsers limit how often a page may change its address, so it waits this many milliseconds. */
const DELAY = 350;

interface HistoryEntry {
  /** The document that the page had open when it wrote this entry. It is empty for a link. */
  id: string;
  state: State | null;
}

export class Address {
  #unwritten: { id: string; state: State } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    addEventListener("pagehide", () => this.flush());
  }

  /** Forgets any change that has not reached the address, since that is another by now. */
  read(): HistoryEntry {
    this.#unwritten = undefined;
    const { id, state } = merged({ id: "", state: {} }, history.state);
    // The entry has the state even if that is too long for a link.
    return { id, state: "code" in state ? merged(BLANK, state) : fromHash(location.hash) };
  }

  write(id: string, state: State): void {
    this.#unwritten = { id, state };
    this.#timer ??= setTimeout(() => this.flush(), DELAY);
  }

  flush(): void {
    const entry = this.#unwritten;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#unwritten = undefined;
    if (entry) history.replaceState(entry, "", toHash(entry.state) ?? "#");
  }
}

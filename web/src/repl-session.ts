/**
 * The definitions of the REPL, kept across Stop and reloads without running the past again.
 *
 * After each entry the engine's memory is copied. Stop goes back to that copy, and so does a reload
 * if the browser has kept it. Otherwise a script of the definitions is run, and what it cannot
 * bring back is named.
 */
import { Engine, STOPPED, faultOf } from "./engine.ts";
import { findImage, storeImage } from "./memory-store.ts";
import type { EngineEvent, EnterRequest, ReplState, TextFile } from "./protocol.ts";
import { type Saved, Shelf, freshId } from "./shelf.ts";
import { keep, migrateOnce, recall, remove } from "./storage.ts";

export interface SavedSession extends ReplState {
  files: TextFile[];
  /** Names the copy of the memory that goes with this state. */
  stamp: string;
  /** Storage of version 1 has no script, only the entries that made the session. */
  entries: string[];
}

const BLANK: SavedSession = {
  names: [],
  settings: [],
  script: "",
  gaps: [],
  isPlaying: false,
  files: [],
  stamp: "",
  entries: [],
};

/** The most characters of an entry that a sentence quotes. */
const QUOTED = 60;

export class ReplSession {
  readonly engine = new Engine();
  readonly #shelf = new Shelf("sessions", BLANK);
  #saved: SavedSession;
  /** Settles once the engine holds the saved session. */
  #ready: Promise<void> | undefined;
  /** Whether the engine lacks some of the saved session, which must then not be saved over. */
  #isIncomplete = false;

  /** @param tell Shows a sentence about the session to the user. */
  constructor(private readonly tell: (sentence: string) => void) {
    migrateOnce("repl", () => {
      const old = recall("repl", { entries: [] as string[], files: [] as TextFile[] });
      const isEmpty = old.entries.length + old.files.length === 0;
      return !isEmpty && this.#shelf.adopt("version-1", { ...BLANK, ...old });
    });
    this.#saved = this.#shelf.resume() ?? BLANK;
  }

  get isPlaying(): boolean {
    return this.#saved.isPlaying;
  }

  get settings(): string[] {
    return this.#saved.settings;
  }

  get id(): string {
    return this.#shelf.current?.id ?? "";
  }

  list(): Saved<SavedSession>[] {
    return this.#shelf.list();
  }

  /** Leaves this session on the shelf, and goes to another. With no such `id`, that is a new one. */
  switchTo(id: string): void {
    const found = this.#shelf.open(id);
    if (!found) this.#shelf.close();
    this.#saved = found ?? BLANK;
    this.#ready = undefined;
    this.#isIncomplete = false;
    this.engine.restart();
    this.engine.image = undefined;
  }

  forget(): void {
    this.#shelf.remove(this.id);
    this.switchTo("");
  }

  /** Brings the engine to the saved state, unless it is there. */
  ready(): Promise<void> {
    this.#ready ??= this.#resume().catch((error: unknown) => {
      this.#ready = undefined;
      throw error;
    });
    return this.#ready;
  }

  async enter(request: EnterRequest, onevent: (event: EngineEvent) => void): Promise<void> {
    await this.ready();
    const written: TextFile[] = [];
    keep("running", { text: request.text }, "tab");
    try {
      const state = await this.engine.ask("enter", request, (event) => {
        if ("file" in event && event.file.name.endsWith(".lmx")) written.push(event.file);
        onevent(event);
      });
      if (!request.isExample) await this.#save(state, written);
    } finally {
      remove("running", "tab");
    }
  }

  /** Shows the game that waits for a move, if there is one. */
  async showGame(onevent: (event: EngineEvent) => void): Promise<void> {
    if (!this.isPlaying) return;
    this.tell("A game still waits for your move. Enter quit to end it.");
    try {
      await this.engine.ask("showGame", null, onevent);
    } finally {
      // A user's function may draw the board, so the engine goes back to the copy of its memory.
      this.engine.restart();
    }
  }

  /** Makes a file known to `:load` and `load-tree`. */
  async addFile(file: TextFile): Promise<void> {
    await this.ready();
    await this.#save(await this.engine.ask("restore", { files: [file], script: "" }), [file]);
  }

  async #save(state: ReplState, newFiles: TextFile[]): Promise<void> {
    const files = new Map([...this.#saved.files, ...newFiles].map((file) => [file.name, file]));
    this.#saved = { ...state, files: [...files.values()], stamp: freshId(), entries: [] };
    if (this.#isIncomplete) this.#shelf.create(this.#saved);
    else if (this.#shelf.save(this.#saved))
      this.tell("Another tab has gone on with this session, so this tab now has its own.");
    this.#isIncomplete = false;
    if (this.engine.image) await storeImage(this.#saved.stamp, this.engine.image);
  }

  async #resume(): Promise<void> {
    const saved = this.#saved;
    const { text } = recall("running", { text: "" }, "tab");
    remove("running", "tab");
    if (text) this.tell(`${quoted(text)} was still running, so nothing of it is kept.`);

    const image = saved.stamp ? await findImage(saved.stamp) : undefined;
    if (image) {
      this.engine.image = image;
      if (saved.names.length > 0) this.tell(`These are defined as before: ${listed(saved.names)}.`);
      // The tab that made this copy may replace it, so this tab keeps one of its own.
      return storeImage(saved.stamp, image);
    }
    await this.engine.ask("restore", { files: [...BUNDLED.scripts, ...saved.files], script: "" });
    if (saved.entries.length > 0) await this.#runEntries(saved.entries);
    else await this.#runScript(saved);
  }

  async #runScript({ script, names, gaps, isPlaying }: SavedSession): Promise<void> {
    this.#saved = { ...this.#saved, isPlaying: false };
    if (isPlaying) this.tell("The game that was being played here is lost.");
    try {
      await this.engine.ask("restore", { files: [], script });
    } catch (error) {
      this.#isIncomplete = true;
      this.#saved = { ...this.#saved, settings: [] };
      const why = faultOf(error).message;
      return this.tell(
        `These could not be defined again (${why}): ${listed(names)}. ` +
          "They are lost here, but their session stays on the list.",
      );
    }
    if (names.length > 0) this.tell(`These were defined again from their text: ${listed(names)}.`);
    if (gaps.length > 0) this.tell(["These values are lost, or may differ:", ...gaps].join("\n"));
  }

  /** Makes the session from its entries, once. Stop skips the one that is running. */
  async #runEntries(entries: string[]): Promise<void> {
    this.tell(
      "An earlier version of this page saved your entries, and not their values, so they run " +
        "once more. A value may differ if it depends on a time limit, or on a file that has changed.",
    );
    let state: ReplState | undefined;
    for (const script of entries) {
      try {
        state = await this.engine.ask("restore", { files: [], script });
      } catch (error) {
        this.#isIncomplete = true;
        const fault = faultOf(error);
        const why = fault === STOPPED ? "was skipped" : `has failed (${fault.message})`;
        this.tell(
          `${quoted(script)} ${why}. What it defined is lost, and later values may differ.`,
        );
      }
    }
    if (state) await this.#save(state, []);
  }
}

function quoted(entry: string): string {
  const line = entry.replace(/\s+/g, " ");
  return `“${line.length > QUOTED ? `${line.slice(0, QUOTED)}…` : line}”`;
}

function listed(names: string[]): string {
  return names.join(", ");
}

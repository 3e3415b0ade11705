/**
 * Saved work of one kind, such as trees or games, as a list of documents.
 *
 * Each document has a storage key of its own, and each tab remembers which one it has open. A tab
 * never writes over what another has saved: if its document has changed under it, it saves a copy.
 */
import { keep, keysFrom, merged, recall, remove } from "./storage.ts";

export interface Saved<T> {
  id: string;
  /** Changes at each save, so that a tab can tell whether another has saved since. */
  revision: string;
  /** When it was last saved, in milliseconds since 1970. */
  savedAt: number;
  content: T;
}

export class Shelf<T extends object> {
  /** The document that this tab has open, as this tab last saw it. */
  #open: Saved<T> | undefined;
  /** The last document that this visit took over from an older release. */
  #adopted: Saved<T> | undefined;
  #isResumable = true;

  /** @param blank Gives the fields that a stored document lacks. */
  constructor(
    private readonly kind: string,
    private readonly blank: T,
  ) {}

  get current(): Saved<T> | undefined {
    return this.#open;
  }

  /** Whether the browser has kept what `resume` needs after a reload. */
  get isResumable(): boolean {
    return this.#isResumable;
  }

  /** All the documents, the latest first. */
  list(): Saved<T>[] {
    const prefix = this.#key("");
    const all = keysFrom(prefix).flatMap((key) => this.find(key.slice(prefix.length)) ?? []);
    return all.sort((a, b) => b.savedAt - a.savedAt);
  }

  find(id: string): Saved<T> | undefined {
    const found = recall(this.#key(id), { revision: "", savedAt: 0, content: {} });
    if (!found.revision) return undefined;
    return { ...found, id, content: merged(this.blank, found.content) };
  }

  /**
   * Opens what this tab had open before a reload, as it was then, even if another tab has changed
   * it since. A new tab opens the latest document, if there is one.
   */
  resume(): T | undefined {
    const own = recall(this.kind, { id: "", revision: "", savedAt: 0, content: {} }, "tab");
    if (own.id) return this.#show({ ...own, content: merged(this.blank, own.content) });
    const latest = this.#adopted ?? this.list()[0];
    return latest && this.#show(latest);
  }

  open(id: string): T | undefined {
    const found = this.find(id);
    return found && this.#show(found);
  }

  /** Saves `content` as a new document, and opens that. */
  create(content: T): void {
    this.#write(freshId(), content);
  }

  /**
   * Saves what an older release has stored, unless there is a document with this `id` already.
   * It gives false if the browser refuses. `resume` opens the document all the same.
   */
  adopt(id: string, content: T): boolean {
    if (this.find(id)) return true;
    const { saved, isKept } = this.#store(id, content);
    this.#adopted = saved;
    return isKept;
  }

  /** Saves a change to the open document. It gives true if that had to become a copy. */
  save(content: T): boolean {
    const open = this.#open;
    if (open && JSON.stringify(content) === JSON.stringify(open.content)) return false;
    const stored = open && this.find(open.id);
    const isTaken = stored !== undefined && stored.revision !== open?.revision;
    this.#write(open && !isTaken ? open.id : freshId(), content);
    return isTaken;
  }

  remove(id: string): void {
    remove(this.#key(id));
    if (id === this.#open?.id) this.close();
  }

  /** Leaves the open document, so that the next save makes a new one. */
  close(): void {
    this.#open = undefined;
    remove(this.kind, "tab");
  }

  #write(id: string, content: T): void {
    const { saved, isKept } = this.#store(id, content);
    // If the browser refuses, the revision in its storage is still the old one.
    const revision = isKept ? saved.revision : (this.#open?.revision ?? "");
    this.#show({ ...saved, revision });
  }

  /** Puts `content` into the browser's storage as a new revision. The browser may refuse it. */
  #store(id: string, content: T): { saved: Saved<T>; isKept: boolean } {
    const stored = { revision: freshId(), savedAt: Date.now(), content };
    const isKept = keep(this.#key(id), stored);
    return { saved: { ...stored, id }, isKept };
  }

  #show(saved: Saved<T>): T {
    // A copy, so that a change that the caller makes in place is seen as a change.
    this.#open = structuredClone(saved);
    this.#isResumable = keep(this.kind, saved, "tab");
    return saved.content;
  }

  #key(id: string): string {
    return `${this.kind}/${id}`;
  }
}

export function freshId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

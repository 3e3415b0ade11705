/**
 * Copies of the engine's memory that outlast a reload, in IndexedDB.
 *
 * They are only a cache. A browser may refuse or drop them, and another build of the engine cannot
 * use them. The REPL then falls back on its script.
 */
import type { MemoryImage } from "./memory.ts";
import { freshId } from "./shelf.ts";
import { keep, recall } from "./storage.ts";

const STORE = "memories";

/** Each tab has one copy, and so many of the latest tabs keep theirs. */
const MAX_COPIES = 8;

const MAX_BYTES = 256 << 20;

interface StoredImage extends Omit<MemoryImage, "bytes"> {
  tab: string;
  /** Names the state of the REPL that this is a copy of. */
  stamp: string;
  build: string;
  savedAt: number;
  /** A blob is read only when it is asked for. */
  bytes: Blob;
}

let database: Promise<IDBDatabase> | undefined;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = (): void => resolve(request.result);
    request.onerror = (): void => reject(request.error ?? new Error("IndexedDB has failed"));
  });
}

function openDatabase(): Promise<IDBDatabase> {
  const request = indexedDB.open("lazymax", 1);
  request.onupgradeneeded = (): void =>
    void request.result.createObjectStore(STORE, { keyPath: "tab" });
  return settled(request);
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  database ??= openDatabase();
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

function tabId(): string {
  const own = recall("tab", { id: freshId() }, "tab");
  keep("tab", own, "tab");
  return own.id;
}

/** Keeps `image` in place of this tab's earlier one, if the browser lets it. */
export async function storeImage(stamp: string, image: MemoryImage): Promise<void> {
  if (image.bytes.byteLength > MAX_BYTES) return;
  try {
    const store = await openStore("readwrite");
    const ended = new Promise((resolve) => {
      store.transaction.oncomplete = store.transaction.onabort = resolve;
    });
    const bytes = new Blob([image.bytes]);
    const own = { ...image, bytes, stamp, tab: tabId(), build: BUNDLED.build, savedAt: Date.now() };
    store.put(own satisfies StoredImage);
    const all = (await settled(store.getAll())) as StoredImage[];
    const latestFirst = all.sort((a, b) => b.savedAt - a.savedAt);
    for (const old of latestFirst.slice(MAX_COPIES)) store.delete(old.tab);
    await ended;
  } catch {
    // The script is there for this case.
  }
}

export async function findImage(stamp: string): Promise<MemoryImage | undefined> {
  try {
    const all = (await settled((await openStore("readonly")).getAll())) as StoredImage[];
    const found = all.find((stored) => stored.stamp === stamp && stored.build === BUNDLED.build);
    return (
      found && { size: found.size, pages: found.pages, bytes: await found.bytes.arrayBuffer() }
    );
  } catch {
    return undefined;
  }
}

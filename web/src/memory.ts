/**
 * A copy of the engine's memory. Between two requests the memory is all the state that the engine
 * has, so a new worker that is given a copy goes on exactly where the old one was.
 */

/** WebAssembly's unit of memory, in bytes. */
const PAGE = 65_536;

export interface MemoryImage {
  /** The size of the memory, in pages. */
  size: number;
  /** The numbers of the pages that are not all zeros. Most of the stack's are. */
  pages: number[];
  /** Those pages, one after another. */
  bytes: ArrayBuffer;
}

export function copyOf({ buffer }: WebAssembly.Memory): MemoryImage {
  const size = buffer.byteLength / PAGE;
  const pages = Array.from({ length: size }, (_, page) => page).filter((page) =>
    isUsed(new Int32Array(buffer, page * PAGE, PAGE / 4)),
  );
  const bytes = new Uint8Array(pages.length * PAGE);
  pages.forEach((page, at) => bytes.set(new Uint8Array(buffer, page * PAGE, PAGE), at * PAGE));
  return { size, pages, bytes: bytes.buffer };
}

function isUsed(words: Int32Array): boolean {
  for (const word of words) if (word !== 0) return true;
  return false;
}

/** `memory` must be that of a fresh instance of the same build of the engine. */
export function restore(memory: WebAssembly.Memory, { size, pages, bytes }: MemoryImage): void {
  new Uint8Array(memory.buffer).fill(0);
  memory.grow(size - memory.buffer.byteLength / PAGE);
  const target = new Uint8Array(memory.buffer);
  pages.forEach((page, at) => target.set(new Uint8Array(bytes, at * PAGE, PAGE), page * PAGE));
}

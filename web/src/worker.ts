/** Runs the engine off the page's thread. It is sent the module first, and then requests. */
import { type MemoryImage, copyOf, restore } from "./memory.ts";
import type { WorkerOrder, WorkerStart } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(): void;
}

let engine: Promise<Exports> | undefined;

async function instantiate({ module, image }: WorkerStart): Promise<Exports> {
  const instance = await WebAssembly.instantiate(module, {
    page: {
      now: () => performance.now(),
      emit: (start: number, length: number) => postMessage(textAt(exports.memory, start, length)),
    },
  });
  const exports = instance.exports as unknown as Exports;
  if (image) restore(exports.memory, image);
  return exports;
}

function textAt(memory: WebAssembly.Memory, start: number, length: number): string {
  return new TextDecoder().decode(new Uint8Array(memory.buffer, start >>> 0, length));
}

async function answer({ request, copiesMemory }: WorkerOrder): Promise<void> {
  const exports = await engine;
  if (!exports) return;
  const bytes = new TextEncoder().encode(request);
  const start = exports.reserve(bytes.length) >>> 0;
  new Uint8Array(exports.memory.buffer, start, bytes.length).set(bytes);
  exports.answer();
  if (!copiesMemory) return;
  // If there is no room for the copy, this fails like a trap, and the request is taken back.
  const image: MemoryImage = copyOf(exports.memory);
  postMessage(image, { transfer: [image.bytes] });
}

onmessage = ({ data }: MessageEvent<WorkerStart | WorkerOrder>): void => {
  if ("module" in data) engine = instantiate(data);
  else answer(data).catch((error: unknown) => postMessage(JSON.stringify({ trap: String(error) })));
};

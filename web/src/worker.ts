/** Runs the engine off the page's thread. It is sent the module first, and then requests. */

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(): void;
}

let engine: Promise<Exports> | undefined;

async function instantiate(module: WebAssembly.Module): Promise<Exports> {
  const emit = (start: number, length: number): void => {
    postMessage(
      new TextDecoder().decode(new Uint8Array(exports.memory.buffer, start >>> 0, length)),
    );
  };
  const instance = await WebAssembly.instantiate(module, {
    page: { now: () => performance.now(), emit },
  });
  const exports = instance.exports as unknown as Exports;
  return exports;
}

async function answer(request: string): Promise<void> {
  const exports = await engine;
  if (!exports) return;
  const bytes = new TextEncoder().encode(request);
  const start = exports.reserve(bytes.length) >>> 0;
  new Uint8Array(exports.memory.buffer, start, bytes.length).set(bytes);
  exports.answer();
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data !== "string") engine = instantiate(data);
  else answer(data).catch((error: unknown) => postMessage(JSON.stringify({ trap: String(error) })));
};

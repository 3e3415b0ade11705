/** What the engine is asked, and what it answers. The types are generated from the crate's own. */
import type { MemoryImage } from "./memory.ts";
import type { EngineMessage, PageRequest, PageResponse } from "./protocol.generated.ts";

export type * from "./protocol.generated.ts";

/** Each member of a generated union is an object with one key, which names its kind. */
type KindOf<Union> = Union extends unknown ? keyof Union : never;

/** What the member of this kind holds under its key. */
type Contents<Union, Kind extends string> = Union extends Record<Kind, infer Held> ? Held : never;

/** The name of a request, such as "watch". */
export type Operation = KindOf<PageRequest>;

export type RequestOf<Op extends Operation> = Contents<PageRequest, Op>;

export type AnswerOf<Op extends Operation> = Contents<PageResponse, Op>;

/** What the engine says while it works on a request. */
export type EngineEvent = Exclude<EngineMessage, { answer: unknown } | { fault: unknown }>;

/** What a worker posts. A trap means that the module has failed, and cannot go on. */
export type WorkerMessage = EngineMessage | { trap: string };

/** The first message to a worker. With an `image`, it goes on where another has stopped. */
export interface WorkerStart {
  module: WebAssembly.Module;
  image: MemoryImage | undefined;
}

/** Any later message. With `copiesMemory`, the worker posts a `MemoryImage` after its answer. */
export interface WorkerOrder {
  request: string;
  copiesMemory: boolean;
}

/** The engine in a worker. Requests wait their turn. Only ending the worker stops one. */
import type { MemoryImage } from "./memory.ts";
import type {
  AnswerOf,
  EngineEvent,
  Operation,
  PageFault,
  RequestOf,
  WorkerMessage,
  WorkerOrder,
  WorkerStart,
} from "./protocol.ts";

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(BUNDLED.engine);
  const zipped = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([zipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const script = URL.createObjectURL(new Blob([BUNDLED.worker], { type: "text/javascript" }));

/** Why a request has no answer. */
export class Refusal extends Error {
  constructor(readonly fault: PageFault) {
    super(fault.message);
  }
}

export const STOPPED: PageFault = { message: "interrupted" };

export function faultOf(error: unknown): PageFault {
  return error instanceof Refusal ? error.fault : { message: String(error) };
}

function trapped(trap: string): PageFault {
  const what = /stack|recursion/i.test(trap) ? "the browser's stack" : "memory, or has failed";
  return {
    message: `the engine has run out of ${what}`,
    hint: "it has been restarted, and your text and definitions are kept",
  };
}

/** A request as JSON. Half a character is replaced, because the engine could not read it. */
function encoded<Op extends Operation>(op: Op, request: RequestOf<Op>): string {
  return JSON.stringify({ [op]: request }, (_, value: unknown) =>
    typeof value === "string" ? value.toWellFormed() : value,
  );
}

function ignore(): void {
  // Nobody waits for this.
}

/** The requests that change the REPL's session. The worker's memory is copied after each. */
const LASTING: Operation[] = ["enter", "restore"];

type Outcome = Extract<WorkerMessage, { answer: unknown } | { fault: unknown }>;

/** A request that has been made, and those who wait for it. */
interface Job extends WorkerOrder {
  onevent: (event: EngineEvent) => void;
  resolve: (answer: Record<string, unknown>) => void;
  reject: (refusal: Refusal) => void;
  /** How it has ended, while the copy of the memory is still to come. */
  outcome?: Outcome;
}

export class Engine {
  /** The memory after the last request that changed the session. A new worker starts from it. */
  image: MemoryImage | undefined;
  #worker: Worker | undefined;
  /** The requests in their order. The first one is running. */
  #jobs: Job[] = [];
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  /** @param timeLimit The milliseconds after which a request is given up, if any. */
  constructor(private readonly timeLimit?: number) {}

  async ask<Op extends Operation>(
    op: Op,
    request: RequestOf<Op>,
    onevent: Job["onevent"] = ignore,
  ): Promise<AnswerOf<Op>> {
    const module = await compiled;
    const order = { request: encoded(op, request), copiesMemory: LASTING.includes(op) };
    const answer = await new Promise<Record<string, unknown>>((resolve, reject) => {
      this.#jobs.push({ ...order, onevent, resolve, reject });
      if (this.#jobs.length === 1) this.#next(module);
    });
    return answer[op] as AnswerOf<Op>;
  }

  /** Gives up every request. */
  stop(): void {
    if (this.#jobs.length > 0) this.restart();
  }

  /** Gives up every request, and replaces the worker even if it is idle. */
  restart(fault: PageFault = STOPPED): void {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#jobs.splice(0)) job.reject(new Refusal(fault));
  }

  #next(module: WebAssembly.Module): void {
    const [job] = this.#jobs;
    if (!job) return;
    this.#worker ??= this.#startWorker(module);
    const late = {
      message: "this takes too long to draw",
      hint: "run it in the REPL, which can wait",
    };
    if (this.timeLimit) this.#watchdog = setTimeout(() => this.#fail(module, late), this.timeLimit);
    const order: WorkerOrder = { request: job.request, copiesMemory: job.copiesMemory };
    this.#worker.postMessage(order);
  }

  #startWorker(module: WebAssembly.Module): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<string | MemoryImage>): void => {
      if (worker !== this.#worker) return;
      if (typeof data === "string") return this.#take(module, JSON.parse(data) as WorkerMessage);
      this.image = data;
      this.#finish(module);
    };
    const start: WorkerStart = { module, image: this.image };
    worker.postMessage(start);
    return worker;
  }

  /** Gives up the running request, and goes on with the others in a new worker. */
  #fail(module: WebAssembly.Module, fault: PageFault): void {
    const others = this.#jobs.splice(1);
    this.restart(fault);
    this.#jobs = others;
    this.#next(module);
  }

  #take(module: WebAssembly.Module, message: WorkerMessage): void {
    const [job] = this.#jobs;
    if (!job) return;
    if ("trap" in message) return this.#fail(module, trapped(message.trap));
    if (!("answer" in message || "fault" in message)) return job.onevent(message);
    job.outcome = message;
    if (!job.copiesMemory) this.#finish(module);
  }

  /** Ends the running request with its outcome, and starts the next. */
  #finish(module: WebAssembly.Module): void {
    clearTimeout(this.#watchdog);
    const job = this.#jobs.shift();
    if (job?.outcome && "fault" in job.outcome) job.reject(new Refusal(job.outcome.fault));
    else if (job?.outcome && "answer" in job.outcome) job.resolve(job.outcome.answer);
    this.#next(module);
  }
}

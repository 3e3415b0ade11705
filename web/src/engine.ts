/** The engine in a worker. Requests wait their turn. Only ending the worker stops one. */
import type {
  AnswerOf,
  EngineEvent,
  Operation,
  PageFault,
  RequestOf,
  WorkerMessage,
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

/** A request that has been made, and those who wait for it. */
interface Job {
  request: string;
  onevent: (event: EngineEvent) => void;
  resolve: (answer: Record<string, unknown>) => void;
  reject: (refusal: Refusal) => void;
}

export class Engine {
  /** The request that a new worker is given first, to bring it up to date. */
  restore: (() => RequestOf<"restore">) | undefined;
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
    const answer = await new Promise<Record<string, unknown>>((resolve, reject) => {
      this.#jobs.push({ request: encoded(op, request), onevent, resolve, reject });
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
    if (this.#jobs.length === 0) return;
    this.#worker ??= this.#startWorker(module);
    const late = {
      message: "this takes too long to draw",
      hint: "run it in the REPL, which can wait",
    };
    if (this.timeLimit) this.#watchdog = setTimeout(() => this.#fail(module, late), this.timeLimit);
    this.#worker.postMessage(this.#jobs[0]?.request);
  }

  /** Makes a new worker, and puts the request that brings it up to date before all others. */
  #startWorker(module: WebAssembly.Module): Worker {
    const worker = new Worker(script);
    worker.onmessage = ({ data }: MessageEvent<string>): void => {
      if (worker === this.#worker) this.#take(module, JSON.parse(data) as WorkerMessage);
    };
    worker.postMessage(module);
    if (this.restore) {
      const request = encoded("restore", this.restore());
      this.#jobs.unshift({ request, onevent: ignore, resolve: ignore, reject: ignore });
    }
    return worker;
  }

  /** Gives up the running request, and goes on with the others in a new worker. */
  #fail(module: WebAssembly.Module, fault: PageFault): void {
    const others = this.restore ? [] : this.#jobs.splice(1);
    this.restart(fault);
    this.#jobs = others;
    this.#next(module);
  }

  #take(module: WebAssembly.Module, message: WorkerMessage): void {
    if ("trap" in message) return this.#fail(module, trapped(message.trap));
    if (!("answer" in message || "fault" in message)) return this.#jobs[0]?.onevent(message);
    clearTimeout(this.#watchdog);
    const job = this.#jobs.shift();
    if ("fault" in message) job?.reject(new Refusal(message.fault));
    else job?.resolve(message.answer);
    this.#next(module);
  }
}

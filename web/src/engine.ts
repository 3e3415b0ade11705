/** The engine in a worker. Requests wait their turn, and the only way to stop one is to end the worker. */
import type { Events, Fault, Message, Requests } from "./protocol.ts";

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
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export const STOPPED: Fault = { message: "interrupted" };

export function faultOf(error: unknown): Fault {
  return error instanceof Refusal ? error.fault : { message: String(error) };
}

function trapped(trap: string): Fault {
  const what = /stack|recursion/i.test(trap) ? "the browser's stack" : "memory, or has failed";
  return { message: `the engine has run out of ${what}`, hint: "it has been restarted, and your text and definitions are kept" };
}

interface Job {
  request: string;
  onevent: (events: Events) => void;
  resolve: (answer: unknown) => void;
  reject: (refusal: Refusal) => void;
}

export class Engine {
  /** The request that a new worker is given first, to bring it up to date. */
  restore: (() => Requests["restore"][0]) | undefined;
  #worker: Worker | undefined;
  /** The first is running. */
  #jobs: Job[] = [];
  #watchdog: ReturnType<typeof setTimeout> | undefined;

  /** @param patience The milliseconds after which a request is given up, if any. */
  constructor(private readonly patience?: number) {}

  async ask<Op extends keyof Requests>(
    op: Op,
    request: Requests[Op][0],
    onevent: Job["onevent"] = () => undefined,
  ): Promise<Requests[Op][1]> {
    const module = await compiled;
    return new Promise<unknown>((resolve, reject) => {
      // JSON has no spelling for half a character that the engine would read.
      const whole = (_: string, value: unknown): unknown => (typeof value === "string" ? value.toWellFormed() : value);
      this.#jobs.push({ request: JSON.stringify({ op, ...request }, whole), onevent, resolve, reject });
      if (this.#jobs.length === 1) this.#next(module);
    }) as Promise<Requests[Op][1]>;
  }

  /** Gives up every request. */
  stop(): void {
    if (this.#jobs.length > 0) this.restart();
  }

  /** The same, and has even an idle worker replaced. */
  restart(fault: Fault = STOPPED): void {
    clearTimeout(this.#watchdog);
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const job of this.#jobs.splice(0)) job.reject(new Refusal(fault));
  }

  #next(module: WebAssembly.Module): void {
    if (this.#jobs.length === 0) return;
    if (!this.#worker) {
      const worker = (this.#worker = new Worker(script));
      worker.onmessage = ({ data }: MessageEvent<string>): void => {
        if (worker === this.#worker) this.#take(module, JSON.parse(data) as Message);
      };
      worker.postMessage(module);
      const ignore = (): void => undefined;
      const request = this.restore && JSON.stringify({ op: "restore", ...this.restore() });
      if (request) this.#jobs.unshift({ request, onevent: ignore, resolve: ignore, reject: ignore });
    }
    const late = { message: "this takes too long to draw", hint: "run it in the REPL, which can wait" };
    if (this.patience) this.#watchdog = setTimeout(() => this.#fail(module, late), this.patience);
    this.#worker.postMessage(this.#jobs[0]?.request);
  }

  /** Gives up the running request, and goes on with the others in a new worker. */
  #fail(module: WebAssembly.Module, fault: Fault): void {
    const others = this.restore ? [] : this.#jobs.splice(1);
    this.restart(fault);
    this.#jobs = others;
    this.#next(module);
  }

  #take(module: WebAssembly.Module, message: Message): void {
    if (message.trap !== undefined) return this.#fail(module, trapped(message.trap));
    if (!("answer" in message) && !message.fault) return this.#jobs[0]?.onevent(message);
    clearTimeout(this.#watchdog);
    const job = this.#jobs.shift();
    if (message.fault) job?.reject(new Refusal(message.fault));
    else job?.resolve(message.answer);
    this.#next(module);
  }
}

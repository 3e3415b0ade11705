/** The REPL. Its entries are kept, and run again for their definitions whenever its worker is new. */
import { button, byId, complaint, make, onClick, spans, toast } from "./dom.ts";
import { Engine, STOPPED, faultOf } from "./engine.ts";
import { download } from "./files.ts";
import type { EngineEvent, StyledLine, TextFile } from "./protocol.ts";
import { keep, recall } from "./storage.ts";
import { Watch } from "./watch.ts";

/** The most entries that the arrow keys reach. */
const HISTORY = 500;

/** The most outputs on the screen. */
const OUTPUTS = 400;

/** The most lines of one output. */
const LINES = 5000;

export class Repl {
  readonly #engine = new Engine();
  readonly #log = byId("log", HTMLElement);
  readonly #input = byId("entry", HTMLTextAreaElement);
  readonly #offers = byId("offers", HTMLElement);
  readonly #dialog = byId("replay", HTMLDialogElement);
  readonly #watch = new Watch(byId("replayed", HTMLElement), this.#engine);
  readonly #kept = recall("repl", {
    history: [] as string[],
    entries: [] as string[],
    files: [] as TextFile[],
    draft: "",
  });
  /** How far back in the history the input is. */
  #back = 0;
  #entered = 0;
  #isBusy = false;

  constructor() {
    this.#engine.restore = () => ({
      files: [...BUNDLED.scripts, ...this.#kept.files],
      entries: this.#kept.entries,
    });
    this.#type(this.#kept.draft);
    this.#input.addEventListener("keydown", (event) => this.#key(event));
    this.#input.addEventListener("input", () => {
      this.#back = 0;
      this.#kept.draft = this.#input.value;
      this.#type(this.#input.value);
      keep("repl", this.#kept);
    });
    onClick("run", () => this.#submit(false));
    onClick("complete", () => this.#complete());
    onClick("stop", () => this.#engine.stop());
    onClick("help", () => this.enter(":help"));
    onClick("restart", () => this.#restart());
    onClick("close-replay", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => this.#watch.player.pause());
    const menu = byId("scripts", HTMLSelectElement);
    menu.append(...BUNDLED.scripts.map(({ name }) => new Option(name)));
    onClick("run-script", () => {
      const { name = "", text = "" } = BUNDLED.scripts[menu.selectedIndex] ?? {};
      // Typed in, `(ns …)` would give all later entries Clojure's meaning.
      return this.enter(/^\(ns /m.test(text) ? `:load ${JSON.stringify(name)}` : text.trimEnd());
    });
    if (this.#kept.entries.length > 0)
      this.#print(make("p", "role-faint", "Your definitions from last time still hold."));
  }

  /** Makes a file known to `:load` and `load-tree`, and runs it. */
  async load(file: TextFile): Promise<void> {
    this.#remember(file);
    await this.#engine.ask("restore", { files: [file], entries: [] });
    await this.enter(`:load ${JSON.stringify(file.name)}`);
  }

  async enter(text: string): Promise<void> {
    if (this.#isBusy) return toast("The REPL is still at work. Stop ends that.");
    this.#setBusy(true);
    this.#print(make("pre", "echo", text));
    try {
      const request = { text, columns: this.#columns(), number: this.#entered++ };
      const isToKeep = await this.#engine.ask("enter", request, (event) => this.#take(event));
      if (isToKeep) this.#kept.entries.push(text);
    } catch (error) {
      const fault = faultOf(error);
      this.#print(
        complaint(
          fault === STOPPED ? { ...fault, hint: "your earlier definitions are kept" } : fault,
        ),
      );
    }
    keep("repl", this.#kept);
    this.#setBusy(false);
  }

  #setBusy(isBusy: boolean): void {
    const hadFocus = ["run", "stop"].includes(document.activeElement?.id ?? "");
    this.#isBusy = isBusy;
    byId("run", HTMLElement).hidden = isBusy;
    byId("stop", HTMLElement).hidden = !isBusy;
    this.#offers.textContent = "";
    if (hadFocus) this.#input.focus();
  }

  #remember(file: TextFile): void {
    this.#kept.files = [...this.#kept.files.filter(({ name }) => name !== file.name), file];
  }

  #take(event: EngineEvent): void {
    if ("progress" in event) this.#showProgress(event.progress.nodes, event.progress.status);
    else if ("file" in event) this.#offerFile(event.file);
    else this.#showOutput(event.output.lines, event.output.watch);
  }

  #showProgress(nodes: number, status: string): void {
    const count = nodes > 0 ? `${nodes.toLocaleString("en")} nodes` : "";
    this.#offers.textContent = ["Working", status, count].filter(Boolean).join(", ");
  }

  #offerFile(file: TextFile): void {
    if (file.name.endsWith(".lmx")) this.#remember(file);
    this.#print(button("", `Download ${file.name}`, () => download(file.name, file.text)));
  }

  /** @param watch The number of the search that the lines tell of, if it can be watched. */
  #showOutput(lines: StyledLine[], watch: number | null): void {
    const more =
      lines.length > LINES ? [`… the page shows ${String(LINES)} lines of one answer`] : [];
    this.#print(
      make("pre", "", ...lines.slice(0, LINES).flatMap((line) => [...spans(line), "\n"]), ...more),
    );
    if (watch !== null) this.#print(button("", "Watch this search", () => this.#replay(watch)));
  }

  #print(element: HTMLElement): void {
    this.#log.append(element);
    if (this.#log.childElementCount > OUTPUTS) this.#log.firstElementChild?.remove();
    // Measuring the page for each of thousands of outputs would hold it up.
    requestAnimationFrame(
      () => element.nextSibling ?? this.#log.scrollTo({ top: this.#log.scrollHeight }),
    );
  }

  async #replay(answer: number): Promise<void> {
    if (this.#isBusy) return toast("The REPL is still at work. Stop ends that.");
    try {
      const watched = await this.#engine.ask("watch", {
        subject: { answer },
        beside: null,
        predicts: false,
      });
      this.#dialog.showModal();
      this.#watch.inspector.close();
      this.#watch.show(watched, [{ answer }], 0);
    } catch (error) {
      this.#print(complaint(faultOf(error)));
    }
  }

  #restart(): void {
    if (!confirm("Forget all definitions in the REPL? Its history stays.")) return;
    this.#kept.entries = [];
    keep("repl", this.#kept);
    this.#engine.restart();
    this.#log.replaceChildren();
  }

  #columns(): number {
    const ruler = make("pre", "ruler", "0".repeat(100));
    this.#log.append(ruler);
    const columns = Math.floor(((this.#log.clientWidth - 40) * 100) / ruler.offsetWidth);
    ruler.remove();
    return Math.max(30, Math.min(200, columns || 100));
  }

  #type(text: string): void {
    if (this.#input.value !== text) this.#input.value = text;
    this.#input.rows = Math.min(8, text.split("\n").length);
  }

  /** @param mayGoOn Whether an entry whose brackets are open gets a new line instead. */
  async #submit(mayGoOn: boolean): Promise<void> {
    const text = this.#input.value.trimEnd();
    if (!text || this.#isBusy) return;
    // What is typed while the engine looks at the entry comes after it.
    this.#type("");
    if (mayGoOn && (await this.#engine.ask("awaits", { text }).catch(() => false))) {
      return this.#type(`${text}\n${this.#input.value}`);
    }
    this.#kept.history = [...this.#kept.history.filter((old) => old !== text), text].slice(
      -HISTORY,
    );
    this.#back = 0;
    this.#kept.draft = this.#input.value;
    keep("repl", this.#kept);
    await this.enter(text);
  }

  async #complete(): Promise<void> {
    const input = this.#input;
    const at = input.selectionStart;
    if (this.#isBusy) return;
    const { typed, words } = await this.#engine.ask("complete", { text: input.value.slice(0, at) });
    let common = words[0] ?? typed;
    while (!words.every((word) => word.startsWith(common))) common = common.slice(0, -1);
    input.setRangeText(common, at - typed.length, at, "end");
    input.focus();
    this.#offers.textContent = words.length > 1 ? words.join("  ") : "";
  }

  #browse(by: number): void {
    const { history, draft } = this.#kept;
    this.#back = Math.max(0, Math.min(history.length, this.#back + by));
    this.#type(history[history.length - this.#back] ?? draft);
  }

  #key(event: KeyboardEvent): void {
    const { value, selectionStart, selectionEnd } = this.#input;
    const before = value.slice(0, selectionStart);
    const isCopy = selectionStart !== selectionEnd;
    if (event.isComposing || event.shiftKey) return;
    if (event.key === "Escape" || (event.key === "c" && event.ctrlKey && !isCopy))
      this.#engine.stop();
    else if (event.key === "Enter") void (this.#isBusy || this.#submit(true));
    // Anywhere else, Tab leaves the box.
    else if (event.key === "Tab" && /[^\s)\]]$/.test(before) && !this.#offers.textContent)
      void this.#complete();
    else if (event.key === "ArrowUp" && !before.includes("\n")) this.#browse(1);
    else if (event.key === "ArrowDown" && !value.includes("\n", selectionStart)) this.#browse(-1);
    else {
      if (!this.#isBusy && event.key !== "Tab") this.#offers.textContent = "";
      return;
    }
    event.preventDefault();
  }
}

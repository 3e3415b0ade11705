/** The REPL tab: its keys and buttons, and what it does with an entry. */
import { button, byId, complaint, make, onClick, toast, whenSaved } from "./dom.ts";
import { STOPPED, faultOf } from "./engine.ts";
import { download } from "./files.ts";
import type { EngineEvent, PageFault, TextFile } from "./protocol.ts";
import { ReplInput } from "./repl-input.ts";
import { ReplLog } from "./repl-log.ts";
import { ReplSession } from "./repl-session.ts";
import { Watch } from "./watch.ts";

const BUSY = "The REPL is still at work. Stop ends that.";

/** The milliseconds that a click or a key waits for an entry that may be about to end. */
const PATIENCE = 1500;

/** The most names that stand for a session in the menu. */
const NAMES_IN_TITLE = 4;

export class Repl {
  readonly #log = new ReplLog();
  readonly #input = new ReplInput();
  readonly #session = new ReplSession((sentence) => this.#log.note(sentence));
  readonly #engine = this.#session.engine;
  readonly #offers = byId("offers", HTMLElement);
  readonly #sessions = byId("sessions", HTMLSelectElement);
  readonly #dialog = byId("replay", HTMLDialogElement);
  readonly #watch = new Watch(byId("replayed", HTMLElement), this.#engine);
  #entered = 0;
  #isBusy = false;
  /** Settles when the latest work has ended. */
  #working: Promise<void> = Promise.resolve();
  /** Settles once the saved session is back, or has been given up. */
  #resumed: Promise<void> | undefined;

  constructor() {
    this.#input.element.addEventListener("keydown", (event) => this.#key(event));
    onClick("run", () => this.#submit(false));
    onClick("complete", () => this.#complete());
    onClick("earlier", () => this.#input.browse(1));
    onClick("later", () => this.#input.browse(-1));
    onClick("stop", () => this.#engine.stop());
    onClick("help", () => this.#enter(":help"));
    onClick("restart", () => this.#switchTo(""));
    onClick("forget", () => this.#forget());
    onClick("close-replay", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => this.#watch.player.pause());
    this.#sessions.addEventListener("focus", () => this.#listSessions());
    this.#sessions.addEventListener("change", () => this.#switchTo(this.#sessions.value));
    const examples = byId("scripts", HTMLSelectElement);
    examples.append(...BUNDLED.scripts.map(({ name }) => new Option(name)));
    onClick("run-script", () => this.#runExample(BUNDLED.scripts[examples.selectedIndex]));
    // The saved session comes back when the tab is first shown.
    const shown = new IntersectionObserver((changes) => {
      if (!changes.some(({ isIntersecting }) => isIntersecting)) return;
      this.#input.fit();
      void this.#resume();
    });
    shown.observe(byId("repl", HTMLElement));
  }

  /** Makes a file known to `:load` and `load-tree`, and runs it. */
  async load(file: TextFile): Promise<void> {
    if (!(await this.#isFree())) return;
    await this.#work(() => this.#session.addFile(file));
    await this.#enter(`:load ${JSON.stringify(file.name)}`);
  }

  #resume(): Promise<void> {
    this.#resumed ??= this.#work(async () => {
      this.#offers.textContent = "Bringing back your definitions";
      await this.#session.ready();
      await this.#session.showGame((event) => this.#take(event));
    });
    return this.#resumed;
  }

  async #enter(text: string, isExample = false): Promise<void> {
    if (!(await this.#isFree())) return;
    this.#log.print(make("pre", "echo", text));
    const request = { text, columns: this.#log.columns(), number: this.#entered++, isExample };
    await this.#work(() => this.#session.enter(request, (event) => this.#take(event)));
  }

  async #runExample(example: TextFile | undefined): Promise<void> {
    if (!example || !(await this.#isFree())) return;
    await this.#enter(example.text.trimEnd(), true);
    const command = `:load ${JSON.stringify(example.name)}`;
    this.#log.note(`The example ran apart from your names. To define its names here: ${command}`);
  }

  /** Does `work` while Stop is on offer, and tells why if it fails. */
  #work(work: () => Promise<void>): Promise<void> {
    this.#setBusy(true);
    this.#working = work()
      .catch((error: unknown) => this.#log.print(complaint(this.#explained(faultOf(error)))))
      .then(() => {
        this.#setBusy(false);
        this.#showSettings();
        this.#listSessions();
      });
    return this.#working;
  }

  /** Whether the REPL can take more work. An entry is busy for a moment after its answer shows. */
  async #isFree(): Promise<boolean> {
    await this.#resume();
    await Promise.race([this.#working, new Promise((done) => setTimeout(done, PATIENCE))]);
    if (this.#isBusy) toast(BUSY);
    return !this.#isBusy;
  }

  #explained(fault: PageFault): PageFault {
    if (fault !== STOPPED) return fault;
    const game = this.#session.isPlaying
      ? ". The game is back at your last turn: enter a move, or quit"
      : "";
    return { ...fault, hint: `all is as it was before this entry${game}` };
  }

  #setBusy(isBusy: boolean): void {
    const hadFocus = ["run", "stop"].includes(document.activeElement?.id ?? "");
    this.#isBusy = isBusy;
    byId("run", HTMLElement).hidden = isBusy;
    byId("stop", HTMLElement).hidden = !isBusy;
    for (const id of ["restart", "forget", "sessions"])
      byId(id, HTMLElement).toggleAttribute("disabled", isBusy);
    this.#offers.textContent = "";
    if (hadFocus) this.#input.element.focus();
  }

  /** A default of `:set` changes later answers, so each stays in sight, with a way to remove it. */
  #showSettings(): void {
    const buttons = this.#session.settings.map((setting) => {
      const [name = ""] = setting.split(" ");
      return button("", `${setting} ×`, () => this.#enter(`:set ${name}`), `Remove ${setting}`);
    });
    byId("defaults", HTMLElement).replaceChildren(...buttons);
  }

  #listSessions(): void {
    const { id: ownId } = this.#session;
    const options = this.#session.list().map(({ id, savedAt, content: { names } }) => {
      const more = names.length > NAMES_IN_TITLE ? " …" : "";
      const title = names.slice(0, NAMES_IN_TITLE).join(" ") + more || "no names";
      return new Option(`${title} (${whenSaved(savedAt)})`, id);
    });
    if (!options.some(({ value }) => value === ownId)) options.unshift(new Option("new", ownId));
    this.#sessions.replaceChildren(...options);
    this.#sessions.value = ownId;
  }

  /** Goes to a saved session, or with an empty `id` to a new one. */
  #switchTo(id: string): void {
    this.#session.switchTo(id);
    this.#startAfresh();
  }

  #forget(): void {
    if (!confirm("Delete this session's definitions and files for good? The history stays."))
      return;
    this.#session.forget();
    this.#startAfresh();
  }

  #startAfresh(): void {
    this.#log.clear();
    this.#resumed = undefined;
    void this.#resume();
  }

  #take(event: EngineEvent): void {
    if ("progress" in event) return this.#showProgress(event.progress.nodes, event.progress.status);
    if ("file" in event) {
      const { name, text } = event.file;
      return this.#log.print(button("", `Download ${name}`, () => download(name, text)));
    }
    const { lines, watch } = event.output;
    this.#log.lines(lines);
    if (watch !== null) this.#log.print(button("", "Watch this search", () => this.#replay(watch)));
  }

  #showProgress(nodes: number, status: string): void {
    const count = nodes > 0 ? `${nodes.toLocaleString("en")} nodes` : "";
    this.#offers.textContent = ["Working", status, count].filter(Boolean).join(", ");
  }

  async #replay(answer: number): Promise<void> {
    if (!(await this.#isFree())) return;
    try {
      const request = { subject: { answer }, beside: null, predicts: false };
      const watched = await this.#engine.ask("watch", request);
      this.#dialog.showModal();
      this.#watch.inspector.close();
      this.#watch.show(watched, [{ answer }], 0);
    } catch (error) {
      this.#log.print(complaint(faultOf(error)));
    }
  }

  /** @param mayGoOn Whether an entry whose brackets are open gets a new line instead. */
  async #submit(mayGoOn: boolean): Promise<void> {
    const text = this.#input.text.trimEnd();
    if (!text) return;
    // What is typed while the engine looks at the entry comes after it.
    this.#input.set("");
    if (!(await this.#isFree())) return this.#input.set(text + this.#input.text);
    if (mayGoOn && (await this.#engine.ask("awaits", { text }).catch(() => false))) {
      return this.#input.set(`${text}\n${this.#input.text}`);
    }
    this.#input.remember(text);
    await this.#enter(text);
  }

  async #complete(): Promise<void> {
    if (!(await this.#isFree())) return;
    const input = this.#input.element;
    const at = input.selectionStart;
    const { typed, words } = await this.#engine.ask("complete", { text: input.value.slice(0, at) });
    let common = words[0] ?? typed;
    while (!words.every((word) => word.startsWith(common))) common = common.slice(0, -1);
    input.setRangeText(common, at - typed.length, at, "end");
    this.#input.set(input.value);
    input.focus();
    this.#offers.textContent = words.length > 1 ? words.join("  ") : "";
  }

  #key(event: KeyboardEvent): void {
    if (event.isComposing || event.shiftKey) return;
    const action = this.#actionOf(event);
    if (action) {
      event.preventDefault();
      action();
    } else if (!this.#isBusy && event.key !== "Tab") this.#offers.textContent = "";
  }

  /** What a key does in the box, unless it keeps its usual meaning. */
  #actionOf({ key, ctrlKey }: KeyboardEvent): (() => unknown) | undefined {
    const { value, selectionStart, selectionEnd } = this.#input.element;
    const before = value.slice(0, selectionStart);
    const isCopy = selectionStart !== selectionEnd;
    if (key === "Escape" || (key === "c" && ctrlKey && !isCopy)) return () => this.#engine.stop();
    if (key === "Enter") return () => this.#submit(true);
    // Anywhere else, Tab leaves the box.
    const isInWord = /[^\s)\]]$/.test(before);
    if (key === "Tab" && isInWord && (this.#isBusy || !this.#offers.textContent))
      return () => this.#complete();
    if (key === "ArrowUp" && !before.includes("\n")) return () => this.#input.browse(1);
    if (key === "ArrowDown" && !value.includes("\n", selectionStart))
      return () => this.#input.browse(-1);
    return undefined;
  }
}

/** The tree's text and options, and the two tabs that draw it. */
import { byId, complaint, freshSeed, make, onClick, toast } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Engine, faultOf } from "./engine.ts";
import { EXAMPLES } from "./examples.ts";
import { Practice } from "./practice.ts";
import type { PageFault } from "./protocol.ts";
import { type State, type Store, seedOf, subjectOf } from "./state.ts";
import { Watch } from "./watch.ts";

/** The engine gives up by itself after two seconds. This is for when it cannot. */
const TIME_LIMIT = 6000;

/** The options that a new example or exercise puts back to their defaults. */
const PLAIN = { search: "", beside: "", options: "", order: "" };

type Control = HTMLInputElement | HTMLSelectElement;

export class Workbench {
  readonly engine = new Engine(TIME_LIMIT);
  readonly #editor: Editor;
  readonly #watch = new Watch(byId("watch", HTMLElement), this.engine, (code) => this.#edit(code));
  readonly #practice = new Practice(this.engine);
  readonly #controls = [...document.querySelectorAll<Control>("[data-state]")];
  #isDrawing = false;
  #isStale = false;

  constructor(private readonly store: Store) {
    this.#editor = new Editor(byId("editor", HTMLElement), store.state.code, (code) =>
      this.#change({ code }),
    );
    this.#watch.player.onstep = (step): void => {
      this.#watch.inspector.close();
      store.change({ step: step === this.#watch.player.last ? "" : String(step) });
    };
    for (const control of this.#controls)
      control.addEventListener("input", () => this.#take(control));
    this.#offerTrees();
    onClick("undo", () => this.#editor.undo());
    onClick("redo", () => this.#editor.redo());
    onClick("reshuffle", () => this.#change({ seed: String(freshSeed()) }));
    document.addEventListener("keydown", (event) => this.#undoKey(event));
    void this.engine.ask("searches", null).then((searches) => {
      for (const id of ["search", "beside"]) {
        byId(id, HTMLSelectElement).append(
          ...searches.map(({ name, about }) => Object.assign(new Option(name), { title: about })),
        );
      }
      this.#showControls();
    });
  }

  /** Puts another text in the editor, as a step that can be undone. */
  replace(change: Partial<State> & { code: string }): void {
    this.#editor.set(change.code, true);
    this.#change({ ...change, code: this.#editor.text });
  }

  /** Shows the store's state, which may be wholly new. */
  refresh(): void {
    this.#editor.set(this.store.state.code, false);
    this.#showControls();
    void this.#redraw();
  }

  /** Takes a change from the drawing, whose text has the children in the order that was shown. */
  #edit(code: string): void {
    if (this.store.state.order)
      toast(
        "The text now has the children in the order shown, so Order is “as written”. Undo brings yours back.",
      );
    this.replace({ code, order: "" });
  }

  #change(change: Partial<State>): void {
    this.store.change({ ...change, step: "" });
    this.#showControls();
    void this.#redraw();
  }

  #take(control: Control): void {
    const value =
      control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked
        ? ""
        : control.value;
    this.#change({ [control.dataset["state"] ?? ""]: value });
  }

  #showControls(): void {
    const { state } = this.store;
    for (const control of this.#controls) {
      const value = state[control.dataset["state"] as keyof State];
      if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type))
        control.checked = control.value === value;
      else if (control.value !== value) control.value = value;
    }
    const menu = byId("examples", HTMLSelectElement);
    if (EXAMPLES[menu.selectedIndex - 1]?.code !== state.code) menu.selectedIndex = 0;
    byId("reshuffle", HTMLElement).hidden = state.order !== "random";
    document.body.classList.toggle("predicts", state.predict !== "");
  }

  #offerTrees(): void {
    const menu = byId("examples", HTMLSelectElement);
    menu.append(...EXAMPLES.map(({ title }) => new Option(title)));
    menu.addEventListener("change", () => {
      const example = EXAMPLES[menu.selectedIndex - 1];
      if (example)
        this.replace({
          ...PLAIN,
          code: example.code,
          search: example.search ?? "",
          beside: example.beside ?? "",
          options: example.options ?? "",
        });
    });
    for (const id of ["seed", "shape"])
      byId(id, HTMLElement).addEventListener("change", () => void this.#setExercise());
    onClick("random", () => {
      byId("seed", HTMLInputElement).value = String(freshSeed());
      return this.#setExercise();
    });
  }

  /** Replaces the text by the random tree of the chosen seed and shape. */
  async #setExercise(): Promise<void> {
    const seed = seedOf(byId("seed", HTMLInputElement).value);
    const [branching = 2, depth = 3] = byId("shape", HTMLSelectElement)
      .value.split(" ")
      .map(Number);
    try {
      const code = await this.engine.ask("exercise", { seed, branching, depth });
      this.replace({ ...PLAIN, code });
    } catch (error) {
      toast(faultOf(error).message);
    }
  }

  /** Ctrl-Z undoes a change on the drawing too. */
  #undoKey(event: KeyboardEvent): void {
    const isTyped =
      event.target instanceof Element && event.target.matches("input, textarea, [contenteditable]");
    if (
      isTyped ||
      !this.#isShown() ||
      !(event.ctrlKey || event.metaKey) ||
      event.key.toLowerCase() !== "z"
    )
      return;
    event.preventDefault();
    if (event.shiftKey) this.#editor.redo();
    else this.#editor.undo();
  }

  #isShown(): boolean {
    return !["repl", "play"].includes(this.store.state.tab);
  }

  /** Changes that come while the engine is at work are drawn together afterwards. */
  async #redraw(): Promise<void> {
    this.#isStale = true;
    if (this.#isDrawing) return;
    this.#isDrawing = true;
    while (this.#isStale && this.#isShown()) {
      this.#isStale = false;
      const { state } = this.store;
      const start = performance.now();
      const outcome = await this.#draw(state).catch(faultOf);
      performance.measure("redraw", { start });
      if (state.code === this.store.state.code) this.#tell(outcome);
    }
    this.#isDrawing = false;
  }

  /** @returns What to say under the text. */
  async #draw(state: State): Promise<string[]> {
    const subject = subjectOf(state);
    if (state.tab !== "practise") {
      const watched = await this.engine.ask("watch", {
        subject,
        beside: state.beside || null,
        predicts: false,
      });
      const step = /^\d+$/.test(state.step) ? Number(state.step) : Infinity;
      this.#watch.show(watched, [subject, subjectOf({ ...state, search: state.beside })], step);
      return [watched.summary, ...watched.notes];
    }
    await this.#practice.draw(state);
    return [];
  }

  #tell(outcome: string[] | PageFault): void {
    const fault = Array.isArray(outcome) ? null : outcome;
    const told = Array.isArray(outcome)
      ? outcome.map((line) => make("p", "", line))
      : [complaint(outcome)];
    byId("status", HTMLElement).replaceChildren(...told);
    document.body.classList.toggle("stale", fault !== null);
    byId("drawn", HTMLElement).inert = fault !== null;
    this.#editor.mark(fault);
  }
}

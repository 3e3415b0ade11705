/** The tree's text and options, and the two tabs that draw it. */
import { byId, freshSeed, onClick, toast } from "./dom.ts";
import type { ShownSearch } from "./downloads.ts";
import { Editor } from "./editor.ts";
import { Edits } from "./edits.ts";
import { type Engine, faultOf } from "./engine.ts";
import { type FixedMenu, findFixedMenus, showFixedMenus } from "./fixed-menus.ts";
import { guardStepKeys } from "./focus.ts";
import { HiddenAnswers } from "./hidden-answers.ts";
import { type OptionRemover, showOptions } from "./in-force.ts";
import { Practice } from "./practice.ts";
import type { OptionInForce, TextSubject } from "./protocol.ts";
import { offerExamples, offerRandomTrees, showExample } from "./sources.ts";
import { type State, subjectOf } from "./state.ts";
import { type SearchStatus, showFault, showStatus } from "./status.ts";
import type { Store } from "./store.ts";
import { Watch } from "./watch.ts";

type Control = HTMLInputElement | HTMLSelectElement;

/** Its options are `null` if the search fails, so that they are not known. */
type Drawn = SearchStatus & { options: OptionInForce[] | null };

const NOTHING_TO_SAY: Drawn = { summary: "", warnings: [], notes: [], options: null };

export class Workbench implements OptionRemover {
  readonly #editor: Editor;
  readonly #edits: Edits;
  readonly #watch: Watch;
  readonly #practice: Practice;
  readonly #hiddenAnswers: HiddenAnswers;
  readonly #controls = [...document.querySelectorAll<Control>("[data-state]")];
  /** One for each search that the Watch tab has drawn. */
  #subjects: TextSubject[] = [];
  #fixedMenus: FixedMenu[] = [];
  #drawing: Promise<void> | undefined;
  #isStale = false;

  constructor(
    readonly engine: Engine,
    private readonly store: Store,
  ) {
    this.#editor = new Editor(byId("editor", HTMLElement), (code, isReplaced) =>
      this.#takeText(code, isReplaced),
    );
    this.#editor.onhistory = (): void => this.#showHistory();
    this.#hiddenAnswers = new HiddenAnswers(engine, store);
    this.#edits = new Edits(this.engine, store, (code, isAsShown) =>
      this.#takeEdit(code, isAsShown),
    );
    this.#watch = new Watch(byId("watch", HTMLElement), this.engine, this.#edits);
    this.#practice = new Practice(this.engine, store);
    this.#watch.player.onstep = (step): void => {
      this.#watch.inspector.close();
      store.changeStep(step === this.#watch.player.last ? "" : String(step));
    };
    for (const control of this.#controls)
      control.addEventListener("input", () => this.#take(control));
    offerExamples(store);
    offerRandomTrees(store, this.engine);
    guardStepKeys();
    onClick("undo", () => this.#editor.undo());
    onClick("redo", () => this.#editor.redo());
    onClick("reshuffle", () => this.#change({ seed: String(freshSeed()) }));
    document.addEventListener("keydown", (event) => this.#undoKey(event));
    void this.#offerSearches();
  }

  /** Takes the text of the tree that the store has just opened. */
  open(): void {
    this.#watch.inspector.close();
    this.#fixedMenus = [];
    this.#editor.open(this.store.state.code);
  }

  refresh(): void {
    this.showName();
    this.#showControls();
    void this.#redraw();
  }

  showName(): void {
    byId("tree-title", HTMLElement).textContent = this.store.name || "Type or paste a tree";
  }

  /** The searches that are on the screen. An exercise has none, nor has a text with an error. */
  shownSearches(): ShownSearch[] {
    const { state } = this.store;
    if (state.tab === "practise" || this.#subjects[0]?.text !== state.code) return [];
    const { panes, step } = this.#watch.player;
    return this.#subjects.flatMap((subject, n) => {
      const search = panes[n]?.search;
      if (!search) return [];
      return [
        { name: search.heading, subject, step: step < search.frames.length - 1 ? step : null },
      ];
    });
  }

  reset(control: keyof State): void {
    void this.#change({ [control]: "" });
  }

  removeFromText(name: string): void {
    this.#edits
      .edit({ path: [] }, { removeOption: name })
      .catch((error: unknown) => toast(`Not removed: ${faultOf(error).message}`));
  }

  async #offerSearches(): Promise<void> {
    const searches = await this.engine.ask("searches", null);
    for (const id of ["search", "beside"]) {
      byId(id, HTMLSelectElement).append(
        ...searches.map(({ name, about }) => Object.assign(new Option(name), { title: about })),
      );
    }
    this.#showControls();
  }

  /** A text that is typed shows its result at once. */
  #takeText(code: string, isReplaced: boolean): void {
    if (isReplaced) this.store.replaceText(code);
    void this.#change({ code, step: "" });
  }

  #showHistory(): void {
    byId("undo", HTMLButtonElement).disabled = !this.#editor.canUndo;
    byId("redo", HTMLButtonElement).disabled = !this.#editor.canRedo;
  }

  /** @param isAsShown Whether the text has the children in the order that was shown. */
  #takeEdit(code: string, isAsShown: boolean): Promise<void> {
    this.#editor.replace(code);
    return this.#change({ code: this.#editor.text, ...(isAsShown && { order: "" }) });
  }

  #change(change: Partial<State>): Promise<void> {
    this.store.change(change);
    this.showName();
    this.#showControls();
    return this.#redraw();
  }

  #take(control: Control): void {
    const value =
      control instanceof HTMLInputElement && control.type === "checkbox" && !control.checked
        ? ""
        : control.value;
    void this.#change({ [control.dataset["state"] ?? ""]: value });
  }

  #showControls(): void {
    const { state } = this.store;
    for (const control of this.#controls) {
      const value = state[control.dataset["state"] as keyof State];
      if (control instanceof HTMLInputElement && ["checkbox", "radio"].includes(control.type))
        control.checked = control.value === value;
      else if (control.value !== value) control.value = value;
    }
    showFixedMenus(state, this.#fixedMenus);
    showExample(state.code);
    byId("reshuffle", HTMLElement).hidden = state.order !== "random";
    document.body.classList.toggle("predicts", state.predict !== "");
  }

  /** Ctrl-Z undoes a change on the drawing too. */
  #undoKey(event: KeyboardEvent): void {
    const isTyped =
      event.target instanceof Element &&
      event.target.closest("input, textarea, [contenteditable], dialog");
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    // In an exercise, the keys undo the student's marks.
    const isWatching = this.#isShown() && this.store.state.tab !== "practise";
    if (!isUndo || isTyped || !isWatching) return;
    event.preventDefault();
    if (event.shiftKey) this.#editor.redo();
    else this.#editor.undo();
  }

  #isShown(): boolean {
    return !["repl", "play"].includes(this.store.state.tab);
  }

  /** Changes that come while the engine is at work are drawn together afterwards. */
  #redraw(): Promise<void> {
    this.#isStale = true;
    this.#drawing ??= this.#drawUntilFresh().finally(() => (this.#drawing = undefined));
    return this.#drawing;
  }

  async #drawUntilFresh(): Promise<void> {
    while (this.#isStale && this.#isShown()) {
      this.#isStale = false;
      const { state } = this.store;
      const start = performance.now();
      const drawing =
        state.tab === "practise" ? this.#drawExercise(state) : this.#drawSearch(state);
      const outcome = await drawing.catch(faultOf);
      performance.measure("redraw", { start });
      const inForce = "message" in outcome ? null : outcome.options;
      const fixedMenus = inForce ? await findFixedMenus(this.engine, state, inForce) : [];
      if (state.code !== this.store.state.code) continue;
      this.#fixedMenus = fixedMenus;
      showFixedMenus(this.store.state, fixedMenus);
      showOptions(state, inForce ?? [], this);
      if ("message" in outcome) showFault(outcome, this.#editor);
      else showStatus(outcome, this.#editor);
    }
  }

  async #drawSearch(state: State): Promise<Drawn> {
    const subject = subjectOf(state);
    const beside = state.beside || null;
    const watched = await this.engine.ask("watch", { subject, beside, predicts: false });
    this.#subjects = [subject, subjectOf({ ...state, search: state.beside })].slice(
      0,
      watched.drawings.length,
    );
    // The user may have stepped while the engine was at work.
    const { step } = this.store.state;
    this.#watch.show(watched, this.#subjects, /^\d+$/.test(step) ? Number(step) : Infinity);
    return watched;
  }

  /** Of the search, only the options and the warnings are told. They give no answer away. */
  async #drawExercise(state: State): Promise<Drawn> {
    const { id } = this.store;
    await this.#practice.draw(state);
    await this.#hiddenAnswers.notice(id, state);
    const { options, warnings } = await this.engine
      .ask("watch", { subject: subjectOf(state), beside: null, predicts: false })
      .catch(() => NOTHING_TO_SAY);
    return { ...NOTHING_TO_SAY, options, warnings };
  }
}

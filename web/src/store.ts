/** The tree that this tab has open. Opening another puts it beside this one, never in its place. */
import { Address, type ExerciseStripper } from "./address.ts";
import { Course } from "./course.ts";
import { toast } from "./dom.ts";
import { EXAMPLES, FIRST_EXAMPLE } from "./examples.ts";
import { migrate } from "./migration.ts";
import type { Notebook } from "./practice.ts";
import type { Saved } from "./shelf.ts";
import { BLANK, type State } from "./state.ts";
import { keep, recall } from "./storage.ts";
import {
  type TreeDocument,
  UNTITLED,
  documentOf,
  giveName,
  givenName,
  isPractised,
  isSameTree,
  newShelf,
  withoutView,
} from "./trees.ts";

/** Where the user stands. It is kept for this tab, and for the next tab that is opened. */
const VIEW = "tree-view";
const BLANK_VIEW = { id: "", tab: "", step: "" };

/** Steps come fast, so the step is saved at most once in this many milliseconds. */
const STEP_DELAY = 350;

const KEPT = "The tree that you had open is kept under My trees.";

/** Where a new tree comes from. */
export interface TreeOrigin {
  title: string;
  /** Whether it may be dropped if it is left untouched. */
  isScratch: boolean;
}

export class Store implements Notebook {
  state: State = BLANK;
  /** Is told when another tree has been opened. */
  onopen: (() => void) | undefined;
  /** Is told when the open tree has become a copy, and has a name that says so. */
  onrename: (() => void) | undefined;
  readonly #shelf = newShelf();
  readonly #course = new Course();
  readonly #address: Address;
  #tree = documentOf(UNTITLED, BLANK);
  /** The tree whose whole text was replaced last, and the one that this has made. */
  #replacement: { oldId: string; newId: string } | undefined;
  /** It runs while a step waits to be saved. */
  #stepTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(strip: ExerciseStripper) {
    this.#address = new Address(strip);
    this.#resume();
    if (this.#isReloadOfOwnTree()) this.#show(this.#tree, this.state);
    else this.#followAddress();
    if (!this.id) this.#openFirstExample();
    addEventListener("hashchange", () => this.#followAddress());
    addEventListener("storage", () => this.#keepOwnText());
    addEventListener("pagehide", () => {
      if (this.#stepTimer !== undefined) this.#keepView();
    });
  }

  get id(): string {
    return this.#shelf.current?.id ?? "";
  }

  /** It is empty for a tree that has neither a name nor a title of its own. */
  get name(): string {
    const { title, isScratch } = this.#tree;
    return givenName(this.id) || (isScratch || title === UNTITLED ? "" : title);
  }

  list(): Saved<TreeDocument>[] {
    return this.#shelf.list();
  }

  change(change: Partial<State>): void {
    this.#course.note(change);
    this.state = { ...this.state, ...change };
    const { state, title } = this.#tree;
    const isRetyped = state.code !== this.state.code;
    const wasExample = EXAMPLES.some((example) => example.title === title);
    this.#save({
      state: withoutView(this.state),
      title: isRetyped && wasExample ? UNTITLED : title,
    });
    this.#noteView();
    // If the browser saves nothing, only the address holds the text. A reload takes the address as
    // it is before `pagehide` runs, so the change must not wait until then.
    if (!this.#shelf.isResumable) this.#address.hurry();
  }

  changeStep(step: string): void {
    this.state = { ...this.state, step };
    this.#stepTimer ??= setTimeout(() => this.#keepView(), STEP_DELAY);
    this.#address.write(this.id, this.state);
  }

  /** Takes a text that replaces all of the old one. A practised tree stays in the list as it was. */
  replaceText(code: string): void {
    if (code === this.state.code) return;
    const { id } = this;
    this.state = { ...this.state, code, step: "" };
    if (isPractised(this.#tree)) this.#continueAsNewTree();
    else this.#returnToReplacedTree();
    this.change({});
    // A reload opens the tree that the address names, so that must not wait.
    if (id !== this.id) this.#address.flush();
  }

  /** Answers belong to an exercise, so those that another saved tree has for it count too. */
  read(key: string): unknown {
    const own = this.#tree.work[key];
    const work = own ?? this.list().find(({ content }) => key in content.work)?.content.work[key];
    return structuredClone(work);
  }

  write(key: string, work: unknown): void {
    this.#save({ work: { ...this.#tree.work, [key]: structuredClone(work) } });
  }

  /** Opens a text as a new tree, with the conventions that the user has chosen in the menus. */
  openNew(origin: TreeOrigin, fields: Partial<State>): void {
    this.#openBeside(origin, { ...this.#course.conventions, ...fields });
  }

  /** Opens a file as a new tree. It has no conventions but those that its text sets. */
  openFile(name: string, code: string, tab: string): void {
    this.#openBeside({ title: name, isScratch: false }, { code, tab });
  }

  /** Opens a saved tree. It does nothing if that is gone. */
  open(id: string, step = ""): void {
    const left = this.id;
    const isShown = id === left && this.#shelf.find(id)?.revision === this.#shelf.current?.revision;
    const tree = isShown || !this.#mayLeave() ? undefined : this.#shelf.open(id);
    if (!tree) return;
    if (id !== left) this.#dropIfScratch(left);
    this.#show(tree, { tab: this.state.tab, step });
  }

  rename(id: string, name: string): void {
    giveName(id, name.trim());
  }

  delete(id: string): void {
    const wasOpen = id === this.id;
    this.#shelf.remove(id);
    giveName(id, "");
    if (!wasOpen) return;
    const [latest] = this.list();
    if (latest) this.open(latest.id);
    else this.#openFirstExample();
  }

  /** Opens a new tree in the same tab and kind of practice, and says where the old one is. */
  #openBeside(origin: TreeOrigin, fields: Partial<State>): void {
    if (!this.#mayLeave()) return;
    const left = this.id;
    const { tab, predict, bounds } = this.state;
    this.#openState(origin, { ...BLANK, tab, predict, bounds, ...fields });
    if (left !== this.id && this.#shelf.find(left)) toast(KEPT);
  }

  #continueAsNewTree(): void {
    const oldId = this.id;
    this.#tree = documentOf(UNTITLED, this.state);
    this.#shelf.create(this.#tree);
    this.#replacement = { oldId, newId: this.id };
    if (this.#shelf.find(oldId)) toast(KEPT);
  }

  /** If Undo has brought the replaced text back, its tree is opened again, and no twin is left. */
  #returnToReplacedTree(): void {
    const { id } = this;
    if (this.#replacement?.newId !== id || givenName(id)) return;
    const old = this.#shelf.find(this.#replacement.oldId);
    if (old?.content.state.code !== this.state.code) return;
    this.#shelf.remove(id);
    this.#shelf.open(old.id);
    this.#tree = old.content;
  }

  /** Opens what this tab had open before a reload, or else what the user had open last. */
  #resume(): void {
    const old = migrate(this.#shelf);
    const own = recall(VIEW, BLANK_VIEW, "tab");
    const view = own.id ? own : recall(VIEW, BLANK_VIEW);
    const last = own.id ? undefined : this.#shelf.open(view.id);
    const tree = last ?? this.#shelf.resume();
    if (!tree) return;
    const { tab, step } = old && !view.id ? old : view;
    this.#tree = tree;
    this.state = { ...withoutView(tree.state), tab, step };
  }

  /**
   * After a reload, the tab's own tree counts, and the address does not. If the address changes
   * while a reload starts, Chromium loads the old one, and that looks like a link.
   */
  #isReloadOfOwnTree(): boolean {
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    const own = recall(VIEW, BLANK_VIEW, "tab");
    return visit?.type === "reload" && own.id !== "" && own.id === this.id;
  }

  /** An address that the page has written leads to its document. Any other is a link. */
  #followAddress(): void {
    const { id, state } = this.#address.read();
    if (state && id !== this.id) {
      this.state = { ...this.state, tab: state.tab };
      if (this.#shelf.find(id)) return this.open(id, state.step);
    }
    if (state && (!id || id !== this.id))
      return this.#openState({ title: "From a link", isScratch: false }, state);
    if (this.id) this.#show(this.#tree, this.state);
  }

  #openFirstExample(): void {
    const { title, code } = FIRST_EXAMPLE;
    this.#openState({ title, isScratch: true }, { ...BLANK, code, tab: this.state.tab, step: "0" });
  }

  /** If the tree is saved already, that is opened with these options, and no twin is made. */
  #openState({ title, isScratch }: TreeOrigin, state: State): void {
    const left = this.id;
    const twin = this.#savedAs(state);
    const tree = twin
      ? {
          ...twin.content,
          state: withoutView(state),
          isScratch: twin.content.isScratch && isScratch,
        }
      : { ...documentOf(title, state), isScratch };
    // The scratch tree goes first, which may make the room that the new one needs.
    if (twin?.id !== left) this.#dropIfScratch(left);
    if (twin) {
      this.#shelf.open(twin.id);
      this.#shelf.save(tree);
    } else {
      this.#shelf.create(tree);
    }
    this.#show(tree, state);
  }

  /** The saved tree with this text and these options, or else one with this text and answers. */
  #savedAs(state: State): Saved<TreeDocument> | undefined {
    const sameText = this.list().filter(({ content }) => content.state.code === state.code);
    const sameOptions = sameText.filter(({ content }) => isSameTree(content.state, state));
    const practised = sameText.filter(({ content }) => isPractised(content));
    const candidates = sameOptions.length > 0 ? sameOptions : practised;
    return candidates.find(({ id }) => id === this.id) ?? candidates[0];
  }

  /** Asks before the user leaves work that the browser's storage does not have. */
  #mayLeave(): boolean {
    const open = this.#shelf.current;
    if (!open || this.#tree.isScratch) return true;
    const stored = this.#shelf.find(open.id);
    const isRefused =
      stored?.revision === open.revision &&
      JSON.stringify(stored.content) !== JSON.stringify(open.content);
    if (stored && !isRefused) return true;
    return confirm("This tree is not saved in the browser. Leave it, and lose your work on it?");
  }

  #dropIfScratch(id: string): void {
    if (this.#shelf.find(id)?.content.isScratch && !givenName(id)) this.#shelf.remove(id);
  }

  #show(tree: TreeDocument, { tab, step }: Pick<State, "tab" | "step">): void {
    this.#tree = tree;
    this.state = { ...withoutView(tree.state), tab, step };
    this.#noteView();
    this.#address.flush();
    this.onopen?.();
  }

  #save(change: Partial<TreeDocument>): void {
    const changed = { ...this.#tree, ...change };
    if (JSON.stringify(changed) === JSON.stringify(this.#tree)) return;
    const { id } = this;
    const wasScratch = this.#tree.isScratch;
    this.#tree = { ...changed, isScratch: false };
    if (this.#shelf.save(this.#tree)) this.#becomeCopy(id, wasScratch);
  }

  /** If another tab retypes the tree that this one shows, both texts are kept. */
  #keepOwnText(): void {
    const { id } = this;
    const stored = this.#shelf.find(id);
    if (!stored || stored.revision === this.#shelf.current?.revision) return;
    if (this.#tree.isScratch || stored.content.state.code === this.state.code) return;
    this.#shelf.create(this.#tree);
    this.#becomeCopy(id, false);
  }

  /** The shelf has just saved this tab's tree beside `original`, which another tab has changed. */
  #becomeCopy(original: string, wasScratch: boolean): void {
    const name = `${givenName(original) || this.#tree.title} (copy)`;
    if (givenName(original) || !wasScratch) giveName(this.id, name);
    if (!wasScratch) {
      toast(`Another tab has changed this tree. Both versions are in My trees. This is “${name}”.`);
      this.onrename?.();
    }
    keep(VIEW, this.#view(), "tab");
    this.#address.write(this.id, this.state);
    this.#address.flush();
  }

  #noteView(): void {
    this.#keepView();
    this.#address.write(this.id, this.state);
  }

  #keepView(): void {
    clearTimeout(this.#stepTimer);
    this.#stepTimer = undefined;
    keep(VIEW, this.#view(), "tab");
    keep(VIEW, this.#view());
  }

  #view(): typeof BLANK_VIEW {
    return { id: this.id, tab: this.state.tab, step: this.state.step };
  }
}

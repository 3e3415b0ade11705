/** An exercise on the blank tree: branches to strike, boxes to fill in, and the marking. */
import type { Answers } from "./answers.ts";
import { button, byId, complaint, make, onClick, paragraphs } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import type { BoxKind, MarkedExercise, PageDrawing, SubjectSource } from "./protocol.ts";
import type { Box, NodeLook, SheetLayout } from "./sheet-layout.ts";
import { SidewaysSheet } from "./sideways-sheet.ts";
import { UprightSheet } from "./upright-sheet.ts";
import { isSame, looksOf, markBox, verdictOf } from "./verdict.ts";

const BOX_NAMES: Record<BoxKind, string> = { value: "Value", alpha: "α", beta: "β" };

interface Exercise {
  drawing: PageDrawing;
  subject: SubjectSource;
  answers: Answers;
  /** The inner nodes, in the order of solving. */
  solvingOrder: number[];
  /** Whether α and β are asked for too. */
  hasBounds: boolean;
}

export class Sheet {
  readonly #element = byId("sheet", HTMLElement);
  readonly #verdict = byId("verdict", HTMLElement);
  readonly #checkButton = byId("check", HTMLElement);
  readonly #upright = new UprightSheet((id) => this.#strike(id));
  readonly #sideways = new SidewaysSheet(
    (id) => this.#strike(id),
    (input) => this.#goOn(input, 1),
  );
  #layout: SheetLayout = this.#upright;
  #shown: Exercise | undefined;
  /** In the order of solving. */
  #boxes: Box[] = [];
  #looks: NodeLook[] = [];
  /** Counts the times that the sheet is drawn, so that a mark which comes too late is dropped. */
  #draws = 0;

  /** @param onstep Shows the solution at a step, or with `null` takes it away. */
  constructor(
    private readonly engine: Engine,
    private readonly onstep: (step: number | null) => Promise<void>,
  ) {
    onClick("check", () => this.#check());
    onClick("clear", () => this.#clear());
    // An Enter that is held down in the last box must not go on to check the sheet.
    this.#checkButton.addEventListener("keydown", (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    });
    // This listener comes before the one that would undo a change to the text.
    addEventListener("keydown", (event) => this.#undoKey(event), { capture: true });
  }

  /** Lays the tree on its side, or stands it up. */
  turn(isSideways: boolean): void {
    this.#layout = isSideways ? this.#sideways : this.#upright;
    this.#element.replaceChildren(this.#layout.element);
    if (this.#shown) this.show(this.#shown);
  }

  show(shown: Exercise): void {
    this.#shown = shown;
    const fields: BoxKind[] = shown.hasBounds ? ["alpha", "beta", "value"] : ["value"];
    this.#boxes = shown.solvingOrder.flatMap((id) =>
      fields.map((field) => this.#box(shown, id, field)),
    );
    this.#layout.show(shown.drawing, this.#boxes);
    this.#draw();
  }

  #box({ drawing, answers }: Exercise, id: number, field: BoxKind): Box {
    const path = drawing.places[id]?.path ?? [];
    const input = make("input", `box ${field}`);
    input.placeholder = field === "value" ? "?" : BOX_NAMES[field];
    input.ariaLabel = `${BOX_NAMES[field]} at ${drawing.search.nodes[id]?.name ?? ""}`;
    input.autocapitalize = "off";
    input.autocomplete = "off";
    input.spellcheck = false;
    input.enterKeyHint = "next";
    input.addEventListener("focus", () => this.#layout.reveal(id));
    input.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      this.#goOn(input, event.shiftKey ? -1 : 1);
    });
    input.addEventListener("input", () => {
      answers.write(field, path, input.value);
      this.#draw();
    });
    return { id, path, field, input };
  }

  /** Moves the focus one box on or back, past struck branches. The button Check comes last. */
  #goOn(from: HTMLInputElement, direction: 1 | -1): void {
    const open = this.#boxes.filter((box) => box.input === from || !this.#isSkipped(box));
    const next = open[open.findIndex((box) => box.input === from) + direction];
    if (next) edit(next);
    else if (direction === 1) this.#checkButton.focus();
  }

  #isSkipped({ id }: Box): boolean {
    return this.#looks[id]?.classes.skipped ?? false;
  }

  #strike(id: number): void {
    const path = this.#shown?.drawing.places[id]?.path;
    if (!path || path.length === 0) return;
    this.#shown?.answers.toggleStrike(path);
    this.#draw();
  }

  #clear(): void {
    const answers = this.#shown?.answers;
    if (!answers || answers.isEmpty() || !confirm("Clear all your answers to this exercise?"))
      return;
    answers.clear();
    this.#draw();
  }

  /** Ctrl-Z undoes the last change to the answers, and with Shift makes it again. */
  #undoKey(event: KeyboardEvent): void {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z";
    const isInUse = this.#element.offsetParent !== null && !this.#element.closest("[inert]");
    if (!isUndo || !isInUse || isOtherText(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.shiftKey) this.#shown?.answers.redo();
    else this.#shown?.answers.undo();
    this.#draw();
  }

  /** Shows the answers so far, with no marks. */
  #draw(): void {
    this.#draws += 1;
    for (const { field, path, input } of this.#boxes) {
      const text = this.#shown?.answers.textIn(field, path) ?? "";
      if (input.value !== text) input.value = text;
    }
    this.#paint([]);
    this.#verdict.replaceChildren();
    void this.onstep(null);
  }

  /** @param filled The boxes that `mark` is about. */
  #paint(filled: Box[], mark?: MarkedExercise): void {
    if (!this.#shown) return;
    this.#looks = looksOf(this.#shown.drawing, this.#shown.answers, mark);
    this.#looks.forEach((look, id) => this.#layout.paint(id, look));
    for (const box of this.#boxes) markBox(box, filled.indexOf(box), mark);
  }

  async #check(): Promise<void> {
    if (!this.#shown) return;
    const { drawing, subject, answers } = this.#shown;
    const draws = this.#draws;
    const pruned = drawing.places.map(({ path }) => path).filter((path) => answers.isStruck(path));
    const filled = this.#boxes.filter(({ input }) => input.value.trim());
    if (pruned.length === 0 && filled.length === 0) {
      // To mark an untouched sheet would give the cuts away.
      this.#say(make("p", "", "Nothing is filled in yet."));
      return;
    }
    const entries = filled.map(({ path, field, input }) => ({ path, field, text: input.value }));
    try {
      const mark = await this.engine.ask("mark", { subject, pruned, entries });
      if (draws === this.#draws) await this.#showMark(filled, mark);
    } catch (error) {
      this.#say(complaint(faultOf(error)));
    }
  }

  /** Shows a remark in place of a verdict. */
  #say(remark: HTMLElement): void {
    this.#verdict.replaceChildren(remark);
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  async #showMark(filled: Box[], mark: MarkedExercise): Promise<void> {
    this.#paint(filled, mark);
    // Nothing belongs in the boxes of a struck branch.
    const empty = this.#boxes.filter((box) => !this.#isSkipped(box) && !filled.includes(box));
    const { summary, details } = verdictOf(mark, empty.length);
    this.#verdict.replaceChildren(...paragraphs(summary));
    const unreadable = filled[mark.unreadable[0] ?? -1];
    const places = this.#shown?.drawing.places ?? [];
    const fault = unreadable?.id ?? places.findIndex(({ path }) => isSame(mark.firstWrong, path));
    if (fault >= 0) {
      this.#layout.reveal(fault);
      this.#verdict.append(button("", "Find it on my sheet", () => this.#find(fault, unreadable)));
    }
    this.#verdict.append(...paragraphs(details));
    await this.onstep(mark.step);
    byId("result", HTMLElement).scrollIntoView({ block: "nearest" });
    // Of a result that is taller than the screen, the start matters most.
    this.#verdict.firstElementChild?.scrollIntoView({ block: "nearest" });
  }

  /** Goes back from the verdict to a node, and into its `box` if one is to be mended. */
  #find(id: number, box: Box | undefined): void {
    this.#element.scrollIntoView({ block: "nearest" });
    this.#layout.reveal(id);
    if (box) edit(box);
  }
}

/** Puts the focus in a box, so that typing replaces its text. The layout brings it into view. */
function edit({ input }: Box): void {
  input.focus({ preventScroll: true });
  input.select();
}

/** Whether `target` takes text, and is no box of the sheet. */
function isOtherText(target: EventTarget | null): boolean {
  const fields = "textarea, [contenteditable], input:not(.box, [type=checkbox], [type=radio])";
  return target instanceof Element && target.matches(fields);
}

/** The Practise tab: a sheet to fill in with its solution, or a search whose steps are predicted. */
import { byId, onClick, toast } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import { Prediction } from "./predict.ts";
import { Sheet } from "./sheet.ts";
import { type State, subjectOf } from "./state.ts";
import { Watch } from "./watch.ts";

/** A student's work on the tree that is open. It is saved with that tree, as JSON. */
export interface Notebook {
  read(key: string): unknown;
  write(key: string, work: unknown): void;
}

export class Practice {
  readonly #solution: Watch;
  readonly #sheet: Sheet;
  readonly #prediction = new Prediction();
  #state: State | undefined;

  constructor(
    private readonly engine: Engine,
    readonly notebook?: Notebook,
  ) {
    this.#solution = new Watch(byId("solution", HTMLElement), engine);
    this.#sheet = new Sheet(engine, (step) => void this.#solve(step));
    onClick("reveal", () => this.#solve(0));
  }

  async draw(state: State): Promise<void> {
    this.#state = state;
    if (state.predict) {
      const subject = subjectOf({ ...state, view: "" });
      const watched = await this.engine.ask("watch", { subject, beside: null, predicts: true });
      this.#prediction.show(watched);
      byId("task", HTMLElement).textContent = "Say what the search does before each step is shown.";
      return;
    }
    const subject = subjectOf(state);
    const { task, drawing, hasWindow, fromRight } = await this.engine.ask("question", { subject });
    byId("with-bounds", HTMLElement).hidden = !hasWindow;
    this.#sheet.show({ drawing, subject, fromRight, hasBounds: hasWindow && state.bounds !== "" });
    byId("task", HTMLElement).textContent =
      `${task} Click the pruned branches, and fill in the values.`;
  }

  /** Shows the real search under an exercise, at a step. With `null`, it takes that away. */
  async #solve(step: number | null): Promise<void> {
    const element = byId("solution", HTMLElement);
    element.hidden = true;
    if (step === null || !this.#state) return;
    const subject = subjectOf({ ...this.#state, view: "" });
    try {
      const watched = await this.engine.ask("watch", { subject, beside: null, predicts: false });
      this.#solution.show(watched, [subject], step);
      element.hidden = false;
      if (step === 0) element.scrollIntoView({ block: "nearest" });
    } catch (error) {
      toast(faultOf(error).message);
    }
  }
}

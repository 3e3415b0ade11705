/** The Practise tab: a sheet to fill in with its solution, or a search whose steps are predicted. */
import "./sideways.css";
import { Answers } from "./answers.ts";
import { byId, onClick, toast } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import type { Notebook } from "./notebook.ts";
import { Prediction } from "./predict.ts";
import { Progress } from "./progress.ts";
import type { SubjectSource } from "./protocol.ts";
import { Sheet } from "./sheet.ts";
import { SidewaysReplay } from "./sideways-replay.ts";
import { type State, subjectOf } from "./state.ts";
import { Watch } from "./watch.ts";

export type { Notebook };

/** The screens on which a tree lies on its side: a phone, whichever way it is held. */
const PHONE = "(max-width: 40rem), (max-height: 30rem) and (pointer: coarse)";

export class Practice {
  readonly #solution: Watch;
  readonly #sidewaysSolution: SidewaysReplay;
  readonly #sheet: Sheet;
  readonly #prediction = new Prediction();
  /** What the solution is a search of. */
  #solved: SubjectSource | undefined;
  /** Counts the requests for the solution, so that only the last one is shown. */
  #requests = 0;

  constructor(
    private readonly engine: Engine,
    private readonly notebook: Notebook,
  ) {
    this.#solution = new Watch(byId("solution", HTMLElement), engine);
    this.#sidewaysSolution = new SidewaysReplay(this.#solution.player.panes[0]);
    this.#sheet = new Sheet(engine, (step) => this.#solve(step));
    onClick("reveal", async () => {
      await this.#solve(0);
      byId("solution", HTMLElement).scrollIntoView({ block: "nearest" });
    });
    const phone = matchMedia(PHONE);
    phone.addEventListener("change", () => this.#turn(phone.matches));
    this.#turn(phone.matches);
  }

  async draw(state: State): Promise<void> {
    // A student answers from MAX's side, so the steps are shown from there too.
    const subject = subjectOf({ ...state, view: "" });
    if (state.predict) await this.#drawPrediction(subject);
    else await this.#drawSheet(subject, state);
  }

  #turn(isSideways: boolean): void {
    byId("practice", HTMLElement).classList.toggle("on-side", isSideways);
    this.#sheet.turn(isSideways);
  }

  async #drawSheet(subject: SubjectSource, state: State): Promise<void> {
    const exercise = await this.engine.ask("question", { subject });
    const { key, task, drawing, hasWindow, solvingOrder } = exercise;
    const answers = new Answers(this.notebook, key, JSON.stringify(subjectOf(state)));
    const hasBounds = hasWindow && state.bounds !== "";
    this.#solved = subject;
    this.#sheet.show({ drawing, subject, answers, solvingOrder, hasBounds });
    byId("with-bounds", HTMLElement).hidden = !hasWindow;
    byId("rules", HTMLElement).textContent = task;
  }

  async #drawPrediction(subject: SubjectSource): Promise<void> {
    const watched = await this.engine.ask("watch", { subject, beside: null, predicts: true });
    // A tree that fails where the search never looks has no blank drawing. Its text stands for it.
    const exercise = await this.engine.ask("question", { subject }).catch(() => null);
    const key = `predict ${exercise?.key ?? JSON.stringify(subject)}`;
    const progress = new Progress(this.notebook, key, watched.questions ?? []);
    if (watched.drawings[0]) this.#prediction.show(watched.drawings[0], progress);
    byId("rules", HTMLElement).textContent = "Say what the search does before each step is shown.";
  }

  /** Shows the real search under an exercise, at a step. With `null`, it takes that away. */
  async #solve(step: number | null): Promise<void> {
    const element = byId("solution", HTMLElement);
    const subject = this.#solved;
    const request = ++this.#requests;
    if (step === null || !subject) {
      element.hidden = true;
      return;
    }
    try {
      const watched = await this.engine.ask("watch", { subject, beside: null, predicts: false });
      if (request !== this.#requests || !watched.drawings[0]) return;
      element.hidden = false;
      this.#solution.show(watched, [subject], step);
      this.#sidewaysSolution.show(watched.drawings[0]);
    } catch (error) {
      toast(faultOf(error).message);
    }
  }
}

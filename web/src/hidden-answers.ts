/** Tells a student, once for each tree, that other options have put their answers out of sight. */
import { toast } from "./dom.ts";
import type { Engine } from "./engine.ts";
import { type State, subjectOf } from "./state.ts";
import type { Store } from "./store.ts";
import { isFilledIn, isSameTree } from "./trees.ts";

export class HiddenAnswers {
  /** The exercise that was drawn last, and the id of its tree. */
  #last: { id: string; state: State } | undefined;
  /** The ids of the trees about which the student has been told. */
  readonly #told = new Set<string>();

  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
  ) {}

  /** Is told of each exercise that is drawn. */
  async notice(id: string, state: State): Promise<void> {
    const last = this.#last;
    this.#last = { id, state };
    if (last?.id !== id || last.state.code !== state.code) return;
    if (this.#told.has(id) || isSameTree(last.state, state)) return;
    if (!(await this.#isAnswered(last.state)) || (await this.#isAnswered(state))) return;
    this.#told.add(id);
    toast("These options make another exercise. Your answers come back when you switch back.");
  }

  async #isAnswered(state: State): Promise<boolean> {
    const subject = subjectOf({ ...state, view: "" });
    const exercise = await this.engine.ask("question", { subject }).catch(() => null);
    if (!exercise) return false;
    const key = state.predict ? `predict ${exercise.key}` : exercise.key;
    return isFilledIn(this.store.read(key));
  }
}

/** How far a student has come in predicting one search. */
import { type Notebook, fieldsOf, stringsIn } from "./notebook.ts";
import type { StepChoice, StepQuestion } from "./protocol.ts";

export class Progress {
  /** Each with the step that answers it. */
  readonly questions: (StepQuestion & { step: number })[];
  /** The student's choice for each of the first questions. */
  picks: StepChoice[] = [];
  /** Whether the last choice was wrong, and the student has not gone on yet. */
  isAtMistake: boolean;

  /** @param steps For each step of the search, its question if it has one. */
  constructor(
    private readonly notebook: Notebook,
    private readonly key: string,
    steps: (StepQuestion | null)[],
  ) {
    this.questions = steps.flatMap((question, step) => (question ? [{ ...question, step }] : []));
    const saved = fieldsOf(notebook.read(key));
    // The saved choices count as far as they are still on offer.
    for (const text of stringsIn(saved["picks"])) {
      const choices = this.questions[this.picks.length]?.choices;
      const choice = choices?.find((offered) => offered.text === text);
      if (!choice) break;
      this.picks.push(choice);
    }
    this.isAtMistake = saved["isAtMistake"] === true && this.picks.at(-1)?.right === false;
  }

  pick(choice: StepChoice): void {
    this.#save([...this.picks, choice], !choice.right);
  }

  goOn(): void {
    this.#save(this.picks, false);
  }

  restart(): void {
    this.#save([], false);
  }

  #save(picks: StepChoice[], isAtMistake: boolean): void {
    this.picks = picks;
    this.isAtMistake = isAtMistake;
    this.notebook.write(this.key, { picks: picks.map(({ text }) => text), isAtMistake });
  }
}

/** A search that asks before it shows each step. */
import { Pane } from "../../src/render/figure/player.js";
import { button, byId, make, parsed } from "./dom.ts";
import { ignoreRepeatedPresses } from "./presses.ts";
import type { Progress } from "./progress.ts";
import type { PageDrawing, StepChoice } from "./protocol.ts";
import { SidewaysReplay } from "./sideways-replay.ts";

export class Prediction {
  readonly #pane = new Pane();
  readonly #sideways = new SidewaysReplay(this.#pane);
  readonly #asked = make("div", "asked");
  readonly #feedback = make("p", "feedback");
  readonly #tally = make("p", "tally");

  constructor() {
    this.#asked.role = "group";
    this.#feedback.ariaLive = "polite";
    const question = make("div", "question", this.#asked, this.#feedback, this.#tally);
    ignoreRepeatedPresses(question);
    byId("prediction", HTMLElement).append(
      make("div", "player", this.#pane.top, question, this.#pane.story),
    );
  }

  show(drawing: PageDrawing, progress: Progress): void {
    const { svg, search } = parsed(drawing);
    this.#pane.load(svg, search);
    this.#sideways.show(drawing);
    this.#draw(progress);
  }

  #draw(progress: Progress): void {
    const hadFocus = this.#asked.parentElement?.contains(document.activeElement);
    this.#tally.replaceChildren(...this.#tallyOf(progress));
    if (progress.isAtMistake) this.#correct(progress);
    else this.#ask(progress);
    if (hadFocus) this.#asked.querySelector("button")?.focus({ preventScroll: true });
  }

  #ask(progress: Progress): void {
    const wasRight = progress.picks.at(-1)?.right;
    this.#feedback.replaceChildren(wasRight ? make("span", "role-best", "Right.") : "");
    const question = progress.questions[progress.picks.length];
    // The frame with the number of a step shows the steps before it.
    this.#pane.show(question?.step ?? Infinity);
    if (!question) {
      const again = this.#action(progress, "", "Again", () => progress.restart());
      return this.#offer(`The search is over. You foresaw ${scoreOf(progress)} steps.`, [again]);
    }
    const choices = question.choices.map((choice) =>
      this.#action(progress, "", choice.text, () => progress.pick(choice)),
    );
    this.#offer(question.text, choices);
  }

  /** Shows the step that the student has just got wrong. */
  #correct(progress: Progress): void {
    const question = progress.questions[progress.picks.length - 1];
    if (!question) return;
    const answer = question.choices.find(isRight)?.text ?? "";
    this.#feedback.replaceChildren(
      make("span", "role-error", "No. "),
      `The answer is “${answer}”. ${progress.picks.at(-1)?.advice ?? ""}`,
    );
    this.#pane.show(question.step + 1);
    this.#offer(question.text, [this.#action(progress, "primary", "Go on", () => progress.goOn())]);
  }

  #offer(text: string, buttons: HTMLElement[]): void {
    this.#asked.ariaLabel = text;
    this.#asked.replaceChildren(make("strong", "", text), ...buttons);
  }

  /** The score so far and a way to start again, while the search is under way. */
  #tallyOf(progress: Progress): (Node | string)[] {
    const answered = progress.picks.length;
    if (answered === 0 || answered === progress.questions.length) return [];
    const restart = this.#action(progress, "", "Start again", () => {
      if (confirm("Forget your predictions, and start again?")) progress.restart();
    });
    return [`${scoreOf(progress)} right so far`, restart];
  }

  /** A button that makes a `change` to `progress`, and shows what comes of it. */
  #action(progress: Progress, className: string, text: string, change: () => void): HTMLElement {
    return button(className, text, () => {
      change();
      this.#draw(progress);
    });
  }
}

function isRight(choice: StepChoice): boolean {
  return choice.right;
}

function scoreOf({ picks }: Progress): string {
  return `${String(picks.filter(isRight).length)} of ${String(picks.length)}`;
}

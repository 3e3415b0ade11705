/** A search that asks before it shows each step. */
import { Pane } from "../../src/render/figure/player.js";
import { button, byId, make, parsed } from "./dom.ts";
import type { StepChoice, StepQuestion, WatchedSearch } from "./protocol.ts";

export class Prediction {
  readonly #pane = new Pane();
  readonly #asked = make("div", "asked");
  readonly #feedback = make("p", "feedback");
  #questions: (StepQuestion | null)[] = [];
  #score = { right: 0, asked: 0 };

  constructor() {
    this.#feedback.ariaLive = "polite";
    const question = make("div", "question", this.#asked, this.#feedback);
    byId("prediction", HTMLElement).append(
      make("div", "player", this.#pane.top, question, this.#pane.story),
    );
  }

  show({ drawings: [drawing], questions }: WatchedSearch): void {
    if (!drawing) return;
    const { svg, search } = parsed(drawing);
    this.#pane.load(svg, search);
    this.#questions = questions ?? [];
    this.#restart();
  }

  #restart(): void {
    this.#score = { right: 0, asked: 0 };
    this.#feedback.replaceChildren();
    this.#ask(0);
  }

  /** Goes on to the first question from step `from`. The frame of that number shows the steps before it. */
  #ask(from: number): void {
    const hadFocus = this.#asked.contains(document.activeElement);
    const step = this.#questions.findIndex((question, at) => question && at >= from);
    const question = this.#questions[step];
    this.#pane.show(question ? step : Infinity);
    const choice = (picked: StepChoice): HTMLElement =>
      button("", picked.text, () => question && this.#answer(step, question, picked));
    const { right, asked } = this.#score;
    const text =
      question?.text ??
      `The search is over. You foresaw ${String(right)} of ${String(asked)} steps.`;
    const choices = question?.choices.map(choice) ?? [button("", "Again", () => this.#restart())];
    this.#asked.replaceChildren(make("strong", "", text), ...choices);
    this.#asked.role = "group";
    this.#asked.ariaLabel = text;
    if (hadFocus) choices[0]?.focus({ preventScroll: true });
  }

  #answer(step: number, question: StepQuestion, { right, advice }: StepChoice): void {
    this.#score = { right: this.#score.right + Number(right), asked: this.#score.asked + 1 };
    if (right) {
      this.#feedback.replaceChildren(make("span", "role-best", "Right."));
      return this.#ask(step + 1);
    }
    const answer = question.choices.find((choice) => choice.right)?.text ?? "";
    this.#feedback.replaceChildren(
      make("span", "role-error", "No. "),
      `The answer is “${answer}”. ${advice ?? ""}`,
    );
    this.#pane.show(step + 1);
    const onward = button("primary", "Go on", () => {
      this.#feedback.replaceChildren();
      this.#ask(step + 1);
    });
    this.#asked.replaceChildren(make("strong", "", question.text), onward);
    onward.focus({ preventScroll: true });
  }
}

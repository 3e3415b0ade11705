/** Where two searches of one tree part, by the same rule as on the terminal. */
import { button, write } from "./elements.js";

/**
 * The first step at which the two stand at different nodes, or take steps of different kinds.
 * @param {Replay.Search} left
 * @param {Replay.Search} right
 * @returns {number | null}
 */
function partingStep(left, right) {
  // The last frame is no step, so the search that ends first differs there.
  const step = left.frames.findIndex((ours, n) => {
    const theirs = right.frames[n];
    return ours.event !== theirs?.event || left.nodes[ours.at ?? -1]?.path !== right.nodes[theirs.at ?? -1]?.path;
  });
  return step < 0 ? null : step;
}

/** A button that says where two searches part, and goes there. */
export class Parting {
  /** `null` for one search, and for two that never part. @type {number | null} */
  step = null;

  /** @param {(step: number) => void} go */
  constructor(go) {
    this.element = button("parting", "", () => this.step !== null && go(this.step));
  }

  /** @param {Replay.Search[]} searches One or two. */
  load([left, right]) {
    this.step = left && right ? partingStep(left, right) : null;
    this.element.hidden = !right;
    this.element.disabled = this.step === null;
  }

  /** @param {number} now */
  show(now) {
    write(this.element, this.#words(now));
    this.element.ariaCurrent = now === this.step ? "step" : null;
  }

  /** @param {number} now */
  #words(now) {
    if (this.step === null) return "The two take the same steps";
    return now === this.step ? "Here the two searches part" : `The two part at step ${String(this.step)}`;
  }
}

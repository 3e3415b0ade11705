/** The replay of one search, or of two side by side. The playground and exported figures share it. */
import { button, make, write } from "./elements.js";
import { isKeyForOthers } from "./keys.js";
import { Pane } from "./pane.js";
import { Parting } from "./parting.js";

export { Pane };

/** The milliseconds of a step. */
const PACE = 1200;

export class Player {
  /** @type {[Pane, Pane]} */
  panes = [new Pane(), new Pane()];
  step = 0;
  last = 0;
  /** Is told of each step that the reader goes to. @type {(step: number) => void} */
  onstep = () => {};
  #play = button("play primary", "Play", () => this.play());
  #slider = make("input", "slider");
  /** The slider, with a mark at the step where two searches part. */
  #track = make("span", "track", this.#slider);
  #parting = new Parting((step) => this.go(step));
  #count = make("span", "count");
  controls = make(
    "div",
    "controls",
    button("start", "Start", () => this.go(0)),
    button("back", "Back", () => this.go(this.step - 1)),
    this.#play,
    button("step", "Step", () => this.go(this.step + 1)),
    button("end", "End", () => this.go(this.last)),
    this.#track,
    this.#count,
    this.#parting.element,
  );
  element = make("div", "player");
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #used = 0;

  constructor() {
    Object.assign(this.#slider, { type: "range", min: "0", ariaLabel: "Progress of the search" });
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    // After a click with the mouse, Space plays, and does not press that button again.
    this.controls.addEventListener("click", ({ detail }) => {
      if (detail > 0) this.focus();
      this.#bringIntoView();
    });
    this.element.tabIndex = -1;
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /** Takes the focus from an editor or a menu, so that the next keys step. */
  focus() {
    // The player cannot take the focus while it is inert, as it is during an error in the text.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    this.element.focus({ preventScroll: true });
  }

  /**
   * @param {{ svg: SVGSVGElement, search: Replay.Search }[]} searches One or two.
   * @param {number} step
   */
  load(searches, step) {
    this.pause();
    searches.forEach(({ svg, search }, n) => this.panes[n]?.load(svg, search));
    if (this.#used !== searches.length) {
      this.#used = searches.length;
      const panes = this.panes.slice(0, this.#used);
      this.element.replaceChildren(...panes.map((pane) => pane.top), this.controls, ...panes.map((pane) => pane.story));
      this.element.classList.toggle("pair", panes.length > 1);
    }
    this.last = Math.max(...searches.map(({ search }) => search.frames.length)) - 1;
    this.#slider.max = String(this.last);
    this.#parting.load(searches.map(({ search }) => search));
    this.#track.classList.toggle("marked", this.#parting.step !== null);
    this.#track.style.setProperty("--parting", String((this.#parting.step ?? 0) / this.last));
    this.show(step);
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.#slider.valueAsNumber = this.step;
    const count = `${String(this.step)} of ${String(this.last)}`;
    this.#slider.ariaValueText = count;
    write(this.#count, count);
    this.#parting.show(this.step);
    this.element.classList.toggle("parted", this.step === this.#parting.step);
    this.panes.slice(0, this.#used).forEach((pane) => pane.show(this.step));
  }

  /** @param {number} step */
  go(step) {
    this.pause();
    this.show(step);
    this.onstep(this.step);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = undefined;
    write(this.#play, "Play");
  }

  play() {
    if (this.#timer !== undefined) return this.pause();
    if (this.step === this.last) this.step = 0;
    this.#timer = setInterval(() => this.#advance(), PACE);
    write(this.#play, "Pause");
    this.#advance();
  }

  #advance() {
    this.show(this.step + 1);
    this.onstep(this.step);
    if (this.step === this.last) this.pause();
  }

  /** Scrolls the page no more than it takes to see the drawing, the buttons and the sentence. */
  #bringIntoView() {
    const [{ top, told }] = this.panes;
    top.scrollIntoView({ block: "nearest" });
    told.scrollIntoView({ block: "nearest" });
  }

  /** Whether it is on the screen, and under no dialog. */
  #isInSight() {
    const isCovered = document.querySelector("dialog[open]")?.contains(this.element) === false;
    return !isCovered && this.controls.offsetParent !== null;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.#isInSight() || isKeyForOthers(event, this.#slider)) return;
    /** @type {Record<string, number>} */
    const steps = { Home: 0, ArrowLeft: this.step - 1, ArrowRight: this.step + 1, End: this.last };
    const step = steps[event.key];
    if (step !== undefined) this.go(step);
    else if (event.key === " ") this.play();
    else return;
    event.preventDefault();
  }
}

/**
 * Brings the page of an exported figure to life.
 * @param {number} step The step that it opens at.
 */
export function start(step) {
  const svg = document.querySelector("svg");
  /** @type {unknown} */
  const search = JSON.parse(document.querySelector("#record")?.textContent ?? "");
  const player = new Player();
  document.querySelector("main")?.replaceChildren(player.element);
  if (svg) player.load([{ svg, search: /** @type {Replay.Search} */ (search) }], step);
}

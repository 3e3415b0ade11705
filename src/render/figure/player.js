/** The replay of one search, or of two side by side. The playground and exported figures share it. */
import { Stage, button, make } from "./stage.js";

/** The milliseconds of a step. */
const PACE = 1200;

/**
 * @param {Element | null | undefined} element
 * @param {string} text
 */
function write(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

/** One search: its drawing, its sentence and its pseudocode. */
export class Pane {
  stage = new Stage();
  #heading = make("h2", "heading");
  #warning = make("p", "warning");
  #place = make("p", "place");
  #sentence = make("p", "sentence");
  #reason = make("div", "reason");
  #key = make("p", "key");
  #listing = make("ol", "listing");
  #told = make("div", "told", this.#place, this.#sentence, this.#reason, this.#key);
  top = make("div", "top", this.#heading, this.#warning, this.stage.element);
  story = make("div", "story", this.#told, this.#listing);
  /** @type {Replay.Search} */
  search = { heading: "", warning: null, key: "", nodes: [], frames: [], listing: [] };
  /** What each node shows, so that only changes touch the page. @type {string[]} */
  #shown = [];

  constructor() {
    this.#told.ariaLive = "polite";
    this.#listing.ariaLabel = "Pseudocode";
    this.#listing.tabIndex = this.#told.tabIndex = 0;
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Replay.Search} search
   */
  load(svg, search) {
    [this.search, this.#shown] = [search, []];
    this.stage.show(svg, search.nodes);
    write(this.#heading, search.heading);
    write(this.#warning, search.warning ?? "");
    write(this.#key, search.key);
    this.#listing.replaceChildren(...search.listing.map((line) => make("li", "", line)));
  }

  /** @param {number} step */
  show(step) {
    const { frames } = this.search;
    const now = Math.min(step, frames.length - 1);
    const frame = frames[now];
    if (!frame) return;
    write(this.#place, frame.place);
    write(this.#sentence, frame.sentence);
    this.#reason.replaceChildren(...(frame.reason?.split("\n") ?? []).map((line) => make("p", "", line)));
    this.#draw(frame, now);
    this.stage.follow(frame.at ?? 0, frame.at !== null);
    [...this.#listing.children].forEach((line, n) => {
      line.classList.toggle("lit", n === frame.line);
      line.ariaCurrent = n === frame.line ? "step" : null;
      if (n === frame.line && line instanceof HTMLElement) this.#reveal(line);
    });
  }

  /**
   * Scrolls the listing alone, so that the buttons stay under the reader's finger.
   * @param {HTMLElement} line
   */
  #reveal(line) {
    const [list, top] = [this.#listing, line.offsetTop];
    if (top < list.scrollTop || top + line.offsetHeight > list.scrollTop + list.clientHeight) {
      list.scrollTop = top - (list.clientHeight - line.offsetHeight) / 2;
    }
  }

  /**
   * @param {Replay.Frame} frame
   * @param {number} now
   */
  #draw({ at, origin }, now) {
    const { nodes, frames } = this.search;
    /** @type {(Replay.Change | undefined)[]} */
    const states = [];
    for (const frame of frames.slice(0, now + 1)) {
      if (frame.startsOver) states.length = 0;
      for (const change of frame.changes) states[change.node] = change;
    }
    const open = new Set();
    for (let id = at; id !== null; id = nodes[id]?.parent ?? null) open.add(id);
    /** @type {boolean[]} */
    const skipped = [];
    nodes.forEach(({ parent, best }, id) => {
      const [group, state] = [this.stage.groups[id], states[id]];
      const struck = !state && Boolean(states[parent ?? -1]?.cut);
      skipped[id] = struck || Boolean(skipped[parent ?? -1] && !state);
      const classes = {
        entered: Boolean(state),
        open: open.has(id),
        current: id === at,
        origin: id === origin,
        skipped: skipped[id],
        struck,
        best: best && now === frames.length - 1,
      };
      const notes = [state?.value ?? "", ...(state?.bounds ?? ["", ""])];
      const shown = [...Object.values(classes), ...notes].join();
      if (!group || this.#shown[id] === shown) return;
      this.#shown[id] = shown;
      for (const [name, holds] of Object.entries(classes)) group.classList.toggle(name, holds);
      group.querySelectorAll(".value, .bound").forEach((text, n) => write(text, notes[n] ?? ""));
      const said = [notes[0] && `value ${notes[0]}`, ...notes.slice(1), skipped[id] && "pruned", classes.best && "best line"];
      this.stage.describe(id, said.filter(Boolean).join(", "));
    });
  }
}

export class Player {
  /** @type {[Pane, Pane]} */
  panes = [new Pane(), new Pane()];
  step = 0;
  last = 0;
  /** Is told of each step that the reader goes to. @type {(step: number) => void} */
  onstep = () => {};
  #play = button("play primary", "Play", () => this.play());
  #slider = make("input", "slider");
  #count = make("span", "count");
  controls = make(
    "div",
    "controls",
    button("start", "Start", () => this.go(0)),
    button("back", "Back", () => this.go(this.step - 1)),
    this.#play,
    button("step", "Step", () => this.go(this.step + 1)),
    button("end", "End", () => this.go(this.last)),
    this.#slider,
    this.#count,
  );
  element = make("div", "player");
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #timer;
  #used = 0;

  constructor() {
    Object.assign(this.#slider, { type: "range", min: "0", ariaLabel: "Progress of the search" });
    this.#slider.addEventListener("input", () => this.go(this.#slider.valueAsNumber));
    // After a click with the mouse, Space plays, and does not press that button again.
    this.controls.addEventListener("click", ({ detail, target }) => {
      if (detail > 0 && target instanceof HTMLElement) target.blur();
    });
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {{ svg: SVGSVGElement, search: Replay.Search }[]} searches One or two.
   * @param {number} step
   */
  load(searches, step) {
    this.pause();
    searches.forEach(({ svg, search }, n) => this.panes[n]?.load(svg, search));
    if (this.#used !== searches.length) {
      const panes = this.panes.slice(0, (this.#used = searches.length));
      this.element.replaceChildren(...panes.map((pane) => pane.top), this.controls, ...panes.map((pane) => pane.story));
      this.element.classList.toggle("pair", panes.length > 1);
    }
    this.last = Math.max(...searches.map(({ search }) => search.frames.length)) - 1;
    this.#slider.max = String(this.last);
    this.show(step);
  }

  /** @param {number} step */
  show(step) {
    this.step = Math.max(0, Math.min(this.last, step));
    this.#slider.valueAsNumber = this.step;
    write(this.#count, (this.#slider.ariaValueText = `${String(this.step)} of ${String(this.last)}`));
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
    const advance = () => {
      this.show(this.step + 1);
      this.onstep(this.step);
      if (this.step === this.last) this.pause();
    };
    if (this.step === this.last) this.step = 0;
    this.#timer = setInterval(advance, PACE);
    write(this.#play, "Pause");
    advance();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    const isCovered = document.querySelector("dialog[open]")?.contains(this.element) === false;
    if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    if (isCovered || this.controls.offsetParent === null || !(target instanceof Element)) return;
    const isTyped = target !== this.#slider && target.matches("input, select, textarea, [contenteditable]");
    if (isTyped || (key === " " && target.matches("button, summary, a"))) return;
    /** @type {Record<string, number>} */
    const steps = { Home: 0, ArrowLeft: this.step - 1, ArrowRight: this.step + 1, End: this.last };
    const step = steps[key];
    if (step !== undefined) this.go(step);
    else if (key === " ") this.play();
    else return;
    event.preventDefault();
  }
}

/** Brings the page of an exported figure to life. */
export function start() {
  const svg = document.querySelector("svg");
  /** @type {unknown} */
  const search = JSON.parse(document.querySelector("#record")?.textContent ?? "");
  const player = new Player();
  document.querySelector("main")?.replaceChildren(player.element);
  if (svg) player.load([{ svg, search: /** @type {Replay.Search} */ (search) }], 0);
}

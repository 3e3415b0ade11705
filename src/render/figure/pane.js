/** One search: its drawing, its sentence and its pseudocode. */
import { make, write } from "./elements.js";
import { Stage } from "./stage.js";

export class Pane {
  stage = new Stage();
  #heading = make("h2", "heading");
  #warning = make("p", "warning");
  #place = make("p", "place");
  #sentence = make("p", "sentence");
  #reason = make("div", "reason");
  #key = make("p", "key");
  #listing = make("ol", "listing");
  told = make("div", "told", this.#place, this.#sentence, this.#reason, this.#key);
  top = make("div", "top", this.#heading, this.#warning, this.stage.element);
  story = make("div", "story", this.told, this.#listing);
  /** @type {Replay.Search} */
  search = { heading: "", warning: null, key: "", nodes: [], frames: [], listing: [] };
  /** What each node shows, so that only changes touch the page. @type {string[]} */
  #shown = [];

  constructor() {
    this.told.ariaLive = "polite";
    this.#listing.ariaLabel = "Pseudocode";
    this.#listing.tabIndex = this.told.tabIndex = 0;
  }

  /**
   * @param {SVGSVGElement} svg
   * @param {Replay.Search} search
   */
  load(svg, search) {
    this.search = search;
    this.#shown = [];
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
    [...this.#listing.children].forEach((line, n) => {
      line.classList.toggle("lit", n === frame.line);
      line.ariaCurrent = n === frame.line ? "step" : null;
    });
    this.stage.follow(frame.at ?? 0, frame.at !== null);
    // The last frame names the nodes of several cutoffs, and their tags must not hide the result.
    this.stage.showNames(frame.named, now === frames.length - 1);
    // Measuring the lit line forces a layout, so it comes after every change.
    const lit = this.#listing.querySelector(".lit");
    if (lit instanceof HTMLElement) this.#reveal(lit);
  }

  /**
   * Scrolls the listing alone, so that the buttons stay under the reader's finger.
   * @param {HTMLElement} line
   */
  #reveal(line) {
    const list = this.#listing;
    const top = line.offsetTop;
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
      const group = this.stage.groups[id];
      const state = states[id];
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

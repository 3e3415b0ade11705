/** One search: its drawing, its sentence and its pseudocode. */
import { make, write } from "./elements.js";
import { NODE_CLASSES, NODE_TEXTS, isSameLook, lookInWords, looksAt } from "./looks.js";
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
  /** What each node shows, so that only changes touch the page. @type {ReturnType<typeof looksAt>} */
  #looks = [];
  /** The line of the listing that is lit. @type {Element | undefined} */
  #lit;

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
    this.#looks = [];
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
    this.#draw(now);
    this.#light(frame.line);
    this.stage.follow(frame.at ?? 0, frame.at !== null);
    // The last frame names the nodes of several cutoffs, and their tags must not hide the result.
    this.stage.showNames(frame.named, now === frames.length - 1);
    // Measuring the lit line forces a layout, so it comes after every change.
    if (this.#lit instanceof HTMLElement) this.#reveal(this.#lit);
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

  /** @param {number} step */
  #draw(step) {
    const looks = looksAt(this.search, step);
    looks.forEach((look, id) => {
      const group = this.stage.groups[id];
      const shown = this.#looks[id];
      if (!group || (shown && isSameLook(shown, look))) return;
      for (const name of NODE_CLASSES) group.classList.toggle(name, look[name]);
      const texts = group.querySelectorAll(".value, .bound");
      NODE_TEXTS.forEach((name, n) => write(texts[n], look[name]));
      this.stage.describe(id, lookInWords(look));
    });
    this.#looks = looks;
  }

  /** @param {number | null} number The line of the listing to light, if any. */
  #light(number) {
    const line = this.#listing.children[number ?? -1];
    if (line === this.#lit) return;
    this.#lit?.classList.remove("lit");
    this.#lit?.removeAttribute("aria-current");
    this.#lit = line;
    line?.classList.add("lit");
    line?.setAttribute("aria-current", "step");
  }
}

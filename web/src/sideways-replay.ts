/** A pane's search on a tree that lies on its side. It shows whatever the pane's drawing shows. */
import type { Pane } from "../../src/render/figure/player.js";
import { make } from "./dom.ts";
import type { PageDrawing } from "./protocol.ts";
import { SidewaysTree, textOf } from "./sideways.ts";

export class SidewaysReplay {
  readonly #tree: SidewaysTree;
  /** For each node, its value and its bounds. */
  #notes: { value: HTMLElement; bounds: HTMLElement }[] = [];

  constructor(private readonly pane: Pane) {
    this.#tree = new SidewaysTree((id) => pane.stage.onchoose(id));
    this.#tree.element.classList.add("replayed");
    pane.top.append(this.#tree.element);
    const changes = { subtree: true, childList: true, attributeFilter: ["class"] };
    new MutationObserver(() => this.#copy()).observe(pane.stage.sheet, changes);
    new ResizeObserver(() => this.#follow()).observe(this.#tree.element);
  }

  /** @param drawing The one that the pane has been given. */
  show(drawing: PageDrawing): void {
    this.#tree.show(drawing);
    this.#notes = this.#tree.nodes.map(({ head }) => {
      const value = make("span", "found");
      const bounds = make("span", "window");
      head.append(value, bounds);
      return { value, bounds };
    });
    this.#copy();
  }

  #copy(): void {
    for (const [id, { element, head }] of this.#tree.nodes.entries()) {
      const group = this.pane.stage.groups[id];
      element.className = ["limb", ...(group?.classList ?? [])].join(" ");
      head.ariaLabel = group?.ariaLabel ?? null;
      this.#notes[id]?.value.replaceChildren(textOf(group, ".value"));
      this.#notes[id]?.bounds.replaceChildren(textOf(group, ".bound"));
    }
    this.#follow();
  }

  /** Centres the current node. Only the tree scrolls, so the buttons stay under the finger. */
  #follow(): void {
    const frame = this.#tree.element;
    const current = frame.querySelector(".current")?.getBoundingClientRect();
    if (!current) return;
    const view = frame.getBoundingClientRect();
    // A node reaches over all its leaves. If it fills the view, its card is in sight already.
    const fillsView = current.top <= view.top && current.bottom >= view.bottom;
    const spare = Math.max(0, view.height - current.height);
    frame.scrollBy({
      top: fillsView ? 0 : current.top - view.top - spare / 2,
      left: current.left - view.left - (view.width - current.width) / 2,
    });
  }
}

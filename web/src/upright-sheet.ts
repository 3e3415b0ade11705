/** A sheet on the drawing of the tree, as it stands in a book. */
import { Stage } from "../../src/render/figure/stage.js";
import { make, parsed } from "./dom.ts";
import type { BoxKind, PageDrawing } from "./protocol.ts";
import type { Box, NodeLook, SheetLayout } from "./sheet-layout.ts";

/** Where each box stands from the middle of its node's top edge. */
const OFFSETS: Record<BoxKind, { dx: number; dy: number }> = {
  value: { dx: 21, dy: 10 },
  alpha: { dx: -63, dy: -7 },
  beta: { dx: -63, dy: 16 },
};

export class UprightSheet implements SheetLayout {
  readonly #stage = new Stage();
  readonly element = this.#stage.element;
  /** For each node, the tag that shows its name when the verdict uses it. */
  #tags: HTMLElement[] = [];

  constructor(onstrike: (id: number) => void) {
    this.#stage.smallest = 0.55;
    this.#stage.smallestAtRest = 0.3;
    this.#stage.onchoose = (id): void => {
      if (id !== null) onstrike(id);
    };
  }

  show(drawing: PageDrawing, boxes: Box[]): void {
    this.#stage.show(parsed(drawing).svg, drawing.search.nodes);
    // An edge is too thin for a finger, so a wider copy of it takes the taps.
    for (const edge of this.#stage.sheet.querySelectorAll(".edge")) {
      const target = edge.cloneNode() as Element;
      target.setAttribute("class", "target");
      edge.before(target);
    }
    for (const { id, field, input } of boxes) {
      const { dx, dy } = OFFSETS[field];
      this.#lay(input, id, dx, dy);
    }
    this.#tags = drawing.places.map(({ path, turn }, id) => {
      // Leaves stand close together, so their tags go above and below them by turns.
      const isAbove = turn === null && (path.at(-1) ?? 0) % 2 === 1;
      const tag = make("span", isAbove ? "fault-name above" : "fault-name");
      this.#lay(tag, id, 0, 0);
      return tag;
    });
    // A tree that does not fit opens where the work starts.
    this.reveal(boxes[0]?.id ?? 0);
  }

  paint(id: number, { classes, told, name }: NodeLook): void {
    for (const [className, holds] of Object.entries<boolean>({ ...classes }))
      this.#stage.groups[id]?.classList.toggle(className, holds);
    this.#stage.describe(id, told);
    this.#tags[id]?.replaceChildren(name ?? "");
  }

  reveal(id: number): void {
    this.#stage.follow(id, true);
  }

  /** Lays an element over the drawing, at a distance from a node. */
  #lay(element: HTMLElement, id: number, dx: number, dy: number): void {
    const { x, y } = this.#stage.nodes[id] ?? { x: 0, y: 0 };
    element.style.translate = `${String(x + dx)}px ${String(y + dy)}px`;
    this.#stage.sheet.append(element);
  }
}

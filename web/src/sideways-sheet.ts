/** A sheet on a tree that lies on its side, with targets of a thumb's size. */
import { make, parsed } from "./dom.ts";
import { Keypad } from "./keypad.ts";
import type { BoxKind, PageDrawing } from "./protocol.ts";
import type { Box, NodeLook, SheetLayout } from "./sheet-layout.ts";
import { SidewaysTree, textOf } from "./sideways.ts";

const CAPTIONS: Record<BoxKind, string> = { value: "", alpha: "α", beta: "β" };

export class SidewaysSheet implements SheetLayout {
  readonly element: HTMLElement;
  readonly #tree: SidewaysTree;
  #drawn: Replay.Node[] = [];

  /** @param onnext Goes on from a box to the next one. */
  constructor(onstrike: (id: number) => void, onnext: (input: HTMLInputElement) => void) {
    this.#tree = new SidewaysTree(onstrike);
    this.element = make("div", "", this.#tree.element);
    this.element.append(new Keypad(this.element, onnext).element);
  }

  show(drawing: PageDrawing, boxes: Box[]): void {
    this.#drawn = drawing.search.nodes;
    this.#tree.show(drawing);
    const groups = parsed(drawing).svg.querySelectorAll("g.node");
    for (const [id, { head }] of this.#tree.nodes.entries()) {
      // The root cannot be struck.
      head.disabled = id === 0;
      // A strike leaves the focus in its box, so that the keypad stays.
      head.addEventListener("mousedown", (event) => event.preventDefault());
      const staticValue = textOf(groups[id], ".bound");
      if (staticValue) head.append(make("span", "given", staticValue));
    }
    for (const { id, field, input } of boxes) {
      // The keypad takes the place of the phone's keyboard.
      input.inputMode = "none";
      const caption = make("span", "caption", CAPTIONS[field]);
      input.placeholder = field === "value" ? "?" : "";
      this.#tree.nodes[id]?.card.append(make("label", "field", caption, input));
    }
  }

  paint(id: number, { classes, told, name }: NodeLook): void {
    const node = this.#tree.nodes[id];
    const drawn = this.#drawn[id];
    if (!node || !drawn) return;
    for (const [className, holds] of Object.entries<boolean>({ ...classes }))
      node.element.classList.toggle(className, holds);
    node.element.classList.toggle("named", name !== null);
    node.name.textContent = name ?? drawn.name;
    node.head.ariaLabel = [drawn.name, drawn.kind, told].filter(Boolean).join(", ");
    node.head.ariaPressed = String(classes.struck);
  }

  reveal(id: number): void {
    this.#tree.nodes[id]?.card.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

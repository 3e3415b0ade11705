/** The keys for the boxes on a phone, whose own keyboard lacks ∞, ≤ and ≥ and hides half the tree. */
import { button, make } from "./dom.ts";

export class Keypad {
  readonly element = make("div", "keypad");
  /** The box that is typed into. */
  #box: HTMLInputElement | undefined;

  /**
   * @param sheet Holds the boxes and the keypad.
   * @param onnext Goes on from a box to the next one.
   */
  constructor(sheet: HTMLElement, onnext: (box: HTMLInputElement) => void) {
    this.element.role = "group";
    this.element.ariaLabel = "Keypad";
    this.element.append(
      ...this.#keys("1 2 3 4 5"),
      button("", "−", () => this.#type("-"), "Minus"),
      button("", "⌫", () => this.#erase(), "Delete"),
      ...this.#keys("6 7 8 9 0 . / ≤ ≥ ∞"),
      button("", "␣", () => this.#type(" "), "Space"),
      button("word", "Hide", () => this.#hide()),
      button("word next primary", "Next", () => this.#box && onnext(this.#box)),
    );
    this.element.hidden = true;
    // A tap on a key leaves the focus in the box.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    sheet.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement) this.#open(target);
    });
    sheet.addEventListener("focusout", ({ relatedTarget }) => {
      const isKey = relatedTarget instanceof Node && this.element.contains(relatedTarget);
      this.element.hidden = !isKey;
    });
  }

  /** @param signs With spaces between them. */
  #keys(signs: string): HTMLElement[] {
    return signs.split(" ").map((sign) => button("", sign, () => this.#type(sign)));
  }

  #open(box: HTMLInputElement): void {
    this.#box = box;
    this.element.hidden = false;
  }

  #hide(): void {
    this.#box?.blur();
    this.element.hidden = true;
  }

  /** Puts `text` in the place of the selection. */
  #type(text: string): void {
    const box = this.#box;
    if (!box) return;
    box.setRangeText(text, box.selectionStart ?? 0, box.selectionEnd ?? 0, "end");
    box.dispatchEvent(new Event("input"));
  }

  #erase(): void {
    const caret = this.#box?.selectionEnd ?? 0;
    if (this.#box?.selectionStart === caret)
      this.#box.setSelectionRange(Math.max(0, caret - 1), caret);
    this.#type("");
  }
}

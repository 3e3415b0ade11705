/**
 * The boxes and buttons that change a node. They are made once and then only updated, because a
 * click is lost if its button is replaced while it is pressed.
 */
import { button, make } from "./dom.ts";
import type { NodeChange, NodeMover, PageDrawing } from "./protocol.ts";

/** A box whose text is taken on Enter, or when the user goes elsewhere. */
class TypedBox {
  readonly #input = make("input");
  readonly label: HTMLElement;
  /** The text that was last shown or taken. */
  #settled = "";

  constructor(
    name: string,
    private readonly ontake: (text: string) => void,
  ) {
    this.label = make("label", "", `${name} `, this.#input);
    Object.assign(this.#input, { ariaLabel: name, enterKeyHint: "done", autocapitalize: "off" });
    this.#input.addEventListener("focus", () => this.#input.select());
    // A switch to another window takes the focus too, but the user may come back and type on.
    this.#input.addEventListener(
      "blur",
      () => document.activeElement === this.#input || this.take(),
    );
    this.#input.addEventListener("keydown", ({ key }) => {
      if (key === "Enter") this.take();
      if (key === "Escape") this.#input.value = this.#settled;
    });
  }

  /** With `null` the box is hidden. What the user is typing stays. */
  show(text: string | null): void {
    this.label.hidden = text === null;
    const isTyping = this.#input.value !== this.#settled;
    this.#settled = text ?? "";
    if (!isTyping && this.#input.value !== this.#settled) this.#input.value = this.#settled;
  }

  /** Selects the text, so that what is typed replaces it. A hidden box takes no focus. */
  focus(): void {
    if (this.label.hidden) return;
    this.#input.focus({ preventScroll: true });
    this.#input.select();
  }

  take(): void {
    if (this.#input.value === this.#settled) return;
    this.#settled = this.#input.value;
    this.ontake(this.#settled);
  }
}

export class NodeTools {
  readonly #value = new TypedBox("Value", (text) => this.onchange({ setLeaf: text }));
  readonly #weight = new TypedBox("Probability", (text) => this.onchange({ setWeight: text }));
  readonly #menu = make("select");
  readonly #mover = make("label", "", "Moves ", this.#menu);
  readonly #remove = this.#button("Remove", "Remove", "remove");
  readonly #left = this.#button("←", "Move left", "moveLeft");
  readonly #right = this.#button("→", "Move right", "moveRight");
  readonly element = make(
    "div",
    "tools",
    this.#value.label,
    this.#mover,
    this.#weight.label,
    this.#button("Add child", "Add child", "addChild"),
    this.#remove,
    this.#left,
    this.#right,
  );
  #movers: NodeMover[] = [];

  constructor(private readonly onchange: (change: NodeChange) => void) {
    this.#menu.ariaLabel = "Who moves";
    this.#menu.addEventListener("change", () => {
      const mover = this.#movers[this.#menu.selectedIndex];
      if (mover) onchange({ setMover: mover });
    });
  }

  show(drawing: PageDrawing, id: number): void {
    const place = drawing.places[id];
    if (!place) return;
    const { path, turn, leaf, weight } = place;
    this.#value.show(turn === null ? (leaf ?? "") : null);
    this.#weight.show(weight);
    this.#mover.hidden = turn === null;
    this.#movers = moversOf(drawing);
    const names = this.#movers.map(moverName);
    this.#menu.replaceChildren(
      ...names.map((name) => new Option(name, name, false, name === turn)),
    );

    const { nodes } = drawing.search;
    const siblings = nodes.filter(({ parent }) => parent === nodes[id]?.parent).length;
    const index = path.at(-1);
    this.#remove.disabled = index === undefined;
    this.#left.disabled = !index;
    this.#right.disabled = index === undefined || index + 1 >= siblings;
  }

  /** Puts the focus in the Value box, if the node is a leaf. */
  focusValue(): void {
    this.#value.focus();
  }

  /** Takes what has been typed and not yet entered. */
  takeTyped(): void {
    this.#value.take();
    this.#weight.take();
  }

  #button(text: string, label: string, change: NodeChange): HTMLButtonElement {
    return button("", text, () => this.#press(change), label);
  }

  #press(change: NodeChange): void {
    this.takeTyped();
    this.onchange(change);
  }
}

/** Those who may move in the tree of a drawing. A tree of payoffs has a player for each entry. */
function moversOf({ places }: PageDrawing): NodeMover[] {
  const payoff = places.find(({ leaf }) => leaf?.startsWith("["))?.leaf;
  if (!payoff) return ["max", "min", "chance"];
  return [...payoff.split(" ").map((_, player) => ({ player })), "chance"];
}

function moverName(mover: NodeMover): string {
  return typeof mover === "string" ? mover : `player ${String(mover.player + 1)}`;
}

/** The card for a node that is chosen: why it is read or pruned, and the ways to change it. */
import type { Stage } from "../../src/render/figure/stage.js";
import { button, complaint, make, paragraphs, toast } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import { NodeTools } from "./node-tools.ts";
import type { NodeChange, NodePath, PageDrawing, SubjectSource } from "./protocol.ts";

/** What a stage shows. */
export interface Shown {
  stage: Stage;
  drawing: PageDrawing;
  subject: SubjectSource;
}

/** An edit that moves the node changes its path, and one that removes it makes that `null`. */
export interface ChosenNode {
  path: NodePath | null;
}

export interface NodeEditor {
  /** Gives false if the user thinks better of it, and fails if the engine refuses it. */
  edit(node: ChosenNode, change: NodeChange): Promise<boolean>;
}

export class Inspector {
  readonly #title = make("h3");
  readonly #told = make("div", "why");
  readonly #tools = new NodeTools((change) => void this.#edit(change));
  readonly #card = make("section", "inspector");
  #shown: Shown[] = [];
  #chosen: (ChosenNode & { stage: Stage }) | null = null;
  /** Counts what the card has been asked to tell, so that a late answer is known as such. */
  #tellings = 0;
  /** Whether the user last pressed a mouse button, and neither a key nor the screen. */
  #isUsingMouse = false;

  /** @param editor Without one, the tree cannot be changed. */
  constructor(
    private readonly engine: Engine,
    private readonly editor?: NodeEditor,
  ) {
    const closer = button("close", "×", () => this.#leave(), "Close");
    this.#card.append(this.#title, closer, this.#told, editor ? this.#tools.element : "");
    this.#card.ariaLabel = "The chosen node";
    this.#card.tabIndex = -1;
    this.#told.ariaLive = "polite";
    addEventListener(
      "pointerdown",
      ({ pointerType }) => (this.#isUsingMouse = pointerType === "mouse"),
      { capture: true },
    );
    addEventListener("keydown", () => (this.#isUsingMouse = false), { capture: true });
    this.#card.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#leave();
    });
  }

  /** Listens to the stages of a new drawing, and stays at its node if that is still there. */
  attach(all: Shown[]): void {
    this.#shown = all;
    for (const shown of all) shown.stage.onchoose = (id): void => this.#choose(shown, id);
    if (this.#show()) void this.#explain();
    else this.close();
  }

  close(): void {
    this.#chosen?.stage.showNamesIn("");
    this.#tools.takeTyped();
    this.#unmark();
    this.#chosen = null;
    this.#card.remove();
  }

  #leave(): void {
    this.#chosen?.stage.focus();
    this.close();
  }

  #choose({ stage, drawing }: Shown, id: number | null): void {
    this.close();
    const place = drawing.places[id ?? -1];
    if (!place) return;
    this.#chosen = { stage, path: place.path };
    this.#told.replaceChildren();
    this.#show();
    this.#card.focus({ preventScroll: true });
    // After a tap, the focus in a box would bring up a phone's keyboard.
    if (this.editor && this.#isUsingMouse) this.#tools.focusValue();
    this.#card.scrollIntoView({ block: "nearest" });
    void this.#explain();
  }

  #unmark(): void {
    this.#chosen?.stage.element.querySelector(".chosen")?.classList.remove("chosen");
  }

  #chosenDrawing(): Shown | undefined {
    return this.#shown.find(({ stage }) => stage === this.#chosen?.stage);
  }

  /** Fills the card for the chosen node. It gives false if the drawing has no such node. */
  #show(): boolean {
    const shown = this.#chosenDrawing();
    if (!shown) return false;
    const { stage, drawing } = shown;
    const id = drawing.places.findIndex(({ path }) => path.join() === this.#chosen?.path?.join());
    const node = drawing.search.nodes[id];
    if (!node) return false;
    this.#unmark();
    stage.groups[id]?.classList.add("chosen");
    this.#title.textContent = `${node.name}: ${node.kind}`;
    this.#tools.show(drawing, id);
    if (!this.#card.isConnected) stage.element.closest(".player")?.append(this.#card);
    return true;
  }

  async #explain(): Promise<void> {
    const subject = this.#chosenDrawing()?.subject;
    const path = this.#chosen?.path;
    if (!subject || !path) return;
    const telling = ++this.#tellings;
    const told = await this.engine
      .ask("why", { subject, path })
      .then(paragraphs, (error: unknown) => [complaint(faultOf(error))]);
    if (telling !== this.#tellings) return;
    this.#told.replaceChildren(...told);
    this.#chosen?.stage.showNamesIn(told.map((paragraph) => paragraph.textContent).join(" "));
  }

  async #edit(change: NodeChange): Promise<void> {
    const chosen = this.#chosen;
    if (!chosen || !this.editor) return;
    try {
      const isChanged = await this.editor.edit(chosen, change);
      if (isChanged && change === "remove" && !this.#chosen) chosen.stage.focus();
    } catch (error) {
      const fault = faultOf(error);
      const message = `Not changed: ${fault.message}`;
      if (chosen !== this.#chosen) return toast(message);
      this.#tellings += 1;
      this.#told.replaceChildren(complaint({ ...fault, message }));
    }
    // After a change that is not made, the boxes say again what the tree has.
    this.#show();
  }
}

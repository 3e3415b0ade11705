/** Changes on the drawing. They wait their turn, so that each works on the text that the last has left. */
import { toast } from "./dom.ts";
import type { Engine } from "./engine.ts";
import type { ChosenNode, NodeEditor } from "./inspector.ts";
import type { EditLoss, NodeChange } from "./protocol.ts";
import { subjectOf } from "./state.ts";
import type { Store } from "./store.ts";

const LOSSES: Record<EditLoss, string> = {
  otherTrees: "The other trees in your text would be lost.",
  comments: "Comments in your text would be lost.",
  notation:
    "Your whole text would be written again in lazymax's notation, with only the tree and its options.",
  weights: "The probabilities of this node's outcomes would be lost.",
};

export class Edits implements NodeEditor {
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  /** @param onedit Takes the new text, and ends once that is drawn. */
  constructor(
    private readonly engine: Engine,
    private readonly store: Store,
    private readonly onedit: (code: string, isAsShown: boolean) => Promise<void>,
  ) {
    document.addEventListener("click", (event) => this.#holdClick(event), { capture: true });
  }

  edit(node: ChosenNode, change: NodeChange): Promise<boolean> {
    const { id } = this.store;
    this.#waiting += 1;
    const done = this.#queue.then(() => id === this.store.id && this.#apply(node, change));
    this.#queue = done.catch(() => false).then(() => (this.#waiting -= 1));
    return done;
  }

  async #apply(node: ChosenNode, change: NodeChange): Promise<boolean> {
    const { id, state } = this.store;
    if (!node.path) return false;
    const edited = await this.engine.ask("edit", {
      subject: subjectOf(state),
      path: node.path,
      change,
    });
    const isOvertaken = id !== this.store.id || state.code !== this.store.state.code;
    if (isOvertaken || !agreesTo(edited.losses)) return false;
    // More children may be wanted, so the card stays at a node that has just got one.
    if (change !== "addChild") node.path = change === "remove" ? null : edited.path;
    const isAsShown = typeof change === "string" || !("removeOption" in change);
    if (isAsShown && state.order)
      toast(
        "The text now has the children in the order shown, so Order is “as written”. Undo brings yours back.",
      );
    await this.onedit(edited.text, isAsShown);
    return true;
  }

  /**
   * Pressing a button takes the focus from a box of the card, which starts an edit. The click waits
   * for that, so that Play, Undo or Share acts on the changed tree.
   */
  #holdClick(event: MouseEvent): void {
    const pressed = event.target instanceof Element ? event.target.closest("button") : null;
    if (this.#waiting === 0 || !event.isTrusted || !pressed) return;
    // The buttons of the card and of the options add to the queue themselves.
    if (pressed.closest(".inspector, #in-force")) return;
    event.preventDefault();
    event.stopPropagation();
    const click = new MouseEvent("click", {
      bubbles: true,
      cancelable: true,
      detail: event.detail,
    });
    void this.#queue.then(() => pressed.dispatchEvent(click));
  }
}

function agreesTo(losses: EditLoss[]): boolean {
  if (losses.length === 0) return true;
  const sentences = losses.map((loss) => LOSSES[loss]);
  return confirm(`${sentences.join(" ")} Change it anyway? Undo brings your text back.`);
}

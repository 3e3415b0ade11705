/**
 * A tree on its side, for a phone: the root at the left, and the leaves from top to bottom. It is
 * made of nested elements, which `sideways.css` lays out.
 */
import { make, parsed } from "./dom.ts";
import type { DrawnNode, PageDrawing } from "./protocol.ts";

/** A tree of more plies does not fit across a phone, so it scrolls within a frame. */
const MOST_PLIES_ACROSS = 4;

const MOVERS: Record<string, string> = { max: "△ MAX", min: "▽ MIN", chance: "○ chance" };

export interface SidewaysNode {
  /** The node without its children. It has the classes of the node's state. */
  element: HTMLElement;
  /** What is shown of the node. It stays in sight as long as any of its leaves does. */
  card: HTMLElement;
  /** The node's name, and who moves there or what the leaf is worth. */
  head: HTMLButtonElement;
  name: HTMLElement;
}

export class SidewaysTree {
  readonly element = make("div", "sideways");
  /** In the order of the drawing's nodes. */
  nodes: SidewaysNode[] = [];

  constructor(private readonly onchoose: (id: number) => void) {}

  show(drawing: PageDrawing): void {
    const groups = parsed(drawing).svg.querySelectorAll("g.node");
    this.nodes = drawing.places.map((place, id) => {
      const node = sidewaysNode(place, drawing.search.nodes[id]?.name ?? "", groups[id]);
      node.head.addEventListener("click", () => this.onchoose(id));
      return node;
    });
    const plies = Math.max(...drawing.places.map(({ path }) => path.length));
    this.element.style.setProperty("--plies", String(plies));
    this.element.classList.toggle("deep", plies > MOST_PLIES_ACROSS);
    this.element.replaceChildren(this.#branch(0, childrenOf(drawing)));
  }

  #branch(id: number, children: number[][]): HTMLElement {
    const own = this.nodes[id]?.element ?? "";
    const below = (children[id] ?? []).map((child) => this.#branch(child, children));
    if (below.length === 0) return make("div", "branch", own);
    return make("div", "branch", own, make("div", "branches", ...below));
  }
}

/** For each node, its children from the left. */
function childrenOf({ search: { nodes } }: PageDrawing): number[][] {
  const children = nodes.map((): number[] => []);
  const fromLeft = [...nodes.entries()].sort(([, one], [, other]) => one.x - other.x);
  for (const [id, { parent }] of fromLeft) children[parent ?? -1]?.push(id);
  return children;
}

/** @param group The node in the drawing, which has its texts. */
function sidewaysNode({ turn }: DrawnNode, called: string, group?: Element): SidewaysNode {
  const name = make("span", "called", called);
  const what = turn === null ? textOf(group, ".inside") : (MOVERS[turn] ?? turn);
  const head = make("button", "head", name, make("span", "what", what));
  const weight = textOf(group, ".weight");
  if (weight) head.prepend(make("span", "given", `p = ${weight}`));
  const card = make("div", "card", head);
  const element = make("div", "limb", card);
  element.dataset["turn"] = turn ?? "leaf";
  return { element, card, head, name };
}

/** The texts of those parts of a drawn node that `selector` picks, with a line for each. */
export function textOf(group: Element | undefined, selector: string): string {
  const texts = [...(group?.querySelectorAll(selector) ?? [])].map((part) => part.textContent);
  return texts.filter(Boolean).join("\n");
}

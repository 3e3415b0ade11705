/** The card for a node that is chosen: why it is read or pruned, and the ways to change it. */
import type { Stage } from "../../src/render/figure/stage.js";
import { button, complaint, make, paragraphs } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import type {
  NodeChange,
  NodeMover,
  NodePath,
  PageDrawing,
  SubjectSource,
  TextSubject,
} from "./protocol.ts";

/** What a stage shows. */
export interface Shown {
  stage: Stage;
  drawing: PageDrawing;
  subject: SubjectSource;
}

export class Inspector {
  readonly #told = make("div", "why");
  readonly #card = make("section", "inspector");
  #chosen: { stage: Stage; path: NodePath } | null = null;

  /** @param onedit Is given the new text, unless the tree cannot be changed. */
  constructor(
    private readonly engine: Engine,
    private readonly onedit?: (text: string) => void,
  ) {
    this.#card.ariaLabel = "The chosen node";
    this.#card.tabIndex = -1;
    this.#told.ariaLive = "polite";
    this.#card.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      this.#leave();
    });
  }

  /** Listens to the stages of a new drawing, and stays at its node if that is still there. */
  attach(all: Shown[]): void {
    for (const shown of all) {
      shown.stage.onchoose = (id): void => {
        this.#open(shown, id);
        if (id !== null) this.#card.focus({ preventScroll: true });
      };
    }
    const shown = all.find(({ stage }) => stage === this.#chosen?.stage);
    const id = shown?.drawing.places.findIndex(
      ({ path }) => path.join() === this.#chosen?.path.join(),
    );
    if (shown && id !== undefined) this.#open(shown, id);
    else this.close();
  }

  close(): void {
    this.#chosen?.stage.element.querySelector(".chosen")?.classList.remove("chosen");
    this.#chosen = null;
    this.#card.remove();
  }

  #leave(): void {
    this.#chosen?.stage.focus();
    this.close();
  }

  #open(shown: Shown, id: number | null): void {
    const { stage, drawing, subject } = shown;
    const place = drawing.places[id ?? -1];
    const node = drawing.search.nodes[id ?? -1];
    const focused = this.#card.contains(document.activeElement)
      ? document.activeElement?.ariaLabel
      : undefined;
    this.close();
    if (id === null || !place || !node) return;
    const chosen = { stage, path: place.path };
    this.#chosen = chosen;
    stage.groups[id]?.classList.add("chosen");
    const title = make("h3", "", `${node.name}: ${node.kind}`);
    const tools = this.onedit && "text" in subject ? [this.#tools(shown, subject, id)] : [];
    this.#card.replaceChildren(
      title,
      button("close", "×", () => this.#leave(), "Close"),
      this.#told,
      ...tools,
    );
    stage.element.closest(".player")?.append(this.#card);
    if (focused !== undefined) {
      const again = [...this.#card.querySelectorAll<HTMLElement>("[aria-label]:enabled")].find(
        (tool) => tool.ariaLabel === focused,
      );
      (again ?? this.#card).focus({ preventScroll: true });
    }
    void this.engine
      .ask("why", { subject, path: place.path })
      .then(paragraphs, (error: unknown) => [complaint(faultOf(error))])
      .then((told) => {
        if (this.#chosen === chosen) this.#told.replaceChildren(...told);
      });
  }

  #tools({ stage, drawing }: Shown, subject: TextSubject, id: number): HTMLElement {
    const { path, turn, leaf } = drawing.places[id] ?? { path: [], turn: null, leaf: null };
    const apply = (change: NodeChange): Promise<void> => this.#edit(stage, subject, path, change);
    const tool = (
      text: string,
      label: string,
      change: NodeChange,
      isPossible: boolean,
    ): HTMLElement =>
      Object.assign(
        button("", text, () => apply(change), label),
        { disabled: !isPossible },
      );
    const siblings = drawing.search.nodes.filter(
      ({ parent }) => parent === drawing.search.nodes[id]?.parent,
    ).length;
    const index = path.at(-1);
    return make(
      "div",
      "tools",
      turn === null
        ? leafBox(leaf ?? "", (value) => apply({ setLeaf: value }))
        : moverMenu(drawing, turn, (mover) => apply({ setMover: mover })),
      tool("Add child", "Add child", "addChild", true),
      tool("Remove", "Remove", "remove", index !== undefined),
      tool("←", "Move left", "moveLeft", Boolean(index)),
      tool("→", "Move right", "moveRight", index !== undefined && index + 1 < siblings),
    );
  }

  async #edit(
    stage: Stage,
    subject: TextSubject,
    path: NodePath,
    change: NodeChange,
  ): Promise<void> {
    try {
      const edited = await this.engine.ask("edit", { subject, path, change });
      // More children may be wanted, so the card stays at a node that has just got one.
      this.#chosen = { stage, path: change === "addChild" ? path : edited.path };
      this.onedit?.(edited.text);
    } catch (error) {
      const fault = faultOf(error);
      this.#told.replaceChildren(complaint({ ...fault, message: `Not changed: ${fault.message}` }));
    }
  }
}

function leafBox(value: string, change: (value: string) => unknown): HTMLElement {
  const box = Object.assign(make("input"), {
    value,
    size: 5,
    ariaLabel: "Value",
    enterKeyHint: "done",
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => change(box.value));
  return make("label", "", "Value ", box);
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

function moverMenu(
  drawing: PageDrawing,
  current: string,
  change: (mover: NodeMover) => unknown,
): HTMLElement {
  const movers = moversOf(drawing);
  const options = movers
    .map(moverName)
    .map((name) => new Option(name, name, false, name === current));
  const menu = make("select", "", ...options);
  menu.ariaLabel = "Who moves";
  menu.addEventListener("change", () => {
    const mover = movers[menu.selectedIndex];
    if (mover) change(mover);
  });
  return make("label", "", "Moves ", menu);
}

/** The card for a node that is chosen: why it is read or pruned, and the ways to change it. */
import type { Stage } from "../../src/render/figure/stage.js";
import { button, complaint, make, paragraphs } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import type { Drawing, Path, Subject } from "./protocol.ts";

/** What a stage shows. */
export interface Shown {
  stage: Stage;
  drawing: Drawing;
  subject: Subject;
}

export class Inspector {
  readonly #told = make("div", "why");
  readonly #card = make("section", "inspector");
  #chosen: { stage: Stage; path: Path } | null = null;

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
    const id = shown?.drawing.places.findIndex(({ path }) => path.join() === this.#chosen?.path.join());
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
    const [place, node] = [drawing.places[id ?? -1], drawing.search.nodes[id ?? -1]];
    const focused = this.#card.contains(document.activeElement) ? document.activeElement?.ariaLabel : undefined;
    this.close();
    if (id === null || !place || !node) return;
    const chosen = (this.#chosen = { stage, path: place.path });
    stage.groups[id]?.classList.add("chosen");
    const title = make("h3", "", `${node.name}: ${node.kind}`);
    const tools = this.onedit ? [this.#tools(shown, id)] : [];
    this.#card.replaceChildren(title, button("close", "×", () => this.#leave(), "Close"), this.#told, ...tools);
    stage.element.closest(".player")?.append(this.#card);
    if (focused !== undefined) {
      const again = [...this.#card.querySelectorAll<HTMLElement>("[aria-label]:enabled")].find((tool) => tool.ariaLabel === focused);
      (again ?? this.#card).focus({ preventScroll: true });
    }
    void this.engine
      .ask("why", { subject, path: place.path })
      .then(paragraphs, (error: unknown) => [complaint(faultOf(error))])
      .then((told) => {
        if (this.#chosen === chosen) this.#told.replaceChildren(...told);
      });
  }

  #tools({ stage, drawing, subject }: Shown, id: number): HTMLElement {
    const { path, turn, leaf } = drawing.places[id] ?? { path: [], turn: null, leaf: null };
    const change = async (kind: string, value = ""): Promise<void> => {
      try {
        const edited = await this.engine.ask("edit", { subject, path, change: kind, value });
        // More children may be wanted, so the card stays at a node that has just got one.
        this.#chosen = { stage, path: kind === "add" ? path : edited.path };
        this.onedit?.(edited.text);
      } catch (error) {
        const fault = faultOf(error);
        this.#told.replaceChildren(complaint({ ...fault, message: `Not changed: ${fault.message}` }));
      }
    };
    const tool = (text: string, label: string, kind: string, isPossible: boolean): HTMLElement =>
      Object.assign(button("", text, () => change(kind), label), { disabled: !isPossible });
    const siblings = drawing.search.nodes.filter(({ parent }) => parent === drawing.search.nodes[id]?.parent).length;
    const index = path.at(-1);
    return make(
      "div",
      "tools",
      turn === null ? leafBox(leaf ?? "", (value) => change("leaf", value)) : turnMenu(drawing, turn, change),
      tool("Add child", "Add child", "add", true),
      tool("Remove", "Remove", "remove", index !== undefined),
      tool("←", "Move left", "left", Boolean(index)),
      tool("→", "Move right", "right", index !== undefined && index + 1 < siblings),
    );
  }
}

function leafBox(value: string, change: (value: string) => unknown): HTMLElement {
  const box = Object.assign(make("input"), { value, size: 5, ariaLabel: "Value", enterKeyHint: "done" });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => change(box.value));
  return make("label", "", "Value ", box);
}

function turnMenu({ places }: Drawing, turn: string, change: (turn: string) => unknown): HTMLElement {
  const payoff = places.find(({ leaf }) => leaf?.startsWith("["))?.leaf;
  const movers = payoff?.split(" ").map((_, player) => `player ${String(player + 1)}`) ?? ["max", "min"];
  const menu = make("select", "", ...[...movers, "chance"].map((name) => new Option(name, name, false, name === turn)));
  menu.ariaLabel = "Who moves";
  menu.addEventListener("change", () => change(menu.value));
  return make("label", "", "Moves ", menu);
}

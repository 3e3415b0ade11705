/** An exercise on the blank drawing: edges to strike, boxes to fill in, and the marking. */
import { Stage } from "../../src/render/figure/stage.js";
import { byId, complaint, make, onClick, paragraphs, parsed } from "./dom.ts";
import { type Engine, faultOf } from "./engine.ts";
import type {
  PageDrawing,
  BoxKind,
  MarkedExercise,
  NodePath,
  StyledLine,
  SubjectSource,
} from "./protocol.ts";
import { keep, recall } from "./storage.ts";

/** How many exercises keep their answers. */
const KEPT = 20;

/** Where each box stands from the middle of its node's top edge, and what it is called. */
const BOXES: Record<BoxKind, { dx: number; dy: number; name: string }> = {
  value: { dx: 21, dy: 10, name: "Value" },
  alpha: { dx: -63, dy: -7, name: "α" },
  beta: { dx: -63, dy: 16, name: "β" },
};

/** The struck nodes, and what is written, by path. */
interface Answers {
  exercise: string;
  struck: string[];
  written: Record<string, string>;
}

interface Exercise {
  drawing: PageDrawing;
  subject: SubjectSource;
  fromRight: boolean;
  /** Whether α and β are asked for too. */
  hasBounds: boolean;
}

interface Box {
  id: number;
  path: NodePath;
  field: BoxKind;
  input: HTMLInputElement;
}

export class Sheet {
  readonly #stage = new Stage();
  readonly #verdict = byId("verdict", HTMLElement);
  #answers: Answers = { exercise: "", struck: [], written: {} };
  #boxes: Box[] = [];
  #shown: Exercise | undefined;

  /** @param onstep Shows the solution at a step, or with `null` takes it away. */
  constructor(
    private readonly engine: Engine,
    private readonly onstep: (step: number | null) => void,
  ) {
    byId("sheet", HTMLElement).append(this.#stage.element);
    this.#stage.smallest = 0.55;
    this.#stage.onchoose = (id): void => this.#strike(id);
    onClick("check", () => this.#check());
    onClick("clear", () => {
      const { struck, written } = this.#answers;
      const hasAnswers = struck.length > 0 || Object.values(written).some((text) => text.trim());
      if (hasAnswers && !confirm("Clear all your answers to this exercise?")) return;
      this.#save({ struck: [], written: {} });
      if (this.#shown) this.show(this.#shown);
    });
  }

  show(shown: Exercise): void {
    this.#shown = shown;
    const { drawing, subject, fromRight, hasBounds } = shown;
    const exercise = JSON.stringify(subject);
    this.#answers = kept().find((old) => old.exercise === exercise) ?? {
      exercise,
      struck: [],
      written: {},
    };
    this.#stage.show(parsed(drawing).svg, drawing.search.nodes);
    // A tree that does not fit opens where the work starts.
    const leaves = [...drawing.search.nodes.entries()].filter(
      ([id]) => drawing.places[id]?.turn === null,
    );
    this.#stage.follow(
      leaves.sort(([, a], [, b]) => a.x - b.x).at(fromRight ? -1 : 0)?.[0] ?? 0,
      true,
    );
    // An edge is too thin for a finger, so a wider copy of it takes the taps.
    for (const edge of this.#stage.sheet.querySelectorAll(".edge")) {
      const target = edge.cloneNode() as Element;
      target.setAttribute("class", "target");
      edge.before(target);
    }
    const fields: BoxKind[] = hasBounds ? ["value", "alpha", "beta"] : ["value"];
    const inner = [...drawing.places.entries()].filter(([, { turn }]) => turn !== null);
    this.#boxes = inner.flatMap(([id, { path }]) =>
      fields.map((field) => ({ id, path, field, input: this.#box(id, path, field) })),
    );
    this.#stage.sheet.append(...this.#boxes.map(({ input }) => input));
    this.#draw();
  }

  #box(id: number, path: NodePath, field: BoxKind): HTMLInputElement {
    const node = this.#stage.nodes[id];
    const key = `${field} ${path.join()}`;
    const { dx, dy, name } = BOXES[field];
    const input = make("input", `box ${field}`);
    Object.assign(input, {
      value: this.#answers.written[key] ?? "",
      placeholder: field === "value" ? "?" : name,
    });
    Object.assign(input, {
      ariaLabel: `${name} at ${node?.name ?? ""}`,
      autocapitalize: "off",
      spellcheck: false,
    });
    input.style.translate = `${String((node?.x ?? 0) + dx)}px ${String((node?.y ?? 0) + dy)}px`;
    input.addEventListener("focus", () => this.#stage.follow(id, true));
    input.addEventListener(
      "keydown",
      ({ key: pressed }) => pressed === "Enter" && void this.#check(),
    );
    input.addEventListener("input", () => {
      this.#save({ written: { ...this.#answers.written, [key]: input.value } });
      this.#draw();
    });
    return input;
  }

  #strike(id: number | null): void {
    const key = this.#shown?.drawing.places[id ?? -1]?.path.join();
    if (!key) return;
    const { struck } = this.#answers;
    this.#save({
      struck: struck.includes(key) ? struck.filter((other) => other !== key) : [...struck, key],
    });
    this.#draw();
  }

  #save(change: Partial<Answers>): void {
    this.#answers = { ...this.#answers, ...change };
    const others = kept().filter(({ exercise }) => exercise !== this.#answers.exercise);
    keep("answers", { all: [this.#answers, ...others].slice(0, KEPT) });
  }

  /** Shows the answers so far, and their marks if there are any. */
  #draw(marking?: MarkedExercise, marked: Box[] = []): void {
    const skipped: boolean[] = [];
    this.#shown?.drawing.places.forEach(({ path }, id) => {
      const key = path.join();
      const struck = this.#answers.struck.includes(key);
      skipped[id] = struck || Boolean(skipped[this.#stage.nodes[id]?.parent ?? -1]);
      const missed = hasPath(marking?.missed, key);
      const extra = hasPath(marking?.extra, key);
      const isWrong = marking?.extra.some((wrong) =>
        wrong.every((step, ply) => ply >= path.length || path[ply] === step),
      );
      const classes = {
        struck,
        skipped: skipped[id],
        missed,
        extra,
        right: Boolean(marking && struck && !isWrong),
      };
      for (const [name, holds] of Object.entries(classes))
        this.#stage.groups[id]?.classList.toggle(name, holds);
      const told = [struck && "struck", missed && "should be pruned", extra && "must be read"];
      this.#stage.describe(id, told.filter(Boolean).join(", "));
    });
    for (const box of this.#boxes) {
      const isRight = marking?.entries[marked.indexOf(box)];
      box.input.ariaInvalid = isRight === undefined ? null : String(!isRight);
    }
    // Nothing belongs in the boxes of a struck branch.
    const empty = this.#boxes.filter((box) => !skipped[box.id] && !marked.includes(box)).length;
    this.#verdict.replaceChildren(
      ...paragraphs(marking ? [...unfinished(empty), ...marking.sentences] : []),
    );
    this.onstep(marking?.step ?? null);
  }

  async #check(): Promise<void> {
    if (!this.#shown) return;
    const { drawing, subject } = this.#shown;
    const answers = this.#answers;
    const pruned = drawing.places
      .map(({ path }) => path)
      .filter((path) => answers.struck.includes(path.join()));
    const filled = this.#boxes.filter(({ input }) => input.value.trim());
    const entries = filled.map(({ path, field, input }) => ({ path, field, text: input.value }));
    try {
      const marking = await this.engine.ask("mark", { subject, pruned, entries });
      if (answers === this.#answers) this.#draw(marking, filled);
    } catch (error) {
      this.#verdict.replaceChildren(complaint(faultOf(error)));
    }
    this.#verdict.scrollIntoView({ block: "nearest" });
  }
}

/** Whether one of `paths` has this key, which is its steps joined by commas. */
function hasPath(paths: NodePath[] | undefined, key: string): boolean {
  return paths?.some((path) => path.join() === key) ?? false;
}

function unfinished(empty: number): StyledLine[] {
  const count = empty === 1 ? "1 box is" : `${String(empty)} boxes are`;
  return empty === 0
    ? []
    : [
        [
          ["strong", `Not finished: ${count} still empty.`],
          ["plain", " So far:"],
        ],
      ];
}

function kept(): Answers[] {
  return recall("answers", { all: [] as Answers[] }).all;
}

/** What a student has struck and written on one exercise, with the changes that can be undone. */
import { type Notebook, fieldsOf, stringsIn } from "./notebook.ts";
import type { BoxKind, NodePath } from "./protocol.ts";

/** The answers as they are saved. A path is its steps joined by commas. */
interface SavedAnswers {
  struck: string[];
  /** The texts of the boxes, under names such as `alpha 0,1`. */
  written: Record<string, string>;
}

export class Answers {
  #now: SavedAnswers;
  readonly #undoable: SavedAnswers[] = [];
  #redoable: SavedAnswers[] = [];
  /** The box that the last change was typed into. A run of typing is undone as one change. */
  #typedInto: string | null = null;

  /** @param formerKey Where the first release has saved the answers to this exercise. */
  constructor(
    private readonly notebook: Notebook,
    private readonly key: string,
    formerKey: string,
  ) {
    const own = notebook.read(key);
    const found = own ?? notebook.read(formerKey);
    this.#now = validated(found);
    // The former key holds the text, so the next change to the text would lose them.
    if (!own && !this.isEmpty()) this.#save(this.#now);
  }

  isEmpty(): boolean {
    const { struck, written } = this.#now;
    return struck.length === 0 && Object.values(written).every((text) => text.trim() === "");
  }

  isStruck(path: NodePath): boolean {
    return this.#now.struck.includes(path.join());
  }

  textIn(field: BoxKind, path: NodePath): string {
    return this.#now.written[boxName(field, path)] ?? "";
  }

  toggleStrike(path: NodePath): void {
    const others = this.#now.struck.filter((other) => other !== path.join());
    const struck = this.isStruck(path) ? others : [...others, path.join()];
    this.#change({ ...this.#now, struck }, null);
  }

  write(field: BoxKind, path: NodePath, text: string): void {
    const name = boxName(field, path);
    this.#change({ ...this.#now, written: { ...this.#now.written, [name]: text } }, name);
  }

  clear(): void {
    this.#change({ struck: [], written: {} }, null);
  }

  undo(): void {
    this.#travel(this.#undoable, this.#redoable);
  }

  redo(): void {
    this.#travel(this.#redoable, this.#undoable);
  }

  #change(answers: SavedAnswers, typedInto: string | null): void {
    if (typedInto === null || typedInto !== this.#typedInto) this.#undoable.push(this.#now);
    this.#typedInto = typedInto;
    this.#redoable = [];
    this.#save(answers);
  }

  /** Takes the last answers of `from`, and leaves the present ones on `to`. */
  #travel(from: SavedAnswers[], to: SavedAnswers[]): void {
    const answers = from.pop();
    if (!answers) return;
    to.push(this.#now);
    this.#typedInto = null;
    this.#save(answers);
  }

  #save(answers: SavedAnswers): void {
    this.#now = answers;
    this.notebook.write(this.key, answers);
  }
}

function boxName(field: BoxKind, path: NodePath): string {
  return `${field} ${path.join()}`;
}

function validated(found: unknown): SavedAnswers {
  const fields = fieldsOf(found);
  const written: Record<string, string> = {};
  for (const [name, text] of Object.entries(fieldsOf(fields["written"]))) {
    if (typeof text === "string") written[name] = text;
  }
  // The root, whose path is empty, cannot be struck.
  return { struck: stringsIn(fields["struck"]).filter((path) => path !== ""), written };
}

/**
 * Turns what the first release has stored into documents: its one tree, and its answers to
 * exercises. This happens once, and the old keys stay as they are.
 */
import { OPTION_MENUS } from "./protocol.generated.ts";
import type { Shelf } from "./shelf.ts";
import { BLANK, type State, subjectOf } from "./state.ts";
import { merged, migrateOnce, recall } from "./storage.ts";
import { type TreeDocument, UNTITLED, documentOf } from "./trees.ts";

/** The answers to one exercise. `exercise` is the JSON of its subject. */
const BLANK_ANSWERS = { exercise: "", struck: [] as unknown[], written: {} };

const BLANK_SUBJECT = { text: "", settings: "", search: "", order: "", seed: 0 };

/** @returns The state in which the old page was left, if there is one. The shelf has it open. */
export function migrate(shelf: Shelf<TreeDocument>): State | undefined {
  let state: State | undefined;
  migrateOnce("trees", () => {
    const old = recall("tree", BLANK);
    if (old.code) state = old;
    return addAll(shelf, old);
  });
  return state;
}

/** Gives true if there was something to add, and the browser has kept all of it. */
function addAll(shelf: Shelf<TreeDocument>, old: State): boolean {
  const own = old.code ? documentOf(UNTITLED, old) : undefined;
  const exercises = oldExercises();
  const others = exercises.filter((exercise) => !own || keyOf(exercise) !== keyOf(own));
  if (own) own.work = exercises.find((exercise) => keyOf(exercise) === keyOf(own))?.work ?? {};

  // The latest is saved last, so that it heads the list.
  const documents = [...(own ? [own] : []), ...others].reverse();
  const saved = documents.filter((tree) => add(shelf, tree));
  return saved.length > 0 && saved.length === documents.length;
}

function keyOf({ state }: TreeDocument): string {
  return JSON.stringify(subjectOf(state));
}

/** Gives false if the browser refuses. The next visit then tries again, and repeats nothing. */
function add(shelf: Shelf<TreeDocument>, tree: TreeDocument): boolean {
  const twin = shelf.list().find(({ content }) => keyOf(content) === keyOf(tree));
  if (twin) {
    shelf.open(twin.id);
    shelf.save({ ...twin.content, work: { ...tree.work, ...twin.content.work }, isScratch: false });
  } else {
    shelf.create(tree);
  }
  const stored = shelf.find(shelf.current?.id ?? "");
  return stored !== undefined && Object.keys(tree.work).every((key) => key in stored.content.work);
}

/** A document for each exercise that has answers, the latest first. */
function oldExercises(): TreeDocument[] {
  return recall("answers", { all: [] as unknown[] }).all.flatMap((answers) => {
    const { exercise, struck, written } = merged(BLANK_ANSWERS, answers);
    const filled = Object.entries(written).filter(([, text]) => String(text).trim());
    const state = stateOf(exercise);
    if (!state || struck.length + filled.length === 0) return [];
    const hasBounds = filled.some(([box]) => /^(alpha|beta) /.test(box));
    const tree = documentOf("An earlier exercise", { ...state, bounds: hasBounds ? "yes" : "" });
    // The two keys differ only if the old one has an order or a seed that means nothing.
    return [{ ...tree, work: { [exercise]: answers, [keyOf(tree)]: answers } }];
  });
}

/** The state whose subject has this JSON. */
function stateOf(exercise: string): State | undefined {
  const { text, settings, search, order, seed } = merged(BLANK_SUBJECT, parsedOrNull(exercise));
  if (!text) return undefined;
  const state = { ...BLANK, code: text, search, order, seed: seed === 0 ? "" : String(seed) };
  // The settings start with the choices of the menus, and the rest was typed.
  let rest = settings;
  for (const { name, choices } of OPTION_MENUS) {
    const chosen = choices.slice(1).find(({ word }) => rest.startsWith(`${name} ${word} `));
    if (!chosen) continue;
    state[name] = chosen.word;
    rest = rest.slice(`${name} ${chosen.word} `.length);
  }
  return { ...state, options: rest };
}

function parsedOrNull(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

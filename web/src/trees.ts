/** "My trees": the saved documents, each with its text, its options and a student's answers. */
import { fieldsOf, stringsIn } from "./notebook.ts";
import { Shelf } from "./shelf.ts";
import { BLANK, type State } from "./state.ts";
import { keep, merged, recall, remove } from "./storage.ts";

export interface TreeDocument {
  /** What it is called until the user names it. */
  title: string;
  /** Its tab and its step are empty, since merely looking at a tree does not change it. */
  state: State;
  /** What the Practise tab has written, under keys of its own choice. */
  work: Record<string, unknown>;
  /** An example or a random tree that nobody has worked on. It is dropped when another opens. */
  isScratch: boolean;
}

export const UNTITLED = "My tree";

const BLANK_DOCUMENT: TreeDocument = { title: UNTITLED, state: BLANK, work: {}, isScratch: false };

export function newShelf(): Shelf<TreeDocument> {
  return new Shelf("trees", BLANK_DOCUMENT);
}

export function documentOf(title: string, state: State): TreeDocument {
  return { ...BLANK_DOCUMENT, title, state: withoutView(state) };
}

/** It also fills in any field that a stored state lacks. */
export function withoutView(state: State): State {
  return { ...merged(BLANK, state), tab: "", step: "" };
}

/** Whether two states have the same text and options, however they are shown or practised. */
export function isSameTree(one: State, other: State): boolean {
  return identity(one) === identity(other);
}

function identity(state: State): string {
  return JSON.stringify({ ...withoutView(state), predict: "", bounds: "" });
}

/** Whether a student has any answers or predictions on this tree. */
export function isPractised(tree: TreeDocument): boolean {
  return Object.values(tree.work).some(isFilledIn);
}

/** Whether one item of a tree's work has a strike, an entry or a prediction. */
export function isFilledIn(work: unknown): boolean {
  const { struck, picks, written } = fieldsOf(work);
  const lists = [struck, picks, Object.values(fieldsOf(written))];
  return lists.flatMap(stringsIn).some((text) => text.trim() !== "");
}

/** The name that the user has given a tree. It is kept apart, so any tab may change it. */
export function givenName(id: string): string {
  return recall(nameKey(id), { name: "" }).name;
}

/** An empty name takes the given one away. */
export function giveName(id: string, name: string): void {
  if (name) keep(nameKey(id), { name });
  else remove(nameKey(id));
}

function nameKey(id: string): string {
  return `tree-names/${id}`;
}

/** Where a student's work is saved. */

/** A student's work on the tree that is open. It is saved with that tree, as JSON. */
export interface Notebook {
  read(key: string): unknown;
  write(key: string, work: unknown): void;
}

/** The fields of what a notebook has given. It may hold anything, so each must still be checked. */
export function fieldsOf(found: unknown): Record<string, unknown> {
  return Object(found) as Record<string, unknown>;
}

/** The strings in `found`, if it is a list. */
export function stringsIn(found: unknown): string[] {
  return Array.isArray(found) ? found.filter((item) => typeof item === "string") : [];
}

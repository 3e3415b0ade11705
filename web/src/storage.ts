/** What survives a reload. A browser may refuse to keep anything, and the page works all the same. */
import { toast } from "./dom.ts";

const PREFIX = "lazymax.";

/** Whether something is kept for all tabs and for good, or for this tab until it is closed. */
type Reach = "browser" | "tab";

let hasWarned = false;

function storage(reach: Reach): Storage {
  return reach === "tab" ? sessionStorage : localStorage;
}

/** What is kept under `key`, with `fresh` for any field that is missing or of another type. */
export function recall<T extends object>(key: string, fresh: T, reach: Reach = "browser"): T {
  try {
    return merged(fresh, JSON.parse(storage(reach).getItem(PREFIX + key) ?? "{}"));
  } catch {
    return { ...fresh };
  }
}

export function merged<T extends object>(fresh: T, found: unknown): T {
  const given = Object(found) as Record<string, unknown>;
  const fields = Object.entries(fresh).map(([name, value]: [string, unknown]) => [
    name,
    kindOf(given[name]) === kindOf(value) ? given[name] : value,
  ]);
  return Object.fromEntries(fields) as T;
}

function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value);
}

/** Gives false if the browser refuses. */
export function keep(key: string, value: object, reach: Reach = "browser"): boolean {
  try {
    storage(reach).setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    // An older copy must not come back in place of the one that was refused.
    if (reach === "tab") remove(key, reach);
    else if (!hasWarned) {
      toast("This browser does not let the page save your work. Keep it with Share or Download.");
      hasWarned = true;
    }
    return false;
  }
}

/**
 * Takes over what an older release has stored. `migrate` gives true once it has found something and
 * the browser has kept all of it. Until then it runs at each visit, so it must repeat nothing.
 */
export function migrateOnce(name: string, migrate: () => boolean): void {
  const key = `migrated.${name}`;
  if (!recall(key, { isDone: false }).isDone && migrate()) keep(key, { isDone: true });
}

export function remove(key: string, reach: Reach = "browser"): void {
  try {
    storage(reach).removeItem(PREFIX + key);
  } catch {
    // Then nothing was kept.
  }
}

/** The keys that start with `start`. */
export function keysFrom(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

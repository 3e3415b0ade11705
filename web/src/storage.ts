/** What survives a reload. A browser may refuse to keep anything, and the page works all the same. */
import { toast } from "./dom.ts";

let hasWarned = false;

/** What is kept under `key`, with `fresh` for any field that is missing or of another type. */
export function recall<T extends object>(key: string, fresh: T): T {
  try {
    return merged(fresh, JSON.parse(localStorage.getItem(`lazymax.${key}`) ?? "{}"));
  } catch {
    return { ...fresh };
  }
}

export function merged<T extends object>(fresh: T, found: unknown): T {
  const kind = (value: unknown): string => Object.prototype.toString.call(value);
  const field = ([name, value]: [string, unknown]): [string, unknown] => {
    const kept = (Object(found) as Record<string, unknown>)[name];
    return [name, kind(kept) === kind(value) ? kept : value];
  };
  return Object.fromEntries(Object.entries(fresh).map(field)) as T;
}

export function keep(key: string, value: object): void {
  try {
    localStorage.setItem(`lazymax.${key}`, JSON.stringify(value));
  } catch {
    if (!hasWarned)
      toast("This browser does not let the page save your work. Keep it with Share or Download.");
    hasWarned = true;
  }
}

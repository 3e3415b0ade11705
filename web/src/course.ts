/** The conventions that the user has chosen in the menus. Those of a link or a file are not among them. */
import { MENU_NAMES, type MenuName, type State } from "./state.ts";
import { keep, merged, recall } from "./storage.ts";

const KEY = "course";

type Conventions = Record<MenuName, string>;

export class Course {
  /** It stands in for the browser's storage, if that refuses. */
  #chosen = Object.fromEntries(MENU_NAMES.map((name) => [name, ""])) as Conventions;

  get conventions(): Conventions {
    return recall(KEY, this.#chosen);
  }

  /** Remembers any convention among the changes that the user has made. */
  note(change: Partial<State>): void {
    if (!MENU_NAMES.some((name) => name in change)) return;
    this.#chosen = merged(this.conventions, change);
    keep(KEY, this.#chosen);
  }
}

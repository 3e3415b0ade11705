/** The dialog that lists the saved trees, to open, name or delete them. */
import { button, byId, make, onClick } from "./dom.ts";
import type { Saved } from "./shelf.ts";
import type { Store } from "./store.ts";
import { type TreeDocument, UNTITLED, givenName, isPractised } from "./trees.ts";

/** More characters of a text than a row has room for. */
const EXCERPT = 100;

export class TreeList {
  readonly #dialog = byId("trees", HTMLDialogElement);

  /** @param onrename Is told when a tree has got another name. */
  constructor(
    private readonly store: Store,
    private readonly onrename: () => void,
  ) {}

  listen(): void {
    onClick("my-trees", () => {
      this.#fill();
      this.#dialog.showModal();
    });
    onClick("close-trees", () => this.#dialog.close());
    onClick("new-tree", () => {
      this.#dialog.close();
      this.store.openNew({ title: UNTITLED, isScratch: true }, { code: "" });
      document.querySelector<HTMLElement>("#editor [contenteditable]")?.focus();
    });
    addEventListener("storage", () => this.#dialog.open && this.#fill());
  }

  #fill(): void {
    const rows = this.store.list().map((saved) => this.#row(saved));
    byId("tree-list", HTMLElement).replaceChildren(...rows);
  }

  #row(saved: Saved<TreeDocument>): HTMLElement {
    const { id, content } = saved;
    const name = givenName(id) || content.title;
    const opener = button("tree", "", () => this.#open(id));
    opener.append(
      make("strong", "", name),
      make("code", "", content.state.code.slice(0, EXCERPT)),
      make("span", "role-faint", details(saved)),
    );
    opener.ariaCurrent = id === this.store.id ? "true" : null;
    return make(
      "li",
      "",
      opener,
      button("", "Rename", () => this.#rename(id, name), `Rename ${name}`),
      button("", "Delete", () => this.#delete(id, name), `Delete ${name}`),
    );
  }

  #open(id: string): void {
    this.#dialog.close();
    this.store.open(id);
  }

  #rename(id: string, old: string): void {
    const name = prompt("What is this tree to be called?", old);
    if (name === null) return;
    this.store.rename(id, name);
    this.onrename();
    this.#refill();
  }

  #delete(id: string, name: string): void {
    if (!confirm(`Delete “${name}”, with its options and answers? This cannot be undone.`)) return;
    this.store.delete(id);
    this.#refill();
  }

  /** The button that was pressed is gone afterwards, so another takes the focus. */
  #refill(): void {
    this.#fill();
    byId("close-trees", HTMLElement).focus({ preventScroll: true });
  }
}

function details({ savedAt, content }: Saved<TreeDocument>): string {
  const date = new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return isPractised(content) ? `Practised, ${date}` : date;
}

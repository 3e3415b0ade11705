/** The box in which entries are typed, with its history and its draft. */
import { byId } from "./dom.ts";
import { keep, migrateOnce, recall } from "./storage.ts";

/** The most entries that the history keeps. */
const HISTORY = 500;

/** All tabs add to one history, as shells do. */
function history(): string[] {
  return recall("history", { all: [] as string[] }).all;
}

/** Puts the history of storage version 1 before today's, and takes its draft if there is none. */
function migrateHistory(): boolean {
  const old = recall("repl", { history: [] as string[], draft: "" });
  if (old.history.length === 0 && !old.draft) return false;
  const newer = history();
  const all = [...old.history.filter((entry) => !newer.includes(entry)), ...newer];
  const draft = recall("draft", { text: "" }).text || old.draft;
  return [keep("history", { all }), keep("draft", { text: draft })].every(Boolean);
}

export class ReplInput {
  readonly element = byId("entry", HTMLTextAreaElement);
  /** What was typed last, and has not been entered. */
  #draft: string;
  /** The history as it was when the user started to go back through it. */
  #history: string[] = [];
  /** How far back in it the box is. */
  #back = 0;

  constructor() {
    migrateOnce("history", migrateHistory);
    this.#draft = recall("draft", recall("draft", { text: "" }), "tab").text;
    this.element.value = this.#draft;
    this.element.addEventListener("input", () => this.set(this.element.value));
  }

  get text(): string {
    return this.element.value;
  }

  /** Makes `text` the draft. */
  set(text: string): void {
    this.#back = 0;
    this.#draft = text;
    keep("draft", { text }, "tab");
    keep("draft", { text });
    this.#show(text);
  }

  remember(entry: string): void {
    keep("history", { all: [...history().filter((old) => old !== entry), entry].slice(-HISTORY) });
  }

  /** Goes back through the history by one entry, or forward with −1. */
  browse(by: 1 | -1): void {
    if (this.#back === 0) this.#history = history();
    this.#back = Math.max(0, Math.min(this.#history.length, this.#back + by));
    this.#show(this.#history[this.#history.length - this.#back] ?? this.#draft);
  }

  /** Makes the box as high as its text, whose long lines wrap. */
  fit(): void {
    const { element } = this;
    element.style.height = "";
    const borders = element.offsetHeight - element.clientHeight;
    if (element.value) element.style.height = `${String(element.scrollHeight + borders)}px`;
  }

  #show(text: string): void {
    if (this.element.value !== text) this.element.value = text;
    this.fit();
  }
}

/** What the REPL has printed. */
import { byId, make, spans } from "./dom.ts";
import type { StyledLine } from "./protocol.ts";

/** The most outputs on the screen. */
const OUTPUTS = 400;

/** The most lines of one output. */
const LINES = 5000;

export class ReplLog {
  readonly #element = byId("log", HTMLElement);

  print(output: HTMLElement): void {
    this.#element.append(output);
    if (this.#element.childElementCount > OUTPUTS) this.#element.firstElementChild?.remove();
    // Measuring the page for each of thousands of outputs would hold it up.
    requestAnimationFrame(() => {
      if (!output.nextSibling) this.#element.scrollTo({ top: this.#element.scrollHeight });
    });
  }

  note(sentence: string): void {
    this.print(make("p", "note role-faint", sentence));
  }

  lines(lines: StyledLine[]): void {
    const shown = lines.slice(0, LINES).flatMap((line) => [...spans(line), "\n"]);
    if (lines.length > LINES) shown.push(`… the page shows ${String(LINES)} lines of one answer`);
    this.print(make("pre", "", ...shown));
  }

  clear(): void {
    this.#element.replaceChildren();
  }

  /** How many characters fit on a line. */
  columns(): number {
    const line = make("pre");
    const ruler = make("pre", "ruler", "0".repeat(100));
    this.#element.append(line, ruler);
    // A scroll bar may appear once the answer is there.
    const columns = Math.floor((line.offsetWidth * 100) / ruler.offsetWidth) - 2;
    line.remove();
    ruler.remove();
    return columns > 0 ? Math.max(30, Math.min(200, columns)) : 100;
  }
}

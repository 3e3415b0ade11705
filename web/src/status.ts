/** What stands under the text: the answer and the notes on it, or an error with its line. */
import { button, byId, complaint, make } from "./dom.ts";
import type { Editor } from "./editor.ts";
import type { PageFault } from "./protocol.ts";

/** The most characters of a line that an error quotes. */
const QUOTED = 80;

export interface SearchStatus {
  /** It is empty for an exercise. */
  summary: string;
  warnings: string[];
  notes: string[];
}

export function showStatus({ summary, warnings, notes }: SearchStatus, editor: Editor): void {
  byId("status", HTMLElement).replaceChildren(
    ...(summary ? [make("p", "answer", summary)] : []),
    ...warnings.map((warning) => make("p", "unused", warning)),
    ...notes.map((note) => make("p", "", note)),
  );
  setStale(false);
  editor.mark(null);
}

export function showFault(fault: PageFault, editor: Editor): void {
  const status = byId("status", HTMLElement);
  const line = fault.place ? [lineButton(fault.place[0], editor)] : [];
  status.replaceChildren(...line, complaint(fault));
  setStale(true);
  editor.mark(fault);
  status.scrollTop = 0;
  status.scrollIntoView({ block: "nearest" });
}

/** Quotes the line of a place, and leads there. */
function lineButton(place: number, editor: Editor): HTMLElement {
  const { number, text } = editor.lineAt(place);
  const quote = `Line ${String(number)}: ${text.trim().slice(0, QUOTED)}`;
  return button("line", quote, () => editor.goTo(place));
}

/** While the text has an error, the drawing is that of an earlier text. */
function setStale(isStale: boolean): void {
  document.body.classList.toggle("stale", isStale);
  byId("drawn", HTMLElement).inert = isStale;
}

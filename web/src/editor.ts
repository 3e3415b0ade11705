/** The text of the tree. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { PageFault } from "./protocol.ts";

/** Colours what all the notations have in common. It is the engine that reads them. */
const colours = StreamLanguage.define({
  token(stream): string | null {
    if (stream.match(/^(;|\/\/|# ).*/)) return "comment";
    if (stream.match(/^-?\d[\d./]*/) || stream.match(/^"[^"]*"?/)) return "literal";
    if (stream.match(/^(max|min|chance|player)\b(?!-)/i) || stream.match(/^:[a-z-]+/))
      return "keyword";
    if (!stream.match(/^[\p{L}_][\p{L}\d_-]*/u)) stream.next();
    return null;
  },
});

const roles = HighlightStyle.define([
  { tag: tags.comment, class: "role-faint" },
  { tag: tags.literal, class: "role-literal" },
  { tag: tags.keyword, class: "role-name" },
]);

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, text: string, onchange: (text: string) => void) {
    this.#extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      colours,
      syntaxHighlighting(roles),
      bracketMatching(),
      placeholder("Type or paste a tree, such as [[3, 12], [2, 4]]"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": "tree-title", autocapitalize: "off" }),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        const isOurs = transactions.some((change) => change.annotation(Transaction.remote));
        if (docChanged && !isOurs) onchange(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: text, extensions: this.#extensions });
  }

  /**
   * Replaces the text, as one step that can be undone or else with a fresh history. This does not
   * call `onchange`.
   */
  set(text: string, canBeUndone: boolean): void {
    const { doc } = this.#view.state;
    if (doc.toString() === text) return;
    if (!canBeUndone)
      return this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    const annotations = [isolateHistory.of("full"), Transaction.remote.of(true)];
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  mark(fault: PageFault | null): void {
    const { state } = this.#view;
    const [start, end] = (fault?.place ?? []).map((at) => Math.min(at, state.doc.length));
    const marks =
      fault && start !== undefined && end !== undefined
        ? [{ from: start, to: end, message: fault.message }]
        : [];
    this.#view.dispatch(
      setDiagnostics(
        state,
        marks.map((mark) => ({ ...mark, severity: "error" as const })),
      ),
    );
  }
}

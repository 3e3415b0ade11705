/** The text of the tree. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from "@codemirror/commands";
import {
  HighlightStyle,
  StreamLanguage,
  bracketMatching,
  syntaxHighlighting,
} from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeSet, EditorState, type Extension, Transaction } from "@codemirror/state";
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

/** A change of more characters than this is a paste or the like, and no keystroke. */
const LONGEST_KEYSTROKE = 3;

/** A line of the text, counted from 1. */
export interface TextLine {
  number: number;
  text: string;
}

export class Editor {
  /** Is told whenever there may be more or less to undo. */
  onhistory: (() => void) | undefined;
  readonly #view: EditorView;
  readonly #extensions: Extension;
  /** Whether the last change was a keystroke. */
  #isTyping = false;

  /** @param onchange Takes the new text, and whether that has replaced all of the old one. */
  constructor(parent: HTMLElement, onchange: (text: string, isReplaced: boolean) => void) {
    this.#extensions = [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      colours,
      syntaxHighlighting(roles),
      bracketMatching(),
      placeholder("Type or paste a tree, such as [[3, 12], [2, 4]]"),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-labelledby": "tree-title", autocapitalize: "off" }),
      EditorView.updateListener.of(({ changes, docChanged, state, transactions }) => {
        if (docChanged) this.#isTyping = isKeystroke(changes);
        const isOurs = transactions.some((change) => change.annotation(Transaction.remote));
        if (docChanged && !isOurs) onchange(state.doc.toString(), transactions.some(replacesAll));
        if (docChanged) this.onhistory?.();
      }),
    ];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** Shows the text of another tree, so Undo does not lead back. This does not call `onchange`. */
  open(text: string): void {
    this.#isTyping = false;
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    this.onhistory?.();
  }

  /** Replaces the text, as one step that can be undone. This does not call `onchange`. */
  replace(text: string): void {
    const { doc } = this.#view.state;
    if (doc.toString() === text) return;
    const annotations = [isolateHistory.of("full"), Transaction.remote.of(true)];
    this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  get canUndo(): boolean {
    return undoDepth(this.#view.state) > 0;
  }

  get canRedo(): boolean {
    return redoDepth(this.#view.state) > 0;
  }

  undo(): void {
    undo(this.#view);
  }

  redo(): void {
    redo(this.#view);
  }

  /** Puts the cursor at a place in the text, and brings it into view. */
  goTo(place: number): void {
    this.#view.focus();
    this.#view.dispatch({ selection: { anchor: this.#within(place) }, scrollIntoView: true });
  }

  lineAt(place: number): TextLine {
    return this.#view.state.doc.lineAt(this.#within(place));
  }

  /** Underlines a fault, and scrolls to it unless that would take a typist away from the cursor. */
  mark(fault: PageFault | null): void {
    const { state } = this.#view;
    if (!fault?.place) return this.#view.dispatch(setDiagnostics(state, []));
    const from = this.#within(fault.place[0]);
    const to = this.#within(fault.place[1]);
    const mark = { from, to, message: fault.message, severity: "error" as const };
    this.#view.dispatch(setDiagnostics(state, [mark]));
    if (!this.#isTyping) this.#view.dispatch({ effects: EditorView.scrollIntoView(from) });
  }

  #within(place: number): number {
    return Math.min(place, this.#view.state.doc.length);
  }
}

/** Whether a change leaves nothing of the old text but blank space. */
function replacesAll(change: Transaction): boolean {
  const { doc, selection } = change.startState;
  const isAll = (from: number, to: number): boolean =>
    (doc.sliceString(0, from) + doc.sliceString(to)).trim() === "";
  // What is typed over a selection may be reported without the characters that stay the same.
  let found = change.isUserEvent("input") && isAll(selection.main.from, selection.main.to);
  change.changes.iterChangedRanges((from, to) => (found ||= isAll(from, to)));
  return found;
}

function isKeystroke(changes: ChangeSet): boolean {
  let inserted = 0;
  changes.iterChangedRanges((_oldFrom, _oldTo, from, to) => (inserted += to - from));
  return inserted <= LONGEST_KEYSTROKE;
}

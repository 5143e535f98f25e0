import { acceptCompletion, autocompletion, type CompletionSource } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
} from "@codemirror/commands";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { definitionLanguage } from "./language.js";

export interface Problem {
  severity: "error" | "warning";
  message: string;
  /** From 1. A column of 0 is the whole line. */
  line: number;
  column: number;
}

interface Hooks {
  complete: CompletionSource;
  changed(text: string): void;
  /** The cursor's line, or undefined once the editor has lost the focus. */
  moved(line: number | undefined): void;
}

const reading = (label: string): Extension => [
  definitionLanguage,
  lineNumbers(),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": label }),
];

export function viewer(text: string, label: string): HTMLElement {
  return new EditorView({
    doc: text.trimEnd(),
    extensions: [reading(label), EditorState.readOnly.of(true)],
  }).dom;
}

export class Editor {
  readonly #view = new EditorView();
  readonly #extensions: Extension;

  constructor(hooks: Hooks) {
    this.#extensions = [
      reading("Definition"),
      history(),
      highlightActiveLine(),
      lintGutter(),
      autocompletion({ override: [hooks.complete], icons: false }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "Enter", run: insertNewlineKeepIndent },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      // A dropped file is opened as a game by the page, and is not pasted into this one.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, state, view }) => {
        if (docChanged) hooks.changed(state.doc.toString());
        if (docChanged || selectionSet || focusChanged)
          hooks.moved(
            view.hasFocus ? state.doc.lineAt(state.selection.main.head).number : undefined,
          );
      }),
    ];
  }

  get element(): HTMLElement {
    return this.#view.dom;
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Begins on another text, with nothing to undo. */
  reset(text: string): void {
    this.#view.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
  }

  /** Changes the text as if it were typed, so that Undo brings the old one back. */
  change(text: string): void {
    const old = this.text;
    let from = 0;
    while (from < old.length && old[from] === text[from]) from++;
    this.#view.dispatch({
      changes: { from, to: old.length, insert: text.slice(from) },
      selection: { anchor: from },
      scrollIntoView: true,
    });
  }

  mark(problems: Problem[]): void {
    const diagnostics = problems.map((problem): Diagnostic => ({
      ...this.#range(problem),
      severity: problem.severity,
      message: problem.message,
    }));
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  goTo(problem: Problem): void {
    this.#view.dispatch({ selection: { anchor: this.#range(problem).from }, scrollIntoView: true });
    this.#view.focus();
  }

  #range({ line: number, column }: Problem): { from: number; to: number } {
    const { doc } = this.#view.state;
    const line = doc.line(Math.min(Math.max(number, 1), doc.lines));
    const word = column > 0 ? /^\S+/.exec(line.text.slice(column - 1))?.[0] : undefined;
    if (!word) return { from: line.to - line.text.trimStart().length, to: line.to };
    return { from: line.from + column - 1, to: line.from + column - 1 + word.length };
  }
}

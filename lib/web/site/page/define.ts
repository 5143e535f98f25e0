// The Define tab: the editor, its menus, and the pieces to point at.
import { figure } from "../board/figure.js";
import { button, h, refill, replace } from "../dom.js";
import { complete } from "../editor/completion.js";
import { Editor, viewer } from "../editor/editor.js";
import {
  parentIn,
  pieceAt,
  withBoard,
  withConditions,
  withStart,
  conditionsIn,
} from "../editor/statements.js";
import { icon, type Icon } from "../icons.js";
import { variantOf } from "../variant.js";
import { title } from "../words.js";
import { type App, EMPTY_GAME } from "./app.js";
import { openDialog } from "./dialog.js";
import { openGallery } from "./gallery.js";
import { openImport } from "./imports.js";
import { openBoards, openConditions } from "./menus.js";
import { problemOfError, problemOfWarning } from "./problems.js";

const TYPING_PAUSE_MS = 250;

export class DefinePanel {
  readonly element: HTMLElement;
  readonly #editor: Editor;
  readonly #verdict = h("div", { class: "verdict", role: "status" });
  readonly #pieces = h("div", { class: "pieces", role: "group", "aria-label": "Pieces" });
  readonly #inherited = button({ class: "plain link" }, () => this.#showInherited());
  #timer = 0;
  #cursorLine: number | undefined;

  constructor(private readonly app: App) {
    this.#editor = new Editor({
      complete: (context) => complete(context, app.catalogue, app.session.scene.game),
      changed: (text) => {
        app.setDraft(text);
        clearTimeout(this.#timer);
        this.#timer = window.setTimeout(() => void app.check(), TYPING_PAUSE_MS);
      },
      moved: (line) => {
        this.#cursorLine = line;
        this.#showPieceAtCursor();
      },
    });
    const tool = (name: Icon, label: string, action: () => void) =>
      button({}, action, icon(name), label);
    this.element = h(
      "div",
      { class: "define" },
      h(
        "div",
        { class: "actions" },
        tool("copy", "Start from…", () => openGallery(app)),
        tool("grid", "Board…", () => {
          openBoards(app, (board) => this.#amend((text) => withBoard(text, board)));
        }),
        tool("plus", "Conditions…", () => {
          openConditions(app, conditionsIn(this.#editor.text), (names) =>
            this.#amend((text) => withConditions(text, names)),
          );
        }),
        tool("folder", "Import…", () => openImport(app)),
      ),
      h("div", { class: "editor" }, this.#editor.element, this.#verdict),
      h(
        "div",
        { class: "legend" },
        h(
          "p",
          { class: "soft" },
          h("span", {}, "Point at a piece to see how it moves."),
          this.#inherited,
        ),
        this.#pieces,
      ),
    );
    app.on("open", () => this.#editor.reset(app.work.draft));
    app.on("check", () => this.#showVerdict());
  }

  /** Writes a position into the definition, as the game's start. */
  setStart(position: string): void {
    this.#amend((text) => withStart(text, position));
  }

  /** A built-in game is left whole, and gets a variant. */
  #amend(change: (text: string) => string): void {
    const { text } = this.#editor;
    const builtIn = this.app.catalogue.games.find(({ definition }) => definition === text);
    this.#editor.change(change(builtIn ? variantOf(builtIn.name) : text));
  }

  #showVerdict(): void {
    const { fault, checking, session } = this.app;
    this.#verdict.classList.toggle("checking", checking);
    if (checking) return;
    const { text } = this.#editor;
    const problems = fault
      ? [problemOfError(fault, text)]
      : session.scene.game.warnings.map((warning) => problemOfWarning(warning, text));
    this.#editor.mark(problems);
    const hasStart = session.scene.game.start !== undefined;
    this.#verdict.dataset.state = problems[0]?.severity ?? (hasStart ? "good" : "warning");
    const hasGoodGame = session.sitting.line.definition !== EMPTY_GAME;
    replace(
      this.#verdict,
      ...problems.map((problem) =>
        button(
          { class: "plain" },
          () => this.#editor.goTo(problem),
          h("b", {}, `Line ${problem.line}: `),
          problem.message,
        ),
      ),
      !fault &&
        !hasStart &&
        button(
          { class: "plain link" },
          () => (this.app.tab = "solve"),
          "This board needs a start position. Set one up.",
        ),
      problems.length === 0 && hasStart && h("p", {}, "The board shows this game."),
      fault !== undefined && hasGoodGame && h("p", {}, "The board keeps the last good version."),
    );
    const parent = this.#ancestors()[0];
    this.#inherited.textContent = parent ? `Rules of ${parent.name}` : "";
    this.#inherited.hidden = !parent;
    this.#showPieces();
    if (this.#cursorLine !== undefined) this.#showPieceAtCursor();
  }

  #showPieces(): void {
    const {
      table,
      session: { scene },
    } = this.app;
    const chips = scene.game.kinds.map(({ name }, kind) => {
      const chip = button(
        { class: "chip", "data-key": name },
        () => table.showKind(kind),
        figure(scene, { side: 0, kind }),
        title(name),
      );
      chip.addEventListener("pointerenter", ({ pointerType }) => {
        if (pointerType === "mouse") table.showKind(kind);
      });
      chip.addEventListener("pointerleave", ({ pointerType }) => {
        if (pointerType === "mouse") this.#showPieceAtCursor();
      });
      return chip;
    });
    refill(this.#pieces, ...chips);
  }

  #showPieceAtCursor(): void {
    const name =
      this.#cursorLine === undefined
        ? undefined
        : pieceAt(this.#editor.text, this.#cursorLine)?.toLowerCase();
    const kind = this.app.session.scene.game.kinds.findIndex(
      (kind) => kind.name.toLowerCase() === name,
    );
    this.app.table.showKind(kind < 0 ? undefined : kind);
  }

  #ancestors(text = this.#editor.text): { name: string; definition: string }[] {
    const parent = this.app.catalogue.games.find(({ name }) => name === parentIn(text));
    return parent ? [parent, ...this.#ancestors(parent.definition)] : [];
  }

  #showInherited(): void {
    openDialog(
      "Inherited rules",
      "wide",
      h(
        "p",
        { class: "soft" },
        "Your game has all of these statements. To change one, write it again in your own definition.",
      ),
      ...this.#ancestors().map(({ name, definition }) =>
        h("div", { class: "editor" }, viewer(definition, name)),
      ),
    );
  }
}

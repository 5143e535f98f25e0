import { Table } from "../board/table.js";
import { type Catalogue, type Line, type Scene } from "../protocol.js";
import { Cancelled, Rules } from "../rules.js";
import { isSameLine, type Session, type Sitting, sittingOf } from "../session.js";
import { describeError } from "../words.js";
import { notify } from "./notices.js";
import * as store from "./store.js";
import { type Work, workOf } from "./work.js";

export const tabs = ["play", "define", "solve"] as const;
export type Tab = (typeof tabs)[number];

/** What the parts of the page share: the open game, its editor's text, and their saving. */
export class App extends EventTarget {
  readonly table: Table;
  /** Why the editor's text is not the game on the board. */
  fault: unknown;
  /** The editor's text is being tried. */
  checking = false;
  #tab: Tab = "play";
  #opening = false;
  #warned = false;
  /** Tries new definitions, so that a slow one does not hold up the board. */
  readonly #checker = new Rules();

  constructor(
    readonly session: Session,
    readonly catalogue: Catalogue,
    public work: Work,
  ) {
    super();
    this.table = new Table(session);
    work.sitting = session.sitting;
    session.watch(() => {
      if (this.#opening || this.work.sitting === session.sitting) return;
      this.work.touched ||= !isSameLine(this.work.sitting.line, session.sitting.line);
      this.work.sitting = session.sitting;
      this.#save();
    });
  }

  /** "open" is for another game, "check" for a new verdict on the editor's text, and "tab" for another tab. */
  on(event: "open" | "check" | "tab", listener: () => void): void {
    this.addEventListener(event, listener);
    listener();
  }

  get tab(): Tab {
    return this.#tab;
  }

  set tab(tab: Tab) {
    this.#tab = tab;
    this.session.pause(tab === "solve");
    this.table.showKind(undefined);
    this.dispatchEvent(new Event("tab"));
  }

  /** Opens a game beside the others. If it does not load, its text is put in the editor to be mended. */
  async openLine(line: Line, touched = true): Promise<void> {
    const known = store
      .allWorks()
      .find((work) => work.draft === line.definition && isSameLine(work.sitting.line, line));
    await this.open(known ?? workOf(sittingOf(line), touched));
  }

  async open(work: Work): Promise<void> {
    this.#checker.cancel();
    const { line, ply } = work.sitting;
    const isBuiltIn = this.catalogue.games.some(({ definition }) => definition === line.definition);
    const fault = isBuiltIn
      ? undefined
      : await this.#try(line, ply).then(
          () => undefined,
          (error: unknown) => error,
        );
    if (fault instanceof Cancelled) return;
    const sitting: Sitting = fault
      ? { ...work.sitting, line: { ...line, definition: EMPTY_GAME } }
      : work.sitting;
    this.#opening = true;
    await this.session.change(sitting).finally(() => (this.#opening = false));
    if (work.id !== this.work.id) store.tidy(this.work);
    this.work = { ...work, sitting: this.session.sitting };
    this.#save();
    this.dispatchEvent(new Event("open"));
    if (fault) {
      this.#judge(fault);
      this.tab = "define";
    } else {
      await this.check();
    }
  }

  /** Changes the game in a way that drops its moves, and offers to bring them back. */
  async restart(start: string | ((now: Line) => Promise<string>)): Promise<void> {
    const { id } = this.work;
    const { line, ply } = this.session.sitting;
    await this.session.change(async (now) => ({
      line: {
        ...now.line,
        start: typeof start === "string" ? start : await start(this.session.shown),
        moves: [],
      },
      ply: 0,
    }));
    const undo = () => {
      if (id === this.work.id)
        this.session.request((now) => ({
          line: { ...line, definition: now.line.definition },
          ply,
        }));
    };
    if (line.moves.length > 0) notify("The moves so far were cleared.", { undo });
  }

  setDraft(text: string): void {
    Object.assign(this.work, { draft: text, touched: true });
    this.#save();
  }

  /** Puts the editor's text on the board if it is good. If not, the board stays as it is. */
  async check(): Promise<void> {
    const { work, session } = this;
    const definition = work.draft;
    try {
      if (definition === session.sitting.line.definition) {
        this.#checker.cancel();
      } else {
        const { game } = await this.#try(
          { ...session.sitting.line, definition },
          session.sitting.ply,
        );
        // A new start position is what the user wants to see.
        const restarts =
          game.start !== undefined &&
          game.start !== session.scene.game.start &&
          session.sitting.line.definition !== EMPTY_GAME;
        await session.change(({ line, ply }) => {
          if (work !== this.work) throw new Cancelled();
          const atEnd = ply === session.scene.history.length;
          return {
            line: { ...line, definition, start: restarts ? "" : line.start },
            ply: restarts ? 0 : atEnd ? line.moves.length : ply,
          };
        });
      }
      this.#judge(undefined);
    } catch (error) {
      if (!(error instanceof Cancelled)) this.#judge(error);
    }
  }

  #try(line: Line, ply: number): Promise<Scene> {
    this.#checker.cancel();
    this.checking = true;
    this.dispatchEvent(new Event("check"));
    return this.#checker.ask("scene", line, ply, 0);
  }

  #judge(fault: unknown): void {
    this.fault = fault;
    this.checking = false;
    this.dispatchEvent(new Event("check"));
  }

  #save(): void {
    if (store.save(this.work) || this.#warned) return;
    this.#warned = true;
    notify("This browser will not store your game. Keep it with Share before you leave.", {
      problem: true,
    });
  }
}

/** Stands on the board for a definition that has never loaded. */
export const EMPTY_GAME =
  "game no-game-yet\nboard square 8x8\nstart empty w\npiece stone\n  betza W\n";

export function report(error: unknown): void {
  if (!(error instanceof Cancelled))
    notify(`That did not work: ${describeError(error)}`, { problem: true });
}

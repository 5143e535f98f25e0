import type { Piece } from "../../module/types.js";
import { h, refill, replace } from "../dom.js";
import type { Scene } from "../protocol.js";
import { rules } from "../rules.js";
import type { Session } from "../session.js";
import { describeError, pieceName } from "../words.js";
import { Bar } from "./bar.js";
import { chooser } from "./chooser.js";
import { hand } from "./hands.js";
import { listen } from "./input.js";
import { type Option, pickCell, pickHeld, type Selection, type Step, targets } from "./picker.js";
import { Picture } from "./picture.js";

const POINTING_DELAY_MS = 160;

/** Takes the place of playing, while a position is set up. */
export interface Brush {
  cell(cell: number): void;
  held(piece: Piece): void;
}

/** A session's board, with its hands and its state, on which a person makes moves. */
export class Table {
  #brush: Brush | undefined;
  readonly #picture = new Picture();
  readonly #hands = [h("div", { class: "hands" }), h("div", { class: "hands" })] as const;
  readonly #overlay = h("div", { class: "overlay" });
  readonly #bar: Bar;
  readonly element: HTMLElement;

  #selection: Selection | undefined;
  #pointed: number | undefined;
  /** A kind that is shown alone, in place of the position. */
  #lone: number | undefined;
  #pointingTimer = 0;
  #drawings = 0;
  #holdings = false;

  constructor(readonly session: Session) {
    this.#bar = new Bar(session, this.#picture, (step) => this.#take(step));
    const stage = h("div", { class: "stage" }, this.#picture.element, this.#overlay);
    this.element = h(
      "div",
      { class: "table" },
      this.#hands[0],
      stage,
      this.#hands[1],
      this.#bar.element,
    );
    listen(this.#picture, {
      pick: (cell) => this.pick(cell),
      lifted: () => (this.#selection?.made.length === 0 ? this.#selection.from : undefined),
      lifts: (cell) =>
        !this.#brush &&
        !this.#selection?.made.length &&
        session.scene.offers.some(({ from }) => from === cell),
      point: (cell) => this.#point(cell),
      cancel: () => this.#take({ type: "clear" }),
      home: () => this.#selection?.from ?? session.scene.offers[0]?.from ?? 0,
    });
    session.onerror = (error) => this.#fail(error);
    let shown: Scene | undefined;
    session.watch(() => {
      if (shown === session.scene) {
        this.#showState();
        return;
      }
      if (shown?.game.board !== session.scene.game.board) this.#picture.zoomed = false;
      shown = session.scene;
      this.#pointed = undefined;
      this.#take({ type: "clear" });
    });
  }

  /** The cell whose piece is selected. */
  get chosen(): number | undefined {
    return this.#selection?.from;
  }

  setBrush(brush: Brush | undefined): void {
    this.#brush = brush;
    if (brush) this.#take({ type: "clear" });
  }

  pick(cell: number): void {
    if (this.#lone !== undefined) this.showKind(undefined);
    else if (this.#brush) this.#brush.cell(cell);
    else this.#take(pickCell(this.#playable, this.#selection, cell));
  }

  /** Plays a move in any notation, or says why not. */
  async type(move: string): Promise<boolean> {
    const { session } = this;
    const answer = await rules
      .ask("explain", session.shown, move)
      .catch((error: unknown) => ({ legal: false, summary: describeError(error) }));
    const obstacle = this.#obstacle ?? (answer.legal ? undefined : answer.summary);
    if (obstacle) this.say(obstacle, true);
    else session.play(move);
    return !obstacle;
  }

  showKind(kind: number | undefined): void {
    if (kind === this.#lone) return;
    this.#lone = kind;
    this.#take({ type: "clear" });
  }

  say(text: string, isProblem = false): void {
    this.#bar.say(text, isProblem);
  }

  #fail(error: unknown): void {
    this.say(describeError(error), true);
  }

  /** Why no move may be made now. */
  get #obstacle(): string | undefined {
    if (this.session.scene.outcome) return "the game is over";
    return this.session.thinking ? "it is the computer's move" : undefined;
  }

  get #playable() {
    return {
      ...this.session.scene,
      offers: this.session.thinking ? [] : this.session.scene.offers,
    };
  }

  #take(step: Step): void {
    if (this.#overlay.matches(":focus-within")) this.#picture.element.focus();
    replace(this.#overlay);
    if (step.type === "play") {
      this.session.play(step.move);
      return;
    }
    if (step.type === "choose") {
      this.#offer(step.options).catch((error: unknown) => this.#fail(error));
      return;
    }
    if (step.type !== "refuse")
      this.#selection = step.type === "select" ? step.selection : undefined;
    this.#draw();
    this.#showState();
    if (step.type === "refuse") void this.#refuse(step.move);
  }

  async #refuse(move: string): Promise<void> {
    const why =
      this.#obstacle ??
      (await rules
        .ask("explain", this.session.shown, move)
        .then(({ summary }) => summary, describeError));
    this.say(why, true);
  }

  async #offer(options: Option[]): Promise<void> {
    const { scene, shown } = this.session;
    const san = await rules.ask(
      "san",
      shown,
      options.map(({ name }) => name ?? ""),
    );
    if (scene !== this.session.scene) return;
    replace(
      this.#overlay,
      chooser(scene, options, san, (step) => this.#take(step)),
    );
    this.#overlay.querySelector<HTMLElement>(".option")?.focus();
  }

  #point(cell: number | undefined): void {
    const { pieces, game } = this.session.scene;
    const piece = pieces[cell ?? -1];
    const pointed = piece && !this.#brush ? cell : undefined;
    this.#picture.element.classList.toggle("on-piece", piece !== undefined);
    if (cell !== undefined && cell === this.#picture.cursor)
      this.say(`${game.cells[cell] ?? ""}: ${piece ? pieceName(game, piece) : "empty"}`);
    if (pointed === this.#pointed) return;
    this.#pointed = pointed;
    clearTimeout(this.#pointingTimer);
    if (!this.#selection)
      this.#pointingTimer = window.setTimeout(() => this.#draw(), POINTING_DELAY_MS);
  }

  #draw(): void {
    const {
      scene,
      shown,
      sitting: { degrees },
    } = this.session;
    const selection = this.#selection;
    const from = selection ? selection.from : this.#pointed;
    const drawing = ++this.#drawings;
    const marks = {
      last: scene.changed,
      check: scene.checked,
      chosen: selection?.made.flatMap(({ to }) => to ?? []),
      target: selection && targets(selection),
    };
    const lone =
      this.#lone !== undefined && this.#lone < scene.game.kinds.length ? this.#lone : undefined;
    const asked =
      lone !== undefined
        ? rules.ask("lonePicture", shown.definition, lone, degrees)
        : selection?.made.length
          ? rules.ask("stagesPicture", shown, selection.made, degrees)
          : from !== undefined
            ? rules.ask("movesPicture", shown, from, degrees)
            : undefined;
    if (!asked) this.#picture.show(scene.picture, marks);
    asked
      ?.then((text) => {
        if (drawing === this.#drawings) this.#picture.show(text, lone === undefined ? marks : {});
      })
      .catch((error: unknown) => this.#fail(error));
  }

  #showState(): void {
    this.#bar.show(this.#selection, this.#playable.offers, this.#lone);
    this.#showHands();
  }

  #showHands(): void {
    const { scene, sitting } = this.session;
    const pick = (piece: Piece) => {
      if (this.#brush) this.#brush.held(piece);
      else if (piece.side !== scene.side || piece.kind === this.#selection?.held)
        this.#take({ type: "clear" });
      else this.#take(pickHeld(this.#playable, piece.kind));
    };
    const hands = scene.game.sides.map((_, side) => hand(scene, side, this.#selection?.held, pick));
    const near = sitting.degrees === 180 ? 1 : 0;
    refill(this.#hands[0], ...hands.filter((_, side) => side !== near));
    refill(this.#hands[1], hands[near]);
    // Once a game has shown a hand, room is kept for it, so that the board stays where it is.
    this.#holdings = hands.some(Boolean) || (this.#holdings && scene.ply > 0);
    this.element.classList.toggle("has-hands", this.#holdings);
  }
}

import type { Line, Scene } from "./protocol.js";
import { Cancelled, Rules, rules } from "./rules.js";

export const strengths = {
  gentle: { nodes: 300, seconds: 1 },
  steady: { nodes: 30_000, seconds: 1 },
  strong: { seconds: 3 },
};

export type Strength = keyof typeof strengths;

/** Everything about a game that is worth keeping. */
export interface Sitting {
  line: Line;
  /** How many of the line's moves are shown. */
  ply: number;
  /** The sides that the computer plays. */
  computer: readonly number[];
  strength: Strength;
  /** By which the board is turned. */
  degrees: number;
}

export function sittingOf(line: Line, more: Partial<Sitting> = {}): Sitting {
  return { line, ply: line.moves.length, computer: [], strength: "steady", degrees: 0, ...more };
}

/** So that a quick move by the computer can still be followed. */
const LEAST_THINKING_MS = 350;

/** A game in progress. A change takes effect only once the rules have accepted it. */
export class Session {
  #sitting: Sitting;
  #scene: Scene;
  #queue: Promise<unknown> = Promise.resolve();
  #paused = false;
  #thinking: object | undefined;
  readonly #thinker = new Rules();
  readonly #listeners: (() => void)[] = [];
  /** Gets the failures that no caller waits for. */
  onerror: (error: unknown) => void = () => undefined;

  private constructor(sitting: Sitting, scene: Scene) {
    this.#sitting = settled(sitting, scene);
    this.#scene = scene;
    this.#think();
  }

  static async open(sitting: Sitting): Promise<Session> {
    return new Session(
      sitting,
      await rules.ask("scene", sitting.line, sitting.ply, sitting.degrees),
    );
  }

  get sitting(): Sitting {
    return this.#sitting;
  }

  get scene(): Scene {
    return this.#scene;
  }

  /** The line up to the position that is shown. */
  get shown(): Line {
    const { line, ply } = this.#sitting;
    return { ...line, moves: line.moves.slice(0, ply) };
  }

  get thinking(): boolean {
    return this.#thinking !== undefined;
  }

  /** Calls a listener now, and after each change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Keeps the computer from moving. */
  pause(paused: boolean): void {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#announce();
  }

  close(): void {
    this.pause(true);
    this.#thinker.close();
  }

  /** Changes are made in order, and a function sees the result of those before it. */
  change(
    update: Partial<Sitting> | ((now: Sitting) => Partial<Sitting> | Promise<Partial<Sitting>>),
  ): Promise<void> {
    const done = this.#queue.then(async () => {
      const wanted = {
        ...this.#sitting,
        ...(typeof update === "function" ? await update(this.#sitting) : update),
      };
      this.#scene = await rules.ask("scene", wanted.line, wanted.ply, wanted.degrees);
      this.#sitting = settled(wanted, this.#scene);
      this.#announce();
    });
    this.#queue = done.catch(() => undefined);
    return done;
  }

  /** As `change`, for a caller that does not wait. */
  request(update: Parameters<Session["change"]>[0]): void {
    this.change(update).catch((error: unknown) => this.onerror(error));
  }

  /** Makes a legal move in the position that is shown, unless that is about to change. */
  play(move: string): void {
    const { line, ply } = this.#sitting;
    const moves = [...this.shown.moves, move];
    this.request((now) =>
      now.ply === ply && isSameLine(now.line, line)
        ? { line: { ...line, moves }, ply: ply + 1 }
        : {},
    );
  }

  step(plies: number): void {
    this.request(({ ply }) => ({ ply: Math.max(0, ply + plies) }));
  }

  /** Goes back to before the last move that a person made. */
  takeBack(): void {
    this.request(({ line, ply, computer }) => {
      const last = this.#scene.history
        .slice(0, ply)
        .findLastIndex(({ side }) => !computer.includes(side));
      return last < 0 ? {} : { line: { ...line, moves: line.moves.slice(0, last) }, ply: last };
    });
  }

  #announce(): void {
    this.#think();
    for (const listener of this.#listeners) listener();
  }

  #think(): void {
    const { line, ply, computer, strength } = this.#sitting;
    this.#thinker.cancel();
    const due =
      !this.#paused &&
      ply === line.moves.length &&
      computer.includes(this.#scene.side) &&
      this.#scene.offers.length > 0;
    const turn = (this.#thinking = due ? {} : undefined);
    if (!turn) return;
    const seed = Math.floor(Math.random() * 2 ** 31);
    const delay = new Promise((resolve) => setTimeout(resolve, LEAST_THINKING_MS));
    Promise.all([this.#thinker.ask("best", line, { ...strengths[strength], seed }), delay]).then(
      ([move]) => {
        if (this.#thinking === turn) this.play(move);
      },
      (error: unknown) => {
        if (error instanceof Cancelled || this.#thinking !== turn) return;
        this.change({ computer: [] })
          .finally(() => this.onerror(error))
          .catch(() => undefined);
      },
    );
  }
}

export function isSameLine(a: Line, b: Line): boolean {
  return (
    a.definition === b.definition && a.start === b.start && a.moves.join(" ") === b.moves.join(" ")
  );
}

/** Gives moves their own names. Those that the rules refuse are kept, as the rules may change again. */
function settled(sitting: Sitting, { history, ply }: Scene): Sitting {
  const moves = sitting.line.moves.map((move, index) => history[index]?.name ?? move);
  return { ...sitting, line: { ...sitting.line, moves }, ply };
}

import { BoardgraphError } from "../../module/error.js";
import type { Position } from "../../module/position.js";
import type { Played } from "../protocol.js";
import { attempt } from "./attempt.js";
import type { OpenGame } from "./games.js";

interface Step extends Played {
  changed: number[];
}

/** One position that goes back and forth along a game's moves, and remembers what it has named. */
export class Replay {
  readonly position: Position;
  /** Why the start could not be used. */
  readonly trouble: string | undefined;
  /** The position stands after the first `#made` of these. */
  readonly steps: Step[] = [];
  #made = 0;

  constructor(
    readonly open: OpenGame,
    readonly start: string,
  ) {
    const { game, facts } = open;
    const position = attempt(() => game.position(start || "startpos"));
    const failed = position instanceof BoardgraphError;
    this.position = failed ? game.position(facts.start ? "startpos" : "empty") : position;
    this.trouble = failed ? position.reason.replace(/; give a position$/, "") : undefined;
  }

  /** Goes to the end of these moves, or to the first that is not legal; and then says why it is not. */
  follow(moves: readonly string[]): { made: number; refusal?: string } {
    let shared = 0;
    while (shared < this.#made && this.steps[shared]?.name === moves[shared]) shared++;
    for (; this.#made > shared; this.#made--) this.position.pop();
    for (const name of moves.slice(shared)) {
      const failure = attempt(() => this.#make(name));
      if (failure) return { made: this.#made, refusal: failure.reason };
    }
    return { made: this.#made };
  }

  #make(text: string): void {
    const { position } = this;
    if (this.steps[this.#made]?.name === text) {
      position.push(text);
    } else {
      const step = this.#describe(text);
      position.push(step.name);
      this.steps.splice(this.#made, Infinity, step);
    }
    this.#made++;
  }

  #describe(text: string): Step {
    const { position } = this;
    const named = (name: string | undefined) =>
      position.legalMoves().find((move) => String(move) === name);
    const move = named(text) ?? named(this.#ownName(text));
    if (!move) throw new Error(`${text} was made, but is not listed`);
    const changed = move.changes().flatMap(({ cell }) => cell ?? []);
    return { name: String(move), san: move.write("san"), side: position.side, changed };
  }

  /** Of a move that may be in any notation. */
  #ownName(text: string): string | undefined {
    this.position.push(text);
    try {
      return this.position.played().at(-1);
    } finally {
      this.position.pop();
    }
  }
}

import type { Game } from "../../module/game.js";
import type { Library } from "../../module/library.js";
import type { Position } from "../../module/position.js";
import { NEUTRAL } from "../../module/types.js";
import { type Catalogue, type GameFacts, type Line, OWN_FILE } from "../protocol.js";
import { attempt, using } from "./attempt.js";
import { Replay } from "./replay.js";

const MOST_KEPT = 4;

export interface OpenGame {
  game: Game;
  facts: GameFacts;
  figures: Record<number, string[]>;
  replay?: Replay;
}

function describe(game: Game, builtIn: boolean): OpenGame {
  const { name, about, board, warnings, cells, sides, kinds } = game;
  const start = attempt(() => using(game.position(), String));
  const figures = [...sides.keys(), NEUTRAL].map(
    (side) => [side, kinds.map((_, kind) => game.drawPiece({ side, kind }))] as const,
  );
  return {
    game,
    facts: {
      name,
      about,
      builtIn,
      board,
      warnings,
      cells,
      sides,
      kinds,
      start: typeof start === "string" ? start : undefined,
    },
    figures: Object.fromEntries(figures),
  };
}

/** The games that were last asked for, by their definitions. */
export class Games {
  readonly #kept = new Map<string, OpenGame>();

  constructor(
    private readonly library: Library,
    private readonly builtIn: Catalogue["games"],
  ) {}

  open(definition: string): OpenGame {
    const open = this.#kept.get(definition) ?? this.#load(definition);
    this.#kept.delete(definition);
    this.#kept.set(definition, open);
    for (const [key, oldest] of this.#kept) {
      if (this.#kept.size <= MOST_KEPT) break;
      this.#kept.delete(key);
      oldest.replay?.position.free();
      oldest.game.free();
    }
    return open;
  }

  replay({ definition, start }: Line): Replay {
    const open = this.open(definition);
    if (open.replay?.start === start) return open.replay;
    const replay = new Replay(open, start);
    open.replay?.position.free();
    return (open.replay = replay);
  }

  /** The end of a line, which is good until the next call. */
  position(line: Line): Position {
    const replay = this.replay(line);
    replay.follow(line.moves);
    return replay.position;
  }

  /** A built-in game goes by its name, so that its records need no file. */
  #load(definition: string): OpenGame {
    const name = this.builtIn.find((game) => game.definition === definition)?.name;
    const game = name
      ? this.library.game(name)
      : this.library.parse(definition, { label: OWN_FILE });
    return describe(game, name !== undefined);
  }
}

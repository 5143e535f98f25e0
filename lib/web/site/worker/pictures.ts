import type { Library } from "../../module/library.js";
import type { Position } from "../../module/position.js";
import { NEUTRAL, type Stage } from "../../module/types.js";
import { attempt, using } from "./attempt.js";

/** A piece's moves. One that is not to move is shown as if it were. */
export function drawMoves(position: Position, from: number, degrees: number): string {
  const side = position.piece(from)?.side ?? NEUTRAL;
  if (side === position.side || side === NEUTRAL) return position.drawBare({ from, degrees });
  return using(position.copy(), (copy) => {
    copy.setSide(side);
    return copy.drawBare({ from, degrees });
  });
}

/** The board after the first stages of a move, as the library describes them. */
export function drawStages(position: Position, stages: Stage[], degrees: number): string {
  return using(position.copy(), (copy) => {
    for (const { from, victim, to, piece } of stages) {
      for (const cell of [from, victim]) if (cell !== undefined) copy.setPiece(cell, undefined);
      if (to !== undefined) copy.setPiece(to, piece);
    }
    return copy.drawBare({ degrees });
  });
}

export function drawThumbnail(library: Library, definition: string): string {
  return using(library.parse(`${definition}\npicture hide names\n`), (game) => {
    const start = attempt(() => game.position());
    return using(start instanceof Error ? game.position("empty") : start, (position) =>
      position.drawBare(),
    );
  });
}

import type { Position } from "../../module/position.js";
import type { Piece } from "../../module/types.js";
import type { Edit } from "../protocol.js";
import { attempt, using } from "./attempt.js";

/** A piece that is put where the game starts it is taken to be unmoved, so that it may castle. */
function standsAsAtStart(position: Position, cell: number, piece: Piece): boolean {
  const first = attempt(() => using(position.game.position(), (start) => start.piece(cell)));
  return !(first instanceof Error) && first?.side === piece.side && first.kind === piece.kind;
}

/** Gives the text of the edited position. */
export function applyEdit(original: Position, edit: Edit): string {
  return using(original.copy(), (position) => {
    if (edit.type === "side") position.setSide(edit.side);
    else if (edit.type === "hand") position.setHand(edit.piece.side, edit.piece.kind, edit.count);
    else
      position.setPiece(
        edit.cell,
        edit.piece && { ...edit.piece, unmoved: standsAsAtStart(position, edit.cell, edit.piece) },
      );
    return String(position);
  });
}

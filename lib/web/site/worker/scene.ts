import type { Move } from "../../module/move.js";
import type { Position } from "../../module/position.js";
import type { Holding, Offer, Scene } from "../protocol.js";
import type { Replay } from "./replay.js";

function offerOf(move: Move): Offer {
  const changes = move.changes();
  const { from, to } = move;
  const held =
    from === undefined
      ? changes.find(({ cell, before }) => cell === undefined && before)?.before?.kind
      : undefined;
  return {
    name: String(move),
    from,
    to,
    held,
    stages: move.stages(),
    passes: changes.length === 0,
  };
}

function handsOf(position: Position): Holding[] {
  const { sides, kinds } = position.game;
  return sides
    .flatMap((_, side) =>
      kinds.map((_, kind) => ({ side, kind, count: position.hand(side, kind) })),
    )
    .filter(({ count }) => count > 0);
}

function attackedRoyals(position: Position): number[] {
  const { game, side } = position;
  return [...game.cells.keys()].filter((cell) => {
    const piece = position.piece(cell);
    return (
      piece?.side === side &&
      game.kinds[piece.kind]?.royal &&
      position.attackers(cell, side).length > 0
    );
  });
}

export function describeScene(
  replay: Replay,
  moves: readonly string[],
  wanted: number,
  degrees: number,
): Scene {
  const { position } = replay;
  const { game, facts, figures } = replay.open;
  const { made, refusal } = replay.follow(moves);
  const history = replay.steps.slice(0, made);
  const ply = Math.min(wanted, made);
  replay.follow(history.slice(0, ply).map(({ name }) => name));
  const outcome = position.outcome();
  const inCheck = position.inCheck();
  return {
    game: facts,
    history,
    ply,
    trouble:
      replay.trouble ??
      (refusal && `the game stops after ${made} of its ${moves.length} moves: ${refusal}`),
    text: String(position),
    picture: position.drawBare({ degrees }),
    side: position.side,
    outcome,
    inCheck,
    checked: inCheck ? attackedRoyals(position) : [],
    changed: history[ply - 1]?.changed ?? [],
    pieces: game.cells.map((_, cell) => position.piece(cell)),
    hands: handsOf(position),
    counters: game.counters.map((name, counter) => ({
      name,
      values: game.sides.map((_, side) => position.counter(side, counter)),
    })),
    offers: outcome ? [] : position.legalMoves().map(offerOf),
    figures,
  };
}

// Names and messages, as a reader sees them.
import { NEUTRAL, type Piece } from "../module/types.js";
import type { GameFacts, Scene } from "./protocol.js";
import { RulesError } from "./rules.js";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "knight-rider" becomes "Knight rider". */
export function title(name: string): string {
  return capital(name.replaceAll("-", " "));
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function sideName(game: GameFacts, side: number): string {
  return side === NEUTRAL ? "neutral" : (game.sides[side] ?? "");
}

export function pieceName(game: GameFacts, { side, kind }: Piece): string {
  return `${sideName(game, side)} ${game.kinds[kind]?.name ?? ""}`;
}

export function describeState({ game, side, inCheck, outcome, ply, pieces }: Scene): string {
  if (outcome && ply === 0 && !pieces.some(Boolean)) return "The board is empty";
  const name = (index: number) => capital(sideName(game, index));
  if (!outcome) return `${name(side)} to move${inCheck ? ", in check" : ""}`;
  const { winner, loser } = outcome;
  const reason = outcome.reason.replaceAll("-", " ");
  if (winner !== undefined) return `${name(winner)} wins: ${reason}`;
  return loser === undefined ? `Draw: ${reason}` : `${name(loser)} loses: ${reason}`;
}

export function describeError(error: unknown): string {
  if (!(error instanceof RulesError))
    return error instanceof Error ? error.message : "something went wrong";
  const { status, reason, line } = error.failure;
  if (status === "budget") return `these rules need too much work to run here (${reason})`;
  return line > 1 ? `line ${line}: ${reason}` : reason;
}

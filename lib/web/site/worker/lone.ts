// A picture of how a kind moves: one piece in the open, among just enough enemies to show its captures.
import type { Game } from "../../module/game.js";
import type { Position } from "../../module/position.js";
import type { Piece } from "../../module/types.js";
import { using } from "./attempt.js";

/** Only so many cells are tried, so that a large board takes no longer than a small one. */
const MOST_CELLS = 150;
const MOST_HURDLES = 8;

/** The cells, from the nearest to a point outward. By default the point is the middle of the board. */
function cellsAround(game: Game, around?: number): number[] {
  const centres = game.centres();
  const mean = (axis: "x" | "y") =>
    centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length;
  const origin = centres[around ?? -1] ?? { x: mean("x") - 0.1, y: mean("y") + 0.1 };
  return centres
    .map(({ x, y }, cell) => ({ cell, distance: Math.hypot(x - origin.x, y - origin.y) }))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_CELLS)
    .map(({ cell }) => cell);
}

function destinations(position: Position, from: number): Set<number | undefined> {
  return new Set(
    position
      .legalMoves()
      .filter((move) => move.from === from)
      .map((move) => move.to),
  );
}

/** Puts the piece on the cell from which it has most moves. Among equals that is the most central. */
function place(position: Position, kind: number): number {
  let best = { cell: 0, count: -1 };
  for (const cell of cellsAround(position.game)) {
    position.setPiece(cell, { side: 0, kind });
    const count = destinations(position, cell).size;
    if (count > best.count) best = { cell, count };
    position.setPiece(cell, undefined);
  }
  position.setPiece(best.cell, { side: 0, kind });
  return best.cell;
}

/** Adds each enemy that gives the piece a new destination and costs it none. */
function addTargets(position: Position, from: number, cells: number[], enemy: Piece): void {
  let reached = destinations(position, from);
  for (const cell of cells) {
    position.setPiece(cell, enemy);
    const now = destinations(position, from);
    if (now.size > reached.size && [...reached].every((to) => now.has(to))) reached = now;
    else position.setPiece(cell, undefined);
  }
}

/** Adds one pair of enemies if the piece captures the second over the first, as a cannon does. */
function addHurdle(position: Position, from: number, cells: number[], enemy: Piece): void {
  const open = destinations(position, from);
  for (const hurdle of cells
    .filter((cell) => open.has(cell) && !position.piece(cell))
    .slice(0, MOST_HURDLES)) {
    position.setPiece(hurdle, enemy);
    const left = destinations(position, from);
    for (const behind of cells.filter(
      (cell) => open.has(cell) && !left.has(cell) && !position.piece(cell),
    )) {
      position.setPiece(behind, enemy);
      if (destinations(position, from).has(behind)) return;
      position.setPiece(behind, undefined);
    }
    position.setPiece(hurdle, undefined);
  }
}

/** A kind that is no royal and no obstacle: a pawn, if there is one. */
function commonKind({ kinds }: Game): number {
  const pawn = kinds.findIndex(({ symbol }) => symbol === "P");
  return pawn >= 0
    ? pawn
    : Math.max(
        0,
        kinds.findIndex(({ royal, symbol }) => !royal && symbol !== "*"),
      );
}

export function drawLonePiece(game: Game, kind: number, degrees: number): string {
  return using(game.position("empty"), (position) => {
    const from = place(position, kind);
    const cells = cellsAround(game, from).filter((cell) => cell !== from);
    const enemy = { side: 1 % game.sides.length, kind: commonKind(game) };
    addTargets(position, from, cells, enemy);
    addHurdle(position, from, cells, enemy);
    return position.drawBare({ from, degrees });
  });
}

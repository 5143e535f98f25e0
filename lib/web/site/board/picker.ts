// Turns clicks into a move. It only narrows down the library's list of legal moves, and knows no rule.
import type { Piece, Stage } from "../../module/types.js";
import type { Offer, Scene } from "../protocol.js";

/** A move that has been begun. */
export interface Selection {
  /** A cell, or else a kind in hand, or neither for a drop that was begun on its cell. */
  from?: number;
  held?: number;
  /** The stages that have been clicked, which all of `offers` share. */
  made: Stage[];
  offers: Offer[];
}

/** One of several things that the clicks so far may mean. */
export interface Option {
  /** The piece that sets it apart. */
  piece?: Piece;
  /** Its move, if it has only one. */
  name?: string;
  victim?: number;
  step: Step;
}

export type Step =
  | { type: "play"; move: string }
  | { type: "select"; selection: Selection }
  | { type: "choose"; options: Option[] }
  | { type: "refuse"; move: string }
  | { type: "clear" };

type Board = Pick<Scene, "game" | "offers" | "pieces" | "side">;

const pieceKey = (piece: Piece | undefined) => (piece ? `${piece.side} ${piece.kind}` : "");

function groupBy(offers: Offer[], key: (offer: Offer) => string): Offer[][] {
  const groups = new Map<string, Offer[]>();
  for (const offer of offers) groups.set(key(offer), [...(groups.get(key(offer)) ?? []), offer]);
  return [...groups.values()];
}

/** A choice among whole moves. */
function chooseMove(offers: Offer[]): Step {
  const lastPiece = ({ stages }: Offer) => stages.at(-1)?.piece;
  const piecesDiffer = groupBy(offers, (offer) => pieceKey(lastPiece(offer))).length > 1;
  const options = offers.map((offer): Option => ({
    piece: piecesDiffer ? lastPiece(offer) : undefined,
    name: offer.name,
    step: { type: "play", move: offer.name },
  }));
  return { type: "choose", options };
}

export function playOrChoose(offers: Offer[]): Step {
  const [first, second] = offers;
  return first && !second ? { type: "play", move: first.name } : chooseMove(offers);
}

/** The moves that need no more stages. */
export function finished({ made, offers }: Selection): Offer[] {
  return offers.filter(({ stages }) => stages.length === made.length);
}

/** The cells on which the next stage may end. */
export function targets({ made, offers }: Selection): Set<number> {
  return new Set(offers.flatMap(({ stages }) => stages[made.length]?.to ?? []));
}

/** Goes on with moves that share their next stage. */
function proceed(before: Selection, offers: Offer[]): Step {
  const made = offers[0]?.stages.slice(0, before.made.length + 1) ?? [];
  const selection = { ...before, made, offers };
  // What may only be added on one cell, such as a piece that enters behind the mover, is a choice.
  const endsInPlace = ({ stages }: Offer) =>
    stages.length <= made.length + 1 && stages[made.length]?.from === undefined;
  const isChoice = targets(selection).size <= 1 && offers.every(endsInPlace);
  return offers.length === 1 || isChoice ? playOrChoose(offers) : { type: "select", selection };
}

/** Goes on with moves whose next stages end on one cell. */
function advance(selection: Selection, offers: Offer[]): Step {
  const next = ({ stages }: Offer) => stages[selection.made.length];
  const groups = groupBy(offers, (offer) =>
    [pieceKey(next(offer)?.piece), next(offer)?.from, next(offer)?.victim].join(),
  );
  if (groups.length === 1) return proceed(selection, offers);
  const piecesDiffer = groupBy(offers, (offer) => pieceKey(next(offer)?.piece)).length > 1;
  const options = groups.map((group): Option => {
    const [first, second] = group;
    const stage = first && next(first);
    return {
      piece: piecesDiffer ? stage?.piece : undefined,
      name: second ? undefined : first?.name,
      victim: stage?.victim,
      step: proceed(selection, group),
    };
  });
  return { type: "choose", options };
}

function begin(board: Board, cell: number): Step {
  const moves = board.offers.filter(({ passes }) => !passes);
  const own = moves.filter(({ from }) => from === cell);
  // A piece in hand must be picked up first, unless nothing else can move.
  const onlyDrops = moves.every(({ from }) => from === undefined);
  const drops = moves.filter(
    ({ from, held, stages }) =>
      from === undefined && (onlyDrops || held === undefined) && stages[0]?.to === cell,
  );
  if (own.length === 0 && drops.length > 0) return advance({ made: [], offers: drops }, drops);
  if (board.pieces[cell] && (own.length > 0 || !onlyDrops || moves.length === 0))
    return { type: "select", selection: { from: cell, made: [], offers: own } };
  const kind = onlyDrops ? moves[0]?.stages[0]?.piece?.kind : undefined;
  return kind === undefined
    ? { type: "clear" }
    : refuse(board, { held: kind, made: [], offers: [] }, cell);
}

/** Names the move that was meant, so that the library can say why it is not legal. */
function refuse({ game }: Board, { from, held }: Selection, cell: number): Step {
  const kind = game.kinds[held ?? -1];
  const origin =
    from === undefined
      ? `${kind?.symbol ? kind.symbol : (kind?.name ?? "")}@`
      : `${game.cells[from] ?? ""}-`;
  return { type: "refuse", move: origin + (game.cells[cell] ?? "") };
}

export function pickHeld(board: Board, kind: number): Step {
  return {
    type: "select",
    selection: { held: kind, made: [], offers: board.offers.filter(({ held }) => held === kind) },
  };
}

export function pickCell(board: Board, selection: Selection | undefined, cell: number): Step {
  if (!selection) return begin(board, cell);
  const { from, made, offers } = selection;
  const next = offers.filter(({ stages }) => stages[made.length]?.to === cell);
  // A second click on a piece usually means to put it down, so a move that stays there is not made unasked.
  if (next.length > 0)
    return cell === from && made.length === 0 && next.length === 1
      ? chooseMove(next)
      : advance(selection, next);
  const ended = finished(selection);
  if (ended.length > 0 && made.at(-1)?.to === cell) return playOrChoose(ended);
  // A chain of jumps may be given by its end alone.
  const arriving = offers.filter(({ to, stages }) => to === cell && stages.at(-1)?.to === cell);
  if (arriving.length > 0) return playOrChoose(arriving);
  if (made.length > 0) return { type: "select", selection };
  if (cell === from) return { type: "clear" };
  const meansAnotherPiece =
    board.pieces[cell]?.side === board.side ||
    (from !== undefined &&
      board.pieces[from]?.side !== board.side &&
      offers.length === 0 &&
      board.pieces[cell]);
  return meansAnotherPiece ? begin(board, cell) : refuse(board, selection, cell);
}

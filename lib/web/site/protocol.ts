// The data that passes between a page and the worker in which the rules run.
import type { Described, Kind, Outcome, Piece, Stage, Topology } from "../module/types.js";

/** A game so far. It is all that the worker needs to know, so a new worker can take over at any time. */
export interface Line {
  definition: string;
  /** The first position's text, or "" for the game's own. */
  start: string;
  moves: readonly string[];
}

export interface GameFacts {
  name: string;
  about: string;
  builtIn: boolean;
  board: string;
  warnings: readonly string[];
  cells: readonly string[];
  sides: readonly string[];
  kinds: readonly Kind[];
  /** The text of its own start, which is missing if that does not fit the board. */
  start?: string;
}

/** A legal move, as the clicks that make it. */
export interface Offer {
  name: string;
  from?: number;
  to?: number;
  /** The kind that a drop takes from the hand. */
  held?: number;
  stages: Stage[];
  passes: boolean;
}

export interface Played {
  name: string;
  san: string;
  side: number;
}

export interface Holding extends Piece {
  count: number;
}

/** All that a page shows of one position of a line. */
export interface Scene {
  game: GameFacts;
  /** The line's moves, up to the first that is not legal. */
  history: Played[];
  /** How many of them have been made. */
  ply: number;
  /** Why the line's start or a move could not be used. */
  trouble?: string;
  text: string;
  picture: string;
  side: number;
  outcome?: Outcome;
  inCheck: boolean;
  /** Cells: of royals in check, and those that the last move changed. */
  checked: number[];
  changed: number[];
  pieces: (Piece | undefined)[];
  hands: Holding[];
  counters: { name: string; values: number[] }[];
  offers: Offer[];
  /** SVG for each side's kinds. */
  figures: Record<number, string[]>;
}

export type Edit =
  | { type: "piece"; cell: number; piece?: Piece }
  | { type: "hand"; piece: Piece; count: number }
  | { type: "side"; side: number };

export interface Catalogue {
  games: (Described & { definition: string })[];
  conditions: Described[];
  topologies: Topology[];
  boards: string[];
}

/** One of the games in a file: ready to play, to be translated, or bad. */
export type Found = { title: string } & (
  { line: Line } | { variant: string | undefined } | { problem: string }
);

export interface Failure {
  message: string;
  reason: string;
  status: string;
  file: string;
  line: number;
  column: number;
}

export interface Request {
  method: string;
  args: unknown[];
}

/** After a crash the worker's memory is not to be trusted. */
export type Reply = { value: unknown } | { failure: Failure; crashed: boolean };

/** The name of the editor's text in errors and warnings. */
export const OWN_FILE = "your definition";

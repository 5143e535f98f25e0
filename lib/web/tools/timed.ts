// The work that bench/web.c times. Each line of input is answered with a count:
// `perft DEPTH POSITION` with its nodes, and `moves GAMES`, `names GAMES` or `ffish GAMES` with the plies of random chess.
import type { FairyStockfish } from "ffish";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { built } from "./built.js";
import { seeded } from "./random.js";

const LONGEST_GAME = 600;

/** Under Node 18 and later, ffish tries to fetch its file by path unless there is no fetch. */
async function loadFfish(): Promise<FairyStockfish> {
  Reflect.deleteProperty(globalThis, "fetch");
  const ffish = createRequire(import.meta.url)("ffish") as FairyStockfish & {
    onRuntimeInitialized?: () => void;
  };
  await new Promise<void>((resolve) => (ffish.onRuntimeInitialized = resolve));
  return ffish;
}

const ffish = await loadFfish();
const chess = (await built.load()).game("chess");

/** At each ply both ask whether the game is over, with draws claimed, list the moves and make one. */
function playOurs(random: (bound: number) => number, byName: boolean): number {
  const position = chess.position();
  let plies = 0;
  for (; plies < LONGEST_GAME && !position.outcome(); plies++) {
    const moves = byName ? position.legalMoves().map(String) : position.legalMoves();
    position.push(moves[random(moves.length)] ?? "");
  }
  position.free();
  return plies;
}

function playTheirs(random: (bound: number) => number): number {
  const board = new ffish.Board("chess");
  let plies = 0;
  for (; plies < LONGEST_GAME && !board.isGameOver(true); plies++) {
    const moves = board.legalMoves().split(" ");
    board.push(moves[random(moves.length)] ?? "");
  }
  board.delete();
  return plies;
}

function count(work: string, number: number, text: string): number {
  if (work === "perft") return chess.position(text).perft(number);
  const random = seeded(1);
  let plies = 0;
  for (let game = 0; game < number; game++)
    plies += work === "ffish" ? playTheirs(random) : playOurs(random, work === "names");
  return plies;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [work = "", number, ...text] = line.split(" ");
  console.log(count(work, Number(number), text.join(" ")));
}

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import type { Position } from "../module/index.js";
import { root, web } from "../tools/places.js";
import { built, moduleFolder } from "../tools/built.js";

const library = await built.load();
const chess = library.game("chess");

test("a tree can be walked with the moves of each position", () => {
  const walk = (position: Position, depth: number): number =>
    depth === 0
      ? 1
      : position.legalMoves().reduce((sum, move) => {
          position.push(move);
          const leaves = walk(position, depth - 1);
          position.pop();
          return sum + leaves;
        }, 0);
  assert.equal(walk(chess.position(), 3), 8902);
});

test("the moves of a position's text can be taken back", () => {
  const position = chess.position("startpos moves f3 e5 g4 Qh4");
  assert.deepEqual(position.outcome(), { winner: 1, loser: 0, reason: "checkmate" });
  assert.equal(position.legalMoves().length, 0);
  assert.deepEqual(position.played("san"), ["f3", "e5", "g4", "Qh4#"]);
  while (position.pop());
  assert.equal(position.legalMoves().length, 20);
  assert.equal(position.outcome(), undefined);
});

test("an error has its status and its place", () => {
  assert.throws(() => library.parse("game g\nboard square 4x4\n  peice p", { label: "g.bg" }), {
    status: "input",
    file: "g.bg",
    line: 3,
    column: 3,
    message: /^g.bg:3:3: .*piece/,
  });
  assert.throws(() => chess.position().push("e2e5"), { status: "illegal" });
  assert.throws(() => chess.position("startpos\0 moves e4"), { status: "input" });
  assert.throws(() => library.game("missing.bg"), built.BoardgraphError);
});

test("a move is refused in another position", () => {
  const position = chess.position();
  const [first] = position.legalMoves();
  assert.ok(first);
  assert.throws(() => chess.position().push(first), TypeError);
  position.push(first);
  assert.throws(() => position.push(first), { status: "argument" });
  position.setSide(0);
  position.legalMoves();
  assert.throws(() => String(first), TypeError);
});

test("a position outlives its freed game, and nothing freed can be used", () => {
  const game = library.game("glinski");
  const position = game.position();
  const [move] = position.legalMoves();
  game.free();
  game.free();
  assert.equal(position.perft(1), 51);
  assert.throws(() => game.position(), /freed/);
  position.free();
  assert.throws(() => position.perft(1), /freed/);
  assert.throws(() => position.legalMoves(), /freed/);
  assert.throws(() => String(move), /freed/);
});

test("a move tells its changes and its stages", () => {
  const game = library.game("amazons");
  const move = game
    .position()
    .legalMoves()
    .find((move) => String(move) === "d1d7/g7");
  assert.deepEqual(
    move?.stages().map(({ to = -1 }) => game.cells[to]),
    ["d7", "g7"],
  );
  assert.deepEqual(
    move
      .changes()
      .map(({ cell = -1 }) => game.cells[cell])
      .sort(),
    ["d1", "d7", "g7"],
  );
});

test("a sandbox has only the files that it is given, and ends long work", () => {
  const load = () => library.parse("game child extends parent.bg").position().perft(1);
  assert.equal(
    library.sandbox(
      { files: { "parent.bg": "game parent extends chess\nwithout double-step" } },
      load,
    ),
    12,
  );
  assert.throws(() => library.sandbox({}, load), built.BoardgraphError);
  const position = chess.position();
  assert.throws(() => library.sandbox({ work: 1e6 }, () => position.perft(12)), {
    status: "budget",
  });
  assert.equal(position.perft(2), 400);
});

test("a record reads back, and a bad game does not spoil the next", () => {
  const position = library.game("crazyhouse").position("startpos moves e4 d5 exd5 Qxd5 P@c4");
  const [bad, good] = library.readPgn(`1. e5 *\n\n${position.pgn({ White: "Ann" })}`);
  assert.ok(bad instanceof built.BoardgraphError && good && "moves" in good);
  assert.deepEqual(
    [good.game, good.tags.White, good.moves],
    ["crazyhouse", "Ann", position.played()],
  );
});

test("the player finds a mate", () => {
  assert.equal(chess.position("6k1/5ppp/8/8/8/8/8/R3K3 w").best({ nodes: 2000 }).move, "a1a8");
});

test("the manual's example passes tsc, and prints what its comments say", () => {
  const example =
    /```js\n([^]*?)```/.exec(readFileSync(join(root, "docs/javascript.md"), "utf8"))?.[1] ?? "";
  const folder = mkdtempSync(join(tmpdir(), "boardgraph-"));
  try {
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(moduleFolder, join(folder, "node_modules/boardgraph"));
    writeFileSync(join(folder, "example.mts"), example);
    execFileSync(
      join(web, "node_modules/.bin/tsc"),
      ["--strict", "--module", "nodenext", "--target", "es2022", "example.mts"],
      { cwd: folder, stdio: "inherit" },
    );
    const printed = execFileSync(process.execPath, ["example.mjs"], {
      cwd: folder,
      encoding: "utf8",
    });
    assert.deepEqual(
      printed.trimEnd().split("\n"),
      [...example.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, text]) => text),
    );
  } finally {
    rmSync(folder, { recursive: true });
  }
});

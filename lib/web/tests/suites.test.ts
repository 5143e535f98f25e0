// The WebAssembly build against the stored answers in tests/data.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Game } from "../module/index.js";
import { root } from "../tools/places.js";
import { built } from "../tools/built.js";

const library = await built.load();
const data = join(root, "tests/data");

function linesOf(name: string): string[] {
  const lines = readFileSync(join(data, name), "utf8")
    .split("\n")
    .filter((line) => /^[^#]/.test(line));
  assert.ok(lines.length > 0);
  return lines;
}

let open: { key: string; game: Game } | undefined;

function gameOf(name: string, board?: string): Game {
  const key = `${name} ${board ?? ""}`;
  if (open?.key !== key) {
    open?.game.free();
    open = { key, game: library.game(name, { board }) };
  }
  return open.game;
}

const suites = readdirSync(data).filter((name) => name.endsWith(".epd"));
assert.ok(suites.length > 50);

for (const suite of suites) {
  test(`every count and move of ${suite}`, () => {
    for (const line of linesOf(suite)) {
      const [place = "", ...answers] = line.split(";").map((part) => part.trim());
      const [text, board] = place
        .split("|")
        .map((part) => part.trim())
        .reverse();
      const position = gameOf(suite.replace(/\..*/, ""), board).position(text);
      assert.ok(answers.length > 0, line);
      for (const [what = "", ...values] of answers.map((answer) => answer.split(/\s+/))) {
        if (what === "moves")
          assert.deepEqual(position.legalMoves().map(String).sort(), values.sort(), place);
        else
          assert.equal(
            position.perft(Number(what.slice(1))),
            Number(values[0]),
            `${what} of ${place}`,
          );
      }
      position.free();
    }
  });
}

test("every move in SAN", () => {
  for (const [game = "", text, moves = ""] of linesOf("san.txt").map((line) => line.split(" | "))) {
    const position = gameOf(game).position(text);
    assert.deepEqual(
      position
        .legalMoves()
        .map((move) => move.write("san"))
        .sort(),
      moves.split(" ").sort(),
      text,
    );
    position.free();
  }
});

test("every problem", () => {
  for (const [game = "", text, stipulation = "", answer = ""] of linesOf("problems.txt").map(
    (line) => line.split(" | "),
  )) {
    const position = gameOf(game).position(text);
    const { count, keys } = position.solve(stipulation);
    const found = answer.includes(":")
      ? [`${count}:`, ...keys].join(" ")
      : keys.join(" ") || "none";
    assert.equal(found, answer, `${stipulation} in ${text ?? ""}`);
    position.free();
  }
});

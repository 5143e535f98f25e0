// What the page needs of every built-in game, tried without a browser.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Library } from "../module/library.js";
import { finished, pickCell, pickHeld, playOrChoose, type Step } from "../site/board/picker.js";
import type { Line, Offer, Scene } from "../site/protocol.js";
import { createService } from "../site/worker/service.js";
import { root } from "../tools/places.js";
import { readWords } from "../tools/words.js";
import { moduleFolder } from "../tools/built.js";
import { seeded } from "../tools/random.js";

const library = await Library.from(readFileSync(join(moduleFolder, "boardgraph.wasm")));
const service = createService(library);
const { games } = service.catalogue();

/** Whether a user who means this move, and clicks its stages in order, can make it. */
function leadsTo(scene: Scene, offer: Offer, step: Step): boolean {
  if (step.type === "play") return step.move === offer.name;
  if (step.type === "choose")
    return step.options.some((option) => leadsTo(scene, offer, option.step));
  if (step.type !== "select" || !step.selection.offers.includes(offer)) return false;
  const cell = offer.stages[step.selection.made.length]?.to;
  const next =
    cell === undefined
      ? playOrChoose(finished(step.selection))
      : pickCell(scene, step.selection, cell);
  return leadsTo(scene, offer, next);
}

function canBeClicked(scene: Scene, offer: Offer): boolean {
  if (offer.passes) return true;
  const first =
    offer.held === undefined
      ? pickCell(scene, undefined, offer.from ?? offer.stages[0]?.to ?? -1)
      : pickHeld(scene, offer.held);
  return leadsTo(scene, offer, first);
}

for (const { name, definition } of games) {
  test(`the moves of a random game of ${name} can be made by clicks`, () => {
    const random = seeded(1);
    const line: Line & { moves: string[] } = { definition, start: "", moves: [] };
    for (let ply = 0; ply < 40; ply++) {
      const scene = service.scene(line, ply, 0);
      const { offers, trouble } = scene;
      assert.equal(trouble, undefined);
      const sample = offers.length > 100 ? offers.filter(() => random(offers.length) < 20) : offers;
      for (const offer of sample)
        assert.ok(canBeClicked(scene, offer), `${offer.name} in ${scene.text}`);
      const move = offers[random(offers.length)];
      if (!move) break;
      line.moves.push(move.name);
    }
    assert.ok(line.moves.length > 4);
    assert.match(service.thumbnail(definition), /^<svg/);
    assert.match(service.lonePicture(definition, 0, 0), /class="piece"/);
  });
}

test("a lone piece is shown with the enemies that its captures need", () => {
  const captures = (game: string, kind: string) => {
    const definition = games.find(({ name }) => name === game)?.definition ?? "";
    const index = library.game(game).kinds.findIndex(({ name }) => name === kind);
    return service.lonePicture(definition, index, 0).split('class="capture"').length - 1;
  };
  assert.deepEqual(
    [captures("chess", "rook"), captures("chess", "pawn"), captures("xiangqi", "cannon")],
    [0, 2, 1],
  );
});

test("the manual's tables give the editor the statements that the library reads", () => {
  const words = readWords(join(root, "docs"));
  const known = new Set(words.filter(({ role }) => role !== "inner").map(({ word }) => word));
  const used = games.flatMap(({ definition }) =>
    [...definition.replace(/,\n/g, "").matchAll(/^ *(?:private )?([a-z]+)/gm)].map(
      ([, word = ""]) => word,
    ),
  );
  assert.deepEqual(
    [...new Set(used)].filter((word) => !known.has(word)),
    [],
  );
  for (const { word } of words.filter(({ role }) => role === "statement" || role === "board"))
    assert.throws(
      () => library.parse(`game g\n${word}`),
      ({ message }: Error) => !message.includes("no statement begins"),
      word,
    );
  const roleOf = (name: string) => words.find(({ word }) => word === name)?.role;
  assert.deepEqual(["join", "zone", "when", "enemy", "swap"].map(roleOf), [
    "board",
    "statement",
    "part",
    "inner",
    "inner",
  ]);
});

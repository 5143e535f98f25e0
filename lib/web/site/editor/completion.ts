import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import words from "boardgraph:words";
import type { Described } from "../../module/types.js";
import type { Catalogue, GameFacts } from "../protocol.js";

const fromManual = (roles: string[]): Completion[] =>
  words
    .filter(({ role }) => roles.includes(role))
    .filter(({ word }, index, all) => all.findIndex((first) => first.word === word) === index)
    .map(({ word, form, meaning }) => ({ label: word, info: `${form}\n${meaning}` }));

const openings = fromManual(["statement", "board", "part"]);
const inner = fromManual(["inner", "part"]);
const described = (list: Described[]): Completion[] =>
  list.map(({ name, about }) => ({ label: name, info: about }));
const named = (names: readonly string[], detail: string): Completion[] =>
  names.map((label) => ({ label, detail, boost: 1 }));

/** What may follow the text of a line so far. */
function optionsAfter(
  before: string,
  text: string,
  catalogue: Catalogue,
  game: GameFacts,
): Completion[] {
  const kinds = named(
    game.kinds.map(({ name }) => name),
    "piece",
  );
  if (/#|^\s*(about|start)\s|\bbetza\s+$|^\s*(game|rule|format)\s+$/i.test(before)) return [];
  if (/^\s*(private\s+)?$/i.test(before)) return openings;
  if (/\bextends\s+$/i.test(before)) return described(catalogue.games);
  if (/^\s*with\s|\bextends\s+\S+\+$/i.test(before)) return described(catalogue.conditions);
  if (/^\s*(board|patch)\s+$/i.test(before))
    return [
      ...catalogue.topologies.map(({ name, size, about }) => ({
        label: name,
        detail: size,
        info: about,
      })),
      ...named(catalogue.boards, "board"),
    ];
  if (/^\s*(piece|like)\s+$/i.test(before)) return kinds;
  const declared = [...text.matchAll(/^\s*(zone|set|group|counter|link)\s+([\w-]+)/gim)].flatMap(
    ([, what = "", name = ""]) => named([name], what),
  );
  return [...kinds, ...named(game.sides, "side"), ...declared, ...inner];
}

export function complete(
  context: CompletionContext,
  catalogue: Catalogue,
  game: GameFacts,
): CompletionResult | null {
  const word = context.matchBefore(/[\w-]*/);
  if (!word || (!context.explicit && !/^[a-z]{2}/i.test(word.text))) return null;
  const { state } = context;
  const before = state.sliceDoc(state.doc.lineAt(word.from).from, word.from);
  // Only words that begin as typed, so that Enter does not turn a new name into a far-fetched one.
  const options = optionsAfter(before, state.doc.toString(), catalogue, game)
    .filter(({ label }) => label.startsWith(word.text.toLowerCase()))
    .filter(({ label }, index, all) => all.findIndex((first) => first.label === label) === index);
  return options.some(({ label }) => label === word.text) && !context.explicit
    ? null
    : { from: word.from, options };
}

// Finds the games in a file that a user has given.
import type { Library } from "../../module/library.js";
import type { GameRecord } from "../../module/records.js";
import type { Found } from "../protocol.js";
import { nameIn, variantOf } from "../variant.js";

const MOST_RECORDS = 200;

type Files = Record<string, string | undefined>;

function definitionFor(library: Library, { game, tags }: GameRecord, files: Files): string {
  const { VariantFile: file, VariantBoard: board } = tags;
  const own = file && (files[file.replace(/.*\//, "")] ?? files[`${file}.bg`]);
  if (own) return board ? `${own}\nboard ${board}\n` : own;
  const builtIn = (file ?? board) ? undefined : library.games().find(({ name }) => name === game);
  return builtIn?.definition ?? variantOf(file ?? game, board);
}

function findRecords(library: Library, label: string, text: string, files: Files): Found[] {
  return library.readPgn(text, { label, most: MOST_RECORDS }).map((record, index) => {
    if (record instanceof Error)
      return { title: `Game ${index + 1}`, problem: `line ${record.line}: ${record.reason}` };
    const { tags, moves } = record;
    const known = (tag: string | undefined) => (tag && tag !== "?" && tag !== "*" ? [tag] : []);
    const players = [...known(tags.White), ...known(tags.Black)].join(" – ");
    return {
      title: [players || `Game ${index + 1}`, ...known(tags.Event), ...known(tags.Result)].join(
        ", ",
      ),
      line: {
        definition: definitionFor(library, record, files),
        start: tags.FEN ? record.start : "",
        moves,
      },
    };
  });
}

/** `files` are the user's own definitions, which a record may name. */
export function findGames(library: Library, name: string, text: string, files: Files): Found[] {
  if (/\.pgn$/i.test(name) || /^\s*(\[\w+\s+"|1\.)/.test(text))
    return findRecords(library, name, text, files);
  if (/\.bg$/i.test(name) || nameIn(text))
    return [{ title: name, line: { definition: text, start: "", moves: [] } }];
  if (/\.ini$/i.test(name) || /^\s*\[[\w+.-]+(:[\w+.-]+)?\]\s*$/m.test(text))
    return library.variants(text, { label: name }).map((variant) => ({ title: variant, variant }));
  if (/\.(obj|off|graphml|edges|edgelist|el|ncol|csv|tsv)$/i.test(name))
    return [{ title: name, problem: "the playground reads no meshes or graphs" }];
  // Each piece of a Diagram has colons.
  if (!text.includes(":"))
    return [{ title: name, problem: "it is no definition, Diagram, variants.ini or PGN" }];
  return [{ title: name, variant: undefined }];
}

// A game in the part of an address after its #, which a browser sends to no server:
// `game=NAME` or `definition=TEXT` (through deflate and base64url), then `position` and `moves`.
import type { Catalogue, Line } from "../protocol.js";
import { variantOf } from "../variant.js";

/** The library's own limit. */
const LONGEST_DEFINITION = 1 << 20;

const FIELDS = ["game", "definition", "position", "moves"];

async function pack(text: string): Promise<string> {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

async function unpack(packed: string): Promise<string> {
  const bytes = Uint8Array.from(
    atob(packed.replaceAll("-", "+").replaceAll("_", "/")),
    (character) => character.charCodeAt(0),
  );
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part; !(part = await reader.read()).done;) {
    text += part.value;
    if (text.length > LONGEST_DEFINITION) throw new RangeError("its definition is too long");
  }
  return text;
}

export async function writeLink(
  { definition, start, moves }: Line,
  { games }: Catalogue,
): Promise<string> {
  const name = games.find((game) => game.definition === definition)?.name;
  const fields = new URLSearchParams(
    name ? { game: name } : { definition: await pack(definition) },
  );
  if (start) fields.set("position", start);
  if (moves.length > 0) fields.set("moves", moves.join(" "));
  return `#${fields.toString()}`;
}

export async function readLink(hash: string, { games }: Catalogue): Promise<Line> {
  const fields = new URLSearchParams(hash.slice(1));
  const rest = {
    start: fields.get("position") ?? "",
    moves: fields.get("moves")?.split(" ").filter(Boolean) ?? [],
  };
  const unknown = [...fields].find(([key, value]) => value && !FIELDS.includes(key));
  if (unknown) throw new Error(`it has '${unknown[0]}', which is none of ${FIELDS.join(", ")}`);
  // In an address, the + before a condition reads as a space.
  const name = fields.get("game")?.trim().replace(/\s+/g, "+");
  if (name)
    return {
      definition: games.find((game) => game.name === name)?.definition ?? variantOf(name),
      ...rest,
    };
  const packed = fields.get("definition");
  if (!packed) throw new Error("it names no game");
  try {
    return { definition: await unpack(packed), ...rest };
  } catch (error) {
    throw error instanceof RangeError
      ? error
      : new Error("it is damaged, or was cut short when it was copied");
  }
}

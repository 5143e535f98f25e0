// Colours for a definition. They are a guide to the eye; only the library says what is right.
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";
import words from "boardgraph:words";

const known = new Map<string, Set<string>>();
for (const { word, role } of words) known.set(word, (known.get(word) ?? new Set()).add(role));

const naming = new Set([
  "game",
  "condition",
  "piece",
  "rule",
  "zone",
  "set",
  "group",
  "counter",
  "also",
  "option",
  "forbid",
  "compulsory",
  "then",
  "win",
  "lose",
  "tally",
  "mark",
]);

interface State {
  /** The word before this one on its line. */
  previous: string;
  count: number;
}

function styleOf(word: string, { previous, count }: State): string | null {
  const roles = known.get(word);
  if (count === 0 && (roles?.has("statement") || roles?.has("board") || word === "private"))
    return "keyword";
  if (count === 1 && naming.has(previous)) return "className";
  if (roles?.has("part") || word === "betza") return "operatorKeyword";
  if (previous === "betza") return "string";
  return roles?.has("inner") ? "atom" : null;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.sol()) Object.assign(state, { previous: "", count: 0 });
  if (stream.eatSpace()) return null;
  if (state.count === 2 && state.previous === "caption")
    return stream.match(/#( .*)?$/) ? "comment" : stream.match(/\S+/) ? "string" : null;
  if (stream.match(/#.*/)) return "comment";
  if (state.count === 1 && ["about", "start"].includes(state.previous))
    return stream.match(/[^#]+/) ? "string" : null;
  if (stream.match(/"[^"]*"/)) return "string";
  if (stream.match(/\([-\d., ]+\)|-?\d[\dx.]*(?!\w)/)) return "number";
  if (!stream.match(/[\w-]+/)) {
    stream.next();
    return null;
  }
  const word = stream.current().toLowerCase();
  const style = styleOf(word, state);
  if (word !== "private") Object.assign(state, { previous: word, count: state.count + 1 });
  return style;
}

const colours = HighlightStyle.define([
  { tag: tags.keyword, class: "word-statement" },
  { tag: tags.operatorKeyword, class: "word-part" },
  { tag: tags.className, class: "word-name" },
  { tag: tags.atom, class: "word-inner" },
  { tag: tags.string, class: "word-text" },
  { tag: tags.number, class: "word-number" },
  { tag: tags.comment, class: "word-comment" },
]);

export const definitionLanguage = [
  StreamLanguage.define<State>({
    token,
    startState: () => ({ previous: "", count: 0 }),
    languageData: { commentTokens: { line: "#" } },
  }),
  syntaxHighlighting(colours),
];

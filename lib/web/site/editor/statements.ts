// Reading and changing a definition's text line by line, for the menus beside the editor.
import words from "boardgraph:words";

const boardWords = new Set(words.filter(({ role }) => role === "board").map(({ word }) => word));
const bare = (line: string) => line.replace(/#.*/, "").trim();
const wordsOf = (line: string) => bare(line).split(/[\s,]+/);
const keywordOf = (line: string) => wordsOf(line)[0]?.toLowerCase() ?? "";

/** Puts new lines where the first of some statements stood, or else under the definition's heading. */
function replaceStatements(
  text: string,
  matches: (keyword: string) => boolean,
  replacement: string[],
): string {
  const kept: string[] = [];
  let place: number | undefined;
  let runsOn = false;
  for (const line of text.trimEnd().split("\n")) {
    const goes: boolean = runsOn || matches(keywordOf(line));
    runsOn = goes && bare(line).endsWith(",");
    if (goes) place ??= kept.length;
    else kept.push(line);
  }
  if (place !== undefined) kept.splice(place, 0, ...replacement);
  else if (replacement.length > 0)
    kept.splice(
      kept.findLastIndex((line) => ["format", "game", "about"].includes(keywordOf(line))) + 1,
      0,
      "",
      ...replacement,
    );
  return `${kept.join("\n").trimEnd()}\n`;
}

export function withBoard(text: string, board: string): string {
  return replaceStatements(text, (keyword) => boardWords.has(keyword), [`board ${board}`]);
}

export function withStart(text: string, position: string): string {
  return replaceStatements(text, (keyword) => keyword === "start", [`start ${position}`]);
}

export function conditionsIn(text: string): string[] {
  return text
    .split("\n")
    .flatMap((line) => (keywordOf(line) === "with" ? wordsOf(line).slice(1) : []));
}

export function withConditions(text: string, conditions: string[]): string {
  return replaceStatements(
    text,
    (keyword) => keyword === "with",
    conditions.length > 0 ? [`with ${conditions.join(" ")}`] : [],
  );
}

/** The game that a definition extends, without its conditions. */
export function parentIn(text: string): string | undefined {
  return /^[ \t]*game\s+\S+\s+extends\s+([^\s+#]+)/im.exec(text)?.[1];
}

/** The piece whose indented block holds a line, which is counted from 1. */
export function pieceAt(text: string, line: number): string | undefined {
  const heading = text
    .split("\n")
    .slice(0, line)
    .findLast((line) => /^[^\s#]/.test(line));
  return heading !== undefined && keywordOf(heading) === "piece" ? wordsOf(heading)[1] : undefined;
}

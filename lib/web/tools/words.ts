// Reads the format's words from the tables of the manual, so that the editor's help cannot fall behind it.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Word } from "../site/editor/word.js";

interface Table {
  heading: string;
  rows: { forms: string[]; meaning: string }[];
}

const innerHeadings = /^(result|what|words?|test|term|measure|style|`each`)(\s|$)/;

function tablesIn(page: string): Table[] {
  return [...page.matchAll(/^\|(.*)\n\|---.*\n((?:\|.*\n)+)/gm)].map(
    ([, head = "", body = ""]) => ({
      heading: head.split("|")[0]?.trim() ?? "",
      rows: body
        .trimEnd()
        .split("\n")
        .map((row) => {
          const [, first = "", second = ""] = row.split(/(?<!\\)\|/);
          return {
            forms: [...first.matchAll(/`([^`]+)`/g)].map(([, form = ""]) => form),
            meaning: second
              .replace(/\[([^\]]+)\]\([^)]*\)/g, "$1")
              .replaceAll("`", "")
              .trim(),
          };
        }),
    }),
  );
}

function roleOf({ heading, rows }: Table): Word["role"] | undefined {
  const isOfBoard = rows.some(({ forms }) => forms.some((form) => /^(join|layers) /.test(form)));
  if (heading === "statement") return isOfBoard ? "board" : "statement";
  if (heading === "part") return "part";
  return innerHeadings.test(heading) ? "inner" : undefined;
}

export function readWords(docs: string): Word[] {
  const pages = readdirSync(docs, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".md"),
  );
  // The format's own page has the first say on a word.
  pages.sort(
    (a, b) =>
      Number(b.endsWith("format.md")) - Number(a.endsWith("format.md")) || a.localeCompare(b),
  );
  const leading: Word[] = [];
  const others: Word[] = [];
  for (const table of pages.flatMap((name) => tablesIn(readFileSync(join(docs, name), "utf8")))) {
    const role = roleOf(table);
    for (const { forms, meaning } of role ? table.rows : [])
      for (const form of forms)
        for (const { 0: word, index } of form.matchAll(/(?<![\w{-])[a-z][a-z-]+(?![\w-])/g)) {
          if (index === 0 && role) leading.push({ word, role, form, meaning });
          else others.push({ word, role: "inner", form, meaning });
        }
  }
  return [...leading, ...others].filter(
    (word, index, all) =>
      all.findIndex((first) => first.word === word.word && first.role === word.role) === index,
  );
}

// The library's errors and warnings, placed in the editor's text.
import type { Problem } from "../editor/editor.js";
import { OWN_FILE } from "../protocol.js";
import { RulesError } from "../rules.js";
import { describeError } from "../words.js";

/** What is wrong in an inherited file is shown on the `game` line. */
function place(
  severity: Problem["severity"],
  text: string,
  file: string,
  line: number,
  column: number,
  reason: string,
): Problem {
  if (file === OWN_FILE && line > 0) return { severity, message: reason, line, column };
  const heading = text.split("\n").findIndex((line) => /^\s*game\b/i.test(line));
  const where =
    file.endsWith(".bg") && line > 0 ? ` (in ${file.replace(/\.bg$/, "")}, line ${line})` : "";
  return { severity, message: reason + where, line: Math.max(heading, 0) + 1, column: 0 };
}

export function problemOfError(error: unknown, text: string): Problem {
  if (!(error instanceof RulesError) || error.failure.status === "budget")
    return place("error", text, "", 0, 0, describeError(error));
  const { file, line, column, reason } = error.failure;
  return place("error", text, file, line, column, reason);
}

export function problemOfWarning(warning: string, text: string): Problem {
  const [, file = "", line = "0", column = "0", reason = warning] =
    /^([^:]*):(\d+)(?::(\d+))?: (.*)$/.exec(warning) ?? [];
  return place("warning", text, file, Number(line), Number(column), reason);
}

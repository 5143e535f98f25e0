/** In the order of bg_status. */
const statuses = [
  "ok",
  "input",
  "illegal",
  "limit",
  "memory",
  "io",
  "argument",
  "hook",
  "cancelled",
  "budget",
  "unsupported",
] as const;

export type ErrorStatus = (typeof statuses)[number];

/** A failure in the library. Its message has the place, if there is one, and then the reason. */
export class BoardgraphError extends Error {
  override readonly name = "BoardgraphError";
  readonly status: ErrorStatus;

  constructor(
    status: number,
    readonly reason: string,
    /** The file, or what else was being read. May be empty. */
    readonly file: string,
    /** From 1, or 0 where there is no place. */
    readonly line: number,
    readonly column: number,
  ) {
    const place = [file, line, column].filter(Boolean).join(":");
    super(place ? `${place}: ${reason}` : reason);
    this.status = statuses[status] ?? "input";
  }
}

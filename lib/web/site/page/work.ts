import { type Sitting, strengths } from "../session.js";

/** A game that the user has open, or has had. */
export interface Work {
  id: string;
  /** The editor's text. The sitting has the last definition that was good. */
  draft: string;
  sitting: Sitting;
  /** False for a built-in game that was only looked at, which is not worth keeping. */
  touched: boolean;
  saved: number;
}

export function newId(): string {
  return `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;
}

export function workOf(sitting: Sitting, touched: boolean): Work {
  return { id: newId(), draft: sitting.line.definition, sitting, touched, saved: 0 };
}

const fieldsOf = (value: unknown) => (value ?? {}) as Record<string, unknown>;

const isListOf = (list: unknown, type: string) =>
  Array.isArray(list) && list.every((item) => typeof item === type);

/** Storage is shared with other pages and versions, so nothing in it is taken on trust. */
export function isWork(value: unknown): value is Work {
  const { id, draft, sitting, saved } = fieldsOf(value);
  const { line, ply, computer, strength, degrees } = fieldsOf(sitting);
  const { definition, start, moves } = fieldsOf(line);
  return (
    isListOf([id, draft, definition, start], "string") &&
    isListOf([saved, ply, degrees], "number") &&
    isListOf(moves, "string") &&
    isListOf(computer, "number") &&
    Object.keys(strengths).includes(strength as string)
  );
}

// The user's games, in the browser's storage. Each has a key of its own, so that tabs do not overwrite one another.
import { isWork, newId, type Work } from "./work.js";

const PREFIX = "boardgraph.game.";
const CURRENT = "boardgraph.current";

/** A browser may deny storage altogether. */
function guarded<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

function read(key: string): Work | undefined {
  const value = guarded((): unknown => JSON.parse(localStorage.getItem(key) ?? "null"));
  return isWork(value) ? value : undefined;
}

/** The latest first. */
export function allWorks(): Work[] {
  const keys = guarded(() => Object.keys(localStorage)) ?? [];
  return keys
    .flatMap((key) => (key.startsWith(PREFIX) ? (read(key) ?? []) : []))
    .sort((a, b) => b.saved - a.saved);
}

/** This tab's game, or else the latest. */
export function currentWork(): Work | undefined {
  return read(PREFIX + (guarded(() => sessionStorage.getItem(CURRENT)) ?? "")) ?? allWorks()[0];
}

/** False if the browser refuses. A game that another tab has changed meanwhile is saved beside that tab's. */
export function save(work: Work): boolean {
  const stored = read(PREFIX + work.id);
  if (stored && JSON.stringify(stored) !== JSON.stringify(work) && stored.saved !== work.saved)
    work.id = newId();
  const saved = stored && JSON.stringify(stored) === JSON.stringify(work) ? work.saved : Date.now();
  const written = guarded(() => {
    localStorage.setItem(PREFIX + work.id, JSON.stringify({ ...work, saved }));
    work.saved = saved;
    sessionStorage.setItem(CURRENT, work.id);
    return true;
  });
  return written ?? false;
}

export function remove(work: Work): void {
  guarded(() => localStorage.removeItem(PREFIX + work.id));
}

/** Removes a game that was only looked at, unless another tab has since played in it. */
export function tidy(work: Work): void {
  if (read(PREFIX + work.id)?.touched === false) remove(work);
}

export const setting = {
  get: (name: string) => guarded(() => localStorage.getItem(`boardgraph.${name}`)) ?? undefined,
  set: (name: string, value: string) => {
    guarded(() => localStorage.setItem(`boardgraph.${name}`, value));
  },
};

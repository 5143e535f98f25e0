import { BoardgraphError } from "../../module/error.js";

/** Gives a mistake in the user's text as a value. Running out of budget is not one. */
export function attempt<T>(call: () => T): T | BoardgraphError {
  try {
    return call();
  } catch (error) {
    if (error instanceof BoardgraphError && ["input", "illegal"].includes(error.status))
      return error;
    throw error;
  }
}

/** Lends a game or a position to a call, and frees it. */
export function using<O extends { free(): void }, T>(object: O, call: (object: O) => T): T {
  try {
    return call(object);
  } finally {
    object.free();
  }
}
